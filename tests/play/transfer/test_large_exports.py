"""Whatever is exported can be imported, and what cannot be is refused before any game is replayed."""

import gc
import gzip
import io
import json
import tracemalloc
from itertools import count

import pytest
from pydantic_core import from_json

from minewise.game.errors import LimitError
from minewise.play.limits import GRACE_KB, IMPORT_GRACE_KB
from minewise.play.players.identity import LOCAL_PLAYER, Caller, enrol
from minewise.play.transfer.export_lines import START_BYTES, ArchiveError, generate_portions
from minewise.play.transfer.export_reader import read_games
from minewise.play.transfer.export_survey import Weight, most_bytes, most_uploaded_bytes, weigh_portion
from minewise.play.transfer.importing import Import, receive_export
from tests.support.api import move
from tests.support.loops import run_apart
from tests.support.oversize import repeat_game, write
from tests.support.past import begin, export, play_every_mode
from tests.support.replays import make_replay

SMALL = gzip.decompress(write(waiting=False)).decode()
"""Its game counts 2 KB."""


def run_import(database, text, storage_kb, jobs):
    async def run(job, *arguments):
        jobs.add(job)
        return job(*arguments)

    async def finish():
        return [share async for share in work.generate_progress()]

    # The local player has no limit.
    enrol(database, guest := Caller("guest"))
    work = Import(database, guest.own_player, io.BytesIO(text.encode()), storage_kb, run)
    run_apart(finish())
    return work.result


def test_a_file_is_weighed_as_its_games_are_stored(client):
    play_every_mode(client)
    client.post("replays", content=make_replay(1, "expert"))
    portions = enumerate(generate_portions(io.BytesIO(export(client).encode())))
    found = [item for number, lines in portions for item in weigh_portion(lines, number == 0)]
    weights = [item for item in found if isinstance(item, Weight)]
    assert sum(weight.stored_kb for weight in weights) == client.get("player").json()["stored_kb"]
    assert all(weight.text_bytes < most_bytes(weight.stored_kb) - most_bytes(0) for weight in weights)


def test_the_export_of_a_player_who_has_used_all_their_room_fits_another(new_device):
    full, other = new_device(), new_device()
    tab = begin(full)
    full.post("import", content=repeat_game(SMALL, (1024 + GRACE_KB) // 2 - 2)).raise_for_status()
    tab.play(*[move("tick")] * 500)
    assert tab.send(*[move("tick")] * 500).json()["error"] == "limit"
    stored = full.get("player").json()
    assert stored["stored_kb"] > 1024 + GRACE_KB
    other.post("import", content=full.get("export").content).raise_for_status()
    assert other.get("player").json() == stored


@pytest.mark.parametrize(
    ("text", "error", "cause"),
    [
        (repeat_game(SMALL, (1024 + IMPORT_GRACE_KB) // 2 + 1), LimitError, "pass the 1 MB"),
        (repeat_game(SMALL, 100).rpartition("\n")[0], ArchiveError, "cut short"),
        (repeat_game(SMALL, 4).replace("}\n", "}" + " " * 3_000_000 + "\n"), ArchiveError, "Line 4 makes"),
    ],
    ids=["too large", "cut short", "padded"],
)
def test_a_file_that_cannot_be_imported_is_refused_with_no_game_replayed(
    server, database, text, error, cause
):
    jobs = set()
    with pytest.raises(error, match=cause):
        run_import(database, text, 1024, jobs)
    assert jobs == {weigh_portion}


def test_a_player_who_is_over_a_lowered_limit_can_import_what_they_have(server, database):
    text, jobs = repeat_game(SMALL, IMPORT_GRACE_KB // 2 + 10), set()
    assert [run_import(database, text, limit, jobs).added > 0 for limit in (None, 1)] == [True, False]
    assert read_games in jobs


@pytest.mark.slow
def test_memory_does_not_grow_with_the_file(server, database, tmp_path, monkeypatch):
    async def run(job, *arguments):
        return job(*arguments)

    async def measure_most_held(games):
        (path := tmp_path / "export").write_text(repeat_game(SMALL, games).replace("copy", f"{games}-"))
        held, steps = [], count()
        tracemalloc.start()
        # The JSON parser keeps a fixed number of strings, which would otherwise be seen filling up.
        from_json(json.dumps([f"{number:09}" for number in range(100_000)]))
        with path.open("rb") as file:
            async for _ in Import(database, LOCAL_PLAYER, file, None, run).generate_progress():
                if next(steps) % 7 == 0:
                    gc.collect()
                    held.append(tracemalloc.get_traced_memory()[0])
        tracemalloc.stop()
        return max(held)

    monkeypatch.setattr("minewise.play.transfer.importing._HELD_IN_MEMORY", 1)
    # The first run fills the caches.
    _, small, large = (run_apart(measure_most_held(games)) for games in (240, 480, 3480))
    assert large - small < 3000 * 40, "An id alone would take twice that for each game."


def test_an_upload_that_is_no_export_is_refused_at_its_start():
    async def generate_chunks():
        yield bytes(START_BYTES)
        raise AssertionError("The rest was asked for.")

    with pytest.raises(ArchiveError, match="not a Minewise export"):
        run_apart(receive_export(generate_chunks(), io.BytesIO()))


def test_a_sample_tells_what_is_too_large_here_or_is_no_export(client, new_device):
    def ask(asker, content, size):
        return asker.post("import/sample", content=content, params={"size": size}).status_code

    start = gzip.compress(repeat_game(SMALL, 3000).encode())[:2000]
    hosted, most = new_device(), most_uploaded_bytes(1024)
    assert [ask(hosted, start, size) for size in (most, most + 1)] == [204, 413]
    assert ask(client, start, 2**50) == 204
    assert ask(client, gzip.compress(b"A letter."), 100) == 422
    assert hosted.post("import", content=bytes(most + 1)).status_code == 413
    assert most_uploaded_bytes(500 << 10) > 500 << 20


def test_progress_comes_in_lines_that_end_with_the_result_or_the_failure(client):
    def send(text):
        answer = client.post("import?progress=true", content=text).raise_for_status()
        return list(map(json.loads, answer.text.splitlines()))

    *steps, last = send(text := repeat_game(SMALL, 130))
    shares = [step["share"] for step in steps]
    assert (len(steps) > 8, shares == sorted(shares), max(shares) < 1) == (True, True, True)
    assert last == {"games": 130, "added": 130, "share": 1, "failure": None}
    assert send(text[:-5])[-1]["failure"] == "Line 132 is damaged. It is cut short, or is not JSON."
