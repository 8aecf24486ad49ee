"""What it costs to import an export of Expert replays that fills a hosted player's storage. Linux only.

Run from the project's root: `.venv/bin/python -m benchmarks.large_import [MEGABYTES]`.
"""

import gzip
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from select import select

from benchmarks.memory import read_megabytes
from benchmarks.processor import list_family, processor_seconds
from minewise.play.history.imported_games import identify
from minewise.play.transfer.export_reader import read_games
from tests.support.past import export
from tests.support.replays import make_replay
from tests.support.server import Server, host

MODELS = 20
_CONSTANT_PARTS = re.compile(rb'(?s)\{"id":"\w+"(.*,)\d+(,\d+,\d+\]\],"best_ms".*)')


def write_export(path: Path, storage_mb: int) -> int:
    """Copies of a few games, each with its own time for the last click. Returns how many."""
    with Server(path.with_name("models.db")) as server, server.client() as client:
        for seed in range(MODELS):
            client.post("replays", content=make_replay(seed, "expert")).raise_for_status()
        header, *lines, _ = export(client).encode().splitlines(keepends=True)
    # Pieces of gzip, end to end, are one file, so all but a game's id and last time is packed only once.
    pieces = [list(map(gzip.compress, _CONSTANT_PARTS.fullmatch(line).groups())) for line in lines]
    games, room_kb = 0, storage_mb << 10
    with path.open("wb") as file:
        file.write(gzip.compress(header))
        for (middle, end), row in cycle(zip(pieces, read_games(list(enumerate(lines))), strict=True)):
            if (room_kb := room_kb - row.stored_kb) < 0:
                break
            game = row.game
            clock_ms = game.board.clock_ms + 1
            game.state = replace(game.state, board=replace(game.board, clock_ms=clock_ms))
            game.log.latest = game.log.latest[:-4] + clock_ms.to_bytes(4, "little")
            start = gzip.compress(f'{{"id":"{identify(row)}"'.encode())
            file.write(start + middle + gzip.compress(b"%d" % clock_ms) + end)
            games += 1
        file.write(gzip.compress(b'{"games":%d}\n' % games))
    return games


def import_by_command(path: Path, games: int) -> None:
    command = ["-m", "minewise", "import", path, "--database", path.with_name("local.db"), "--json"]
    with subprocess.Popen([sys.executable, *command], stdout=subprocess.PIPE) as process:
        # The peak that the system reports at the end would include ours, from before the command was loaded.
        while not select([process.stdout], [], [], 0.2)[0]:
            peak_mb = read_megabytes(process.pid)
        assert json.load(process.stdout)["imported"] == games
        usage = os.wait4(process.pid, 0)[2]
    print(f"minewise import: {usage.ru_utime + usage.ru_stime:.1f} s, {int(peak_mb)} MB")


def import_by_request(path: Path, storage_mb: int) -> dict:
    """Returns the answer's last line."""
    with (
        host(path.with_name(f"{storage_mb}.db"), "--storage-mb", str(storage_mb)) as server,
        server.client() as client,
        path.open("rb") as file,
    ):
        began, used = time.perf_counter(), processor_seconds(server.process.pid)
        answer = client.post("import?progress=true", content=file).raise_for_status()
        seconds, used = time.perf_counter() - began, processor_seconds(server.process.pid) - used
        peaks = ", ".join(f"{int(read_megabytes(pid))}" for pid in list_family(server.process.pid))
    last = json.loads(answer.text.splitlines()[-1])
    verb = "refuses" if last["failure"] else "imports"
    print(f"A host with {storage_mb} MB {verb} it: {used:.1f} s ({seconds:.0f} s by the clock), {peaks} MB")
    return last


def main() -> None:
    storage_mb = int(sys.argv[1]) if sys.argv[1:] else 500
    with tempfile.TemporaryDirectory() as folder:
        games = write_export(path := Path(folder) / "export.jsonl.gz", storage_mb)
        print(f"{games:,} games in {path.stat().st_size >> 20} MB. Processor time, and each process's peak:")
        import_by_command(path, games)
        assert import_by_request(path, storage_mb)["added"] == games
        assert "may store" in import_by_request(path, storage_mb - 3)["failure"]


if __name__ == "__main__":
    main()
