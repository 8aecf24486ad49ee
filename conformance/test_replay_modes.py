"""Four wins on one board, of which the slowest holds the ordinary record."""

import csv
import json
import subprocess
import sys

import pytest

from tests.support.server import Server

CASES = {
    "ordinary": ("classic", True),
    "no-guess": ("no-guess", True),
    "hinted": ("hinted", False),
    "known-board": ("known-board", False),
}
RECORDS = {"imported/6x5x4": 4000, "imported/6x5x4/no-guess": 3200}


def run(*arguments):
    line = [sys.executable, "-m", "minewise", *arguments]
    return subprocess.run(line, capture_output=True, encoding="utf-8", check=True).stdout


@pytest.mark.parametrize("name", CASES)
def test_inspect_gives_the_mode_before_and_after_converting(name, data_folder, tmp_path):
    files = [data_folder / "cases" / f"{name}.rawvf", tmp_path / "copy.evf", tmp_path / "copy.rawvf"]
    run("convert", files[0], files[1])
    run("convert", files[1], files[2])
    found = map(json.loads, run("inspect", *files, "--json").splitlines())
    assert [(facts["mode"], facts["ranked"]) for facts in found] == [CASES[name]] * 3


def test_only_the_ordinary_and_the_no_guess_win_set_records(data_folder, tmp_path):
    files = [data_folder / "cases" / f"{name}.rawvf" for name in CASES]
    run("import", *files, "--database", tmp_path / "minewise.db")
    server = Server(tmp_path / "minewise.db")
    try:
        with server.client() as client:
            assert client.get("overview").json()["best_ms"] == RECORDS
            games = list(csv.DictReader(client.get("history.csv").text.splitlines()))
            assert [client.get(f"games/{game['id']}/review").status_code for game in games] == [200] * 4
    finally:
        server.stop()
