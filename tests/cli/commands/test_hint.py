import json

import pytest


def test_json_gives_the_square_and_the_numbers_that_prove_it(run):
    status, output, errors = run("hint - --json", "3x2x2\nHHH\n121")
    hint = json.loads(output)
    assert (status, errors) == (0, "")
    assert (hint["square"], hint["verdict"], hint["uses_counter"]) == ([1, 0], "safe", False)
    assert hint["because"] == [[0, 1], [1, 1], [2, 1]]
    assert "1-2-1" in hint["text"]


def test_each_step_is_drawn_so_that_it_reads_without_colour(run):
    status, output, _ = run("hint -", "4x2x2\nHHHH\n11HH")
    rows = [line.split() for line in output.splitlines()]
    assert (status, output.splitlines()[0]) == (0, "Row 1, column 3 is safe.")
    assert ["1", "b", "b", "ok", "#"] in rows
    assert ["2", "b1", "o1", "ok", "#"] in rows


def test_a_guess_is_marked_with_its_risk(run):
    output = run("hint -", "2x2x1\nHH\n11")[1]
    assert "its chance of a mine is 50%" in output
    assert ["1", ">?", "#"] in [line.split() for line in output.splitlines()]


def test_a_finished_board_has_no_square(run):
    assert json.loads(run("hint - --json", "2x1x1\n1F")[1])["square"] is None
    assert run("hint -", "2x1x1\n1F")[1].startswith("Nothing is left to do")


@pytest.mark.parametrize(("text", "cause"), [("2x1x1\n2H", "No layout fits"), ("2x1x2\n1H", "total")])
def test_bad_input_gets_one_line(run, text, cause):
    status, output, errors = run("hint -", text)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert cause in errors
