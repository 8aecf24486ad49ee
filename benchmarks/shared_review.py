"""Times the server, with its workers, while a class opens one shared link, and then one race replay.

python -m benchmarks.shared_review
"""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.processor import processor_seconds
from minewise.core.game import GameState, Rules
from minewise.core.layout import Layout
from tests.coach.playing import play
from tests.support.api import Tab, move
from tests.support.groups import Racer, answer, join, make_group, make_race, share
from tests.support.server import host

PUPILS = 30
ROUNDS = 3
RELAX = {"mode": "relax", "width": 30, "height": 16, "mines": 99}


def list_moves(game, start, seed):
    """A whole Expert game, with flags, chords, waits and a careless move in fifty."""
    layout = Layout.from_rows(game["layout"])
    board = GameState(Rules(layout.grid, len(layout.mines), lives=None), layout)
    return [move(one.kind, one.square, one.clock_ms) for one in play(board, start, Random(seed), 0.02)]


def share_a_game(client, _group, seed):
    tab = Tab(client)
    tab.claim(RELAX)
    tab.play(*list_moves(tab.play(move("open", (15, 8))), (15, 8), seed)[1:])
    return share(client, f"games/{tab.id}")


def run_a_race(client, group, seed):
    race = make_race(client, group, size="expert")
    racer = Racer(client, race)
    answer(racer.send(*list_moves(racer.game, tuple(racer.game["start"]), seed)))
    answer(client.post(f"{race}/end"))
    return f"{race}/replays/{answer(client.get(group))['you']}"


def main():
    with (
        TemporaryDirectory() as folder,
        host(Path(folder) / "games.db") as server,
        ThreadPoolExecutor(PUPILS) as threads,
        ExitStack() as stack,
    ):
        teacher, *pupils = (stack.enter_context(server.client()) for _ in range(PUPILS + 1))
        group, made = make_group(teacher)
        for number, pupil in enumerate(pupils):
            answer(join(pupil, made["invite"], f"Pupil {number}"))

        def spend(viewers, path):
            began = processor_seconds(server.process.pid)
            list(threads.map(lambda viewer: viewer.get(path).raise_for_status(), viewers))
            return 1000 * (processor_seconds(server.process.pid) - began)

        for name, make in (("Shared link", share_a_game), ("Race replay", run_a_race)):
            spend(pupils[:1], make(teacher, group, 0))
            alone = median(spend(pupils[:1], make(teacher, group, seed)) for seed in range(ROUNDS))
            paths = [make(teacher, group, seed) for seed in range(ROUNDS)]
            together, later = (median(spend(pupils, path) for path in paths) for _ in range(2))
            print(
                f"{name}: one viewer {alone:.0f} ms, {PUPILS} at once {together:.0f} ms,"
                f" each later view {later / PUPILS:.1f} ms"
            )


if __name__ == "__main__":
    main()
