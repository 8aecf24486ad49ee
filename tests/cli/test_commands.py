import json
import re
import subprocess
import sys
from decimal import Decimal
from importlib.metadata import version
from math import comb

import pytest

from minewise import Layout, cleared_by
from minewise.cli import main


def test_deal_prints_a_line_of_json_for_each_board(run):
    status, output, errors = run("deal expert --no-guess --start 0,15 --count 3 --seed 1 --json")
    boards = [json.loads(line) for line in output.splitlines()]
    layouts = {Layout.from_rows(board["rows"]) for board in boards}
    assert (status, errors, len(layouts)) == (0, "", 3)
    assert all(board["start"] == [0, 15] for board in boards)
    assert all(len(layout.mines) == 99 and cleared_by(layout, (0, 15)) for layout in layouts)


@pytest.mark.parametrize("form", ["", "--json"])
def test_deal_writes_to_a_file_what_it_would_print(run, tmp_path, form):
    command = f"deal beginner --seed 5 --count 2 {form}"
    assert run(f"{command} -o boards") == (0, "", "")
    printed = run(command)[1]
    assert (tmp_path / "boards").read_text() == printed
    assert printed.count("*") == 20


@pytest.mark.parametrize("extension", ["mbf", "mine"])
def test_deal_writes_the_format_that_an_extension_names(run, extension):
    assert "start at row 2, column 1" in run(f"deal 9x5x7 --seed 1 --start 0,1 -o board.{extension}")[1]
    dealt = json.loads(run("deal 9x5x7 --seed 1 --start 0,1 --json")[1])
    found = json.loads(run(f"inspect board.{extension} --json")[1])
    assert (found["format"], found["rows"]) == (extension, dealt["rows"])


@pytest.mark.parametrize(("asked", "shown"), [("100-101", ("100", "101")), ("300", ("300",))])
def test_deal_takes_a_range_of_3bv(run, asked, shown):
    assert run(f"deal expert --3bv {asked}")[1].split(", ")[1].removeprefix("3BV ") in shown


def test_a_failed_deal_leaves_the_file_alone(run, tmp_path):
    (tmp_path / "boards").write_text("precious")
    assert run("deal 4x4x15 -o boards")[0] == 2
    assert (tmp_path / "boards").read_text() == "precious"


def test_solve_prints_json(run):
    answer = json.loads(run("solve - --json", "4x1x1\nH1HH")[1])
    assert answer == {
        "layouts": "2",
        "safe": [[3, 0]],
        "mines": [],
        "odds": [[0.5, None, 0.5, 0]],
        "best": [3, 0],
        "win_chance": 1,
        "cut": [],
        "estimate": None,
        "if_whole": None,
        "warning": None,
    }


def test_solve_prints_a_count_of_any_length(run, tmp_path):
    (tmp_path / "big.mine").write_text("150x150x9000\n" + ("H" * 150 + "\n") * 150)
    layouts = json.loads(run("solve big.mine --json")[1])["layouts"]
    assert layouts.isdigit()
    assert len(layouts) > 4300
    assert Decimal(layouts) == comb(22_500, 9000)


def test_solve_can_be_read_without_colour(run):
    lines = run("solve -", "6x1x2\nH1HF1H")[1].splitlines()
    assert lines[1].split() == ["1", "50", "1", ">50", "50", "1", "50"]
    assert lines[-2] == "Best guess: row 1, column 3, with a 50% risk."
    assert lines[-1] == "Perfect play from here wins 50% of the time."


def test_solve_points_out_a_wrong_flag(run):
    assert "The flag at row 1, column 2 is wrong." in run("solve -", "3x2x2\nHFH\n121")[1]


