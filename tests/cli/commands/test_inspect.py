import csv
import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.formats.builders import ROWS, avf, board, evf, rawvf


def test_a_line_of_json_for_each_file(run):
    Path("board").write_bytes(board())
    Path("game.evf").write_bytes(avf())
    status, output, errors = run("inspect board game.evf - --json", "3x1x1\nH1H")
    first, second, third = map(json.loads, output.splitlines())
    figures = {"width": 4, "height": 3, "mines": 2, "3bv": 2, "openings": 2, "islands": 0, "rows": ROWS}
    figures |= {"zini": 2, "human_zini": 2}
    assert (status, errors) == (0, "")
    assert first == {
        "file": "board",
        "format": "mbf",
        "kind": "board",
        "start": None,
        "warning": None,
        **figures,
    }
    assert second.items() >= {"format": "avf", "time_ms": 2500, "won": True, "left": 2, **figures}.items()
    assert (third["format"], third["mines"], third["3bv"]) == ("mine", 1, None)


@pytest.mark.parametrize("form", ["", "--json"])
def test_it_carries_on_past_bad_files_and_then_fails(run, form):
    Path("cut.avf").write_bytes(avf()[:90])
    Path("good.avf").write_bytes(avf())
    status, output, errors = run(f"inspect cut.avf missing good.avf {form}")
    assert status == 2
    assert "good.avf" in output
    assert errors.splitlines() == [
        "minewise: cut.avf: Cannot read this as AVF. It is cut off at byte 90, in the events.",
        "minewise: Cannot read missing: No such file or directory.",
    ]


def test_names_cannot_steer_the_terminal(run):
    name = "[red]\x1b[2J.evf"
    Path(name).write_bytes(evf(player=b"[/b]:smile:\x1b]0;x\x07"))
    _, output, errors = map(
        "".join, zip(*(map(str, run(f"inspect {name} {more}")) for more in ("", f"{name}.gone")), strict=True)
    )
    assert "\x1b" not in output + errors
    for words in ("[red]\ufffd[2J.evf", "[/b]:smile:\ufffd]0;x\ufffd", "won in 2.500 s", "not verified"):
        assert words in output


def test_a_board_that_was_dealt_to_a_file_can_be_read(run):
    run("deal 9x5x7 --seed 1 -o board.txt")
    dealt = json.loads(run("deal 9x5x7 --seed 1 --json")[1])
    assert json.loads(run("inspect board.txt --json")[1])["rows"] == dealt["rows"]


def test_solve_says_what_a_replay_is(run):
    Path("game.avf").write_bytes(avf())
    status, _, errors = run("solve game.avf")
    assert status == 2
    assert "This is a replay (AVF), not a position" in errors


def test_a_folder_is_a_table_or_csv(run):
    Path("games/old").mkdir(parents=True)
    Path("games/old/b.evf").write_bytes(evf(player=b"=cmd()"))
    Path("games/a.mbf").write_bytes(board())
    Path("games/.DS_Store").write_bytes(b"\0")
    status, output, _ = run("inspect games")
    assert status == 0
    assert [line.split() for line in output.splitlines()[1:3]] == [
        ["games/a.mbf", "4x3x2", "board", "2", "2"],
        ["games/old/b.evf", "4x3x2", "won", "2.500", "2/2", "0.80", "0.50", "2"],
    ]
    _, replay = csv.DictReader(run("inspect games --csv")[1].splitlines())
    assert replay.items() >= {"3bv_per_second": "0.8", "estimated_ms": "2500", "player": "'=cmd()"}.items()


def test_a_replays_mode_is_shown_in_every_form(run):
    Path("a.evf").write_bytes(evf(mode=1))
    Path("b.evf").write_bytes(evf(mode=6))
    found = map(json.loads, run("inspect a.evf b.evf --json")[1].splitlines())
    assert [(game["mode"], game["ranked"]) for game in found] == [("known-board", False), ("no-guess", True)]
    assert "known-board, which sets no record" in run("inspect a.evf")[1]
    assert run("inspect a.evf b.evf")[1].splitlines()[2].endswith("no-guess")
    assert run("inspect a.evf --csv")[1].endswith(",known-board,False\n")


def test_a_folders_system_files_are_passed_over_and_a_locked_folder_stops_no_other(run, monkeypatch):
    for name in ("Thumbs.db", "__MACOSX/a.evf", "locked/a.evf", "open/a.evf"):
        Path("games", name).parent.mkdir(parents=True, exist_ok=True)
        Path("games", name).write_bytes(evf())

    def scan(path, real=os.scandir):
        if str(path).endswith("locked"):
            raise PermissionError(errno.EACCES, "Permission denied", path)
        return real(path)

    # No mode of a folder keeps out root.
    monkeypatch.setattr(os, "scandir", scan)
    status, output, errors = run("inspect games --json")
    assert (status, json.loads(output)["file"], "games/locked" in errors) == (2, "games/open/a.evf", True)


def test_a_date_is_shown_on_this_computers_clock(tmp_path):
    (path := tmp_path / "a.rawvf").write_text(rawvf(header="Timestamp: 2021-06-04T03:14:00Z"))
    line, zone = (
        [sys.executable, "-m", "minewise", "inspect", path, "--json"],
        {"TZ": "EST5EDT,M3.2.0,M11.1.0"},
    )
    done = subprocess.run(line, env=os.environ | zone, capture_output=True, check=True)
    assert json.loads(done.stdout)["played_at"] == "2021-06-03T23:14:00-04:00"
