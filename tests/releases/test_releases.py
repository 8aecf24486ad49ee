"""What each release stored opens whole. The folders are made by `record.py`."""

import csv
import gzip
import json
import re
import subprocess
from pathlib import Path

import pytest

from tests.support.api import Tab, move
from tests.support.past import INTERMEDIATE, clear, look_around
from tests.support.server import host

each_release = pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
# What a scene says and points at is advice, which each release works out afresh. No player stored it.
ADVICE = {"tip", "goal", "restart_cost", "warning", "aftermath", "spotlight", "pointed_mines"}
REWORDED = {
    r"(\d+\u00d7\d+)/(\d+)": r"\1, \2 mines",
    "A retry sets": "A second go at the same board sets",
    r"Chord (\d+) times": r"Open from a number \1 times",
    r"its risk was (\d+%), and the ticked square": r"you guessed, with the chance of a mine at \1, "
    "but the square with a tick",
    "proved that this was": "showed that the square you opened was",
}


def read(release, name):
    return gzip.decompress((Path(__file__).parent / release / name).read_bytes())


def narrow(now, then):
    """A later release may answer with more keys."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: narrow(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(narrow, now, then))
    return now


def in_todays_words(answer):
    if isinstance(answer, dict):
        return {key: in_todays_words(value) for key, value in answer.items() if key not in ADVICE}
    if isinstance(answer, list):
        return list(map(in_todays_words, answer))
    for old, new in REWORDED.items() if isinstance(answer, str) else ():
        answer = re.sub(old, new, answer)
    return answer


def with_cells(seen):
    return seen | {"history.csv": list(csv.reader(seen["history.csv"].splitlines()))}


def assert_same(now, then):
    now, then = in_todays_words(now), in_todays_words(then)
    assert narrow(now, then) == then


def assert_kept(client, answers):
    assert_same({path: client.get(path).json() for path in answers}, answers)


def assert_whole(client, player):
    assert_kept(client, player.get("exported", {}))
    assert_same(with_cells(look_around(client, player["ids"], player["today"])), with_cells(player["seen"]))
    for game_id in player["ids"]:
        if (game := player["seen"][f"games/{game_id}"])["result"]:
            assert client.get(f"games/{game_id}/review").json()["film"]["frames"], game["setup"]
    resumed = client.post("games/resume", json={"tab": "seed", "setup": INTERMEDIATE}).json()
    tab = Tab(client, resumed["id"])
    tab.play(move("resume", None, resumed["clock_ms"]))
    assert clear(tab).read()["status"] == "won"


@each_release
def test_its_database_opens_and_its_cookie_and_recovery_code_work(release, backend, location, installs):
    if backend == "sqlite":
        Path(location).write_bytes(read(release, "sqlite.db.gz"))
    else:
        restore = [installs.postgres().programs / "psql", "--quiet", "--set=ON_ERROR_STOP=1", location]
        subprocess.run(restore, input=read(release, "postgres.sql.gz"), check=True)
    player = json.loads(read(release, f"{backend}-player.json.gz"))
    with (
        host(location) as server,
        server.client(cookies=player["cookies"]) as client,
        server.client() as other,
    ):
        assert_whole(client, player)
        assert_kept(client, player.get("hosted", {}))
        other.post("player/join", json={"code": player["recovery_code"]}).raise_for_status()
        assert other.get("player").json()["games"] == len(player["ids"])
        assert Tab(other).claim().is_success


@each_release
def test_its_export_imports(release, new_device):
    device = new_device()
    device.post("import", content=(Path(__file__).parent / release / "export.jsonl.gz").read_bytes())
    assert_whole(device, json.loads(read(release, "sqlite-player.json.gz")))