def test_a_wide_board_is_drawn_in_bands_that_fit_the_terminal(run, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("TERM", "xterm-256color")
    coloured = run("solve -", "40x1x10\n" + "H" * 40)[1]
    lines = re.sub(r"\x1b\[[0-9;]*m", "", coloured).splitlines()
    assert "\x1b[" in coloured
    assert max(map(len, lines)) <= 80
    assert [line.count("25") for line in lines if line.startswith("  1 ")] == [20, 20]


def test_simulate_reports_the_same_wins_in_both_forms(run):
    command = "simulate beginner --games 300 --seed 1 --first safe --start 0,0 --guess"
    answer = json.loads(run(f"{command} --json")[1])
    low, high = answer["interval"]
    assert 0.8 < low < answer["won"] / answer["games"] < high < 1
    assert f"{answer['won']} of 300" in run(command)[1]


@pytest.mark.parametrize(
    ("line", "stdin", "words"),
    [
        ("deal enormous", "", "'enormous' is not a board"),
        ("deal 256x9x10", "", "width must be"),
        ("deal beginner --start 9,0", "", "runs from 0,0 to 8,8"),
        ("deal beginner --start middle", "", "--start must be X,Y"),
        ("deal beginner --3bv low", "", "'low' is not a range of 3BV"),
        ("deal beginner --3bv 2-5 --no-guess", "", "for ordinary boards"),
        ("deal expert --3bv 380-381", "", "The nearest had 373"),
        ("deal beginner --count 0", "", "--count"),
        ("deal beginner -o missing/boards", "", "Cannot write missing/boards"),
        ("deal beginner -o ''", "", "cannot be empty"),
        ("deal beginner -o board.mbf --count 2", "", "--count cannot go into board.mbf"),
        ("deal beginner -o board.mine --json", "", "--json cannot go into board.mine"),
        ("deal beginner -o board.evf", "", "a board has no moves"),
        ("deal beginner -o board.avf", "", "AVF is read but not written"),
        ("solve missing.mine", "", "Cannot read missing.mine"),
        ("solve .", "", "Cannot read ."),
        ("solve -", "2x1x1\n2H", "row 1, column 1"),
        ("simulate beginner", "", "--games"),
        ("simulate beginner --games 5 --logic psychic", "", "psychic"),
        ("simulate 9x9x80 --games 5000 --jobs 2", "", "At most 72 mines"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(run, line, stdin, words):
    status, output, errors = run(line, stdin)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert words in errors


def test_an_oversized_file_is_refused(run):
    assert "larger than 16 MB" in run("solve -", " " * (17 << 20))[2]


@pytest.mark.parametrize("command", ["solve {}", "hint {}", "inspect {}", "review {}", "convert {} out.mine"])
@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("short", "short: Cannot read this as .mine. Line 2"),
        ("blank", "Cannot read blank: it is empty"),
        ("-", "Cannot read standard input: it is empty"),
        ("''", "cannot be empty"),
    ],
)
def test_every_command_refuses_a_bad_file_alike(run, tmp_path, command, name, words):
    (tmp_path / "short").write_text("2x1x1\nH")
    (tmp_path / "blank").touch()
    status, output, errors = run(command.format(name))
    # Text that cannot be read is followed by a heading and three lines of example.
    assert (status, output, errors.count("\n")) == (2, "", 5 if name == "short" else 1)
    assert words in errors


def test_a_closed_standard_input_reads_as_empty(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["minewise", "solve", "-"])
    monkeypatch.setattr(sys, "stdin", None)
    with pytest.raises(SystemExit, match="2"):
        main()
    assert "it is empty" in capsys.readouterr().err


def test_the_version_and_short_help_do_not_start_the_game(run):
    assert run("--version") == (0, f"minewise {version('minewise')}\n", "")
    assert "serve" in run("-h")[1]


def test_output_that_cannot_be_written_gets_one_line(tmp_path):
    (tmp_path / "out").touch()
    with (tmp_path / "out").open("rb") as read_only:
        command = [sys.executable, "-m", "minewise", "deal", "expert", "--json"]
        done = subprocess.run(command, stdout=read_only, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "minewise: Bad file descriptor.\n")
