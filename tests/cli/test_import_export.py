import gzip
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.support.oversize import repeat_game, write
from tests.support.replays import make_replay

TEXT = repeat_game(gzip.decompress(write(waiting=False)).decode(), 50)


@pytest.fixture
def run(run):
    """The command starts an event loop, and after a browser test Playwright's occupies the main thread."""
    with ThreadPoolExecutor(1) as thread:
        yield lambda line: thread.submit(run, line).result()


def test_an_export_is_imported_beside_replays_whatever_it_is_called(run):
    Path("saves").mkdir()
    Path("saves/old.avf").write_bytes(gzip.compress(TEXT.encode()))
    Path("saves/1.evf").write_bytes(make_replay(1))
    Path("plain.jsonl").write_text(TEXT, "utf-16")
    status, output, errors = run("import saves --database games.db")
    assert (status, output.startswith("Imported 51 games. Already there: 0."), errors) == (0, True, "")
    tally = json.loads(run("import plain.jsonl --database games.db --json")[1])
    assert (tally["imported"], tally["duplicates"], tally["refused"]) == (0, 50, 0)


def test_a_damaged_export_adds_nothing_and_the_rest_go_on(run):
    Path("cut.jsonl").write_text(TEXT.rpartition("\n")[0])
    Path("1.evf").write_bytes(make_replay(1))
    status, output, errors = run("import cut.jsonl 1.evf --database games.db --json")
    assert (status, json.loads(output)["imported"]) == (2, 1)
    assert "cut.jsonl: The file is cut short: its last line is missing." in errors
