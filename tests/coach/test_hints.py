from dataclasses import replace
from random import Random

import pytest

from minewise import ImpossiblePositionError, Position, WorkLimitError
from minewise.coach.hints import Verdict, find_hint
from minewise.coach.proof.building import ProofBuilder
from minewise.core.grid import Grid
from minewise.core.visible import position_of
from tests.coach.checker import proves
from tests.coach.playing import generate_hints_at_stalls, generate_stalls, make_tangle


def hint_for(text, near=None):
    return find_hint(Position.parse(text), near)


def test_an_unflagged_mine_is_proved_before_it_is_used():
    hint = hint_for("3x2x1\n1H1\n11H")
    assert (hint.square, hint.verdict, hint.because) == ((2, 1), Verdict.SAFE, ((0, 0), (2, 0)))
    assert [step.text for step in hint.steps] == [
        "The 1 at row 1, column 1 touches only one covered square, so row 1, column 2 is a mine.",
        "The 1 at row 1, column 3 already touches its mine, at row 1, column 2, so row 2, column 3 is safe.",
    ]
    assert hint.steps[0].mines == hint.steps[1].given_mines == ((1, 0),)


def test_a_flag_is_confirmed_and_never_trusted():
    assert hint_for("3x2x1\n1F1\n11H").steps[0].text.startswith("The flag at row 1, column 2 is right")
    wrong = hint_for("3x2x1\n1H1\n11F")
    assert (wrong.square, wrong.wrong_flag) == ((2, 1), True)
    assert wrong.headline == "The flag at row 2, column 3 is wrong: that square is safe."


def test_two_equal_numbers_are_told_apart_by_name_and_colour():
    (step,) = hint_for("4x2x2\nHHHH\n11HH", near=(2, 0)).steps
    assert step.text.startswith(
        "The 1 at row 2, column 1 has its mine among row 1, columns 1 and 2. "
        "The 1 at row 2, column 2 touches those squares too."
    )
    assert (step.blue, step.orange, step.safe) == (((0, 1), (0, 0), (1, 0)), ((1, 1),), ((2, 0), (2, 1)))


@pytest.mark.parametrize(
    ("text", "pattern"),
    [
        ("5x2x2\nHHHHH\n11111", "1-1"),
        ("3x2x2\nHHH\n121", "1-2-1"),
        ("2x3x2\nH1\nH2\nH1", "1-2-1"),
        ("4x2x2\nHHHH\n1221", "1-2-2-1"),
        ("6x2x3\nHHHHHH\n112221", "1-2"),
        ("5x4x6\nHHHHH\nHHHHH\n12F21\n01110", "1-1"),
        ("5x4x3\nHHHHH\nHHHHH\nHHHHH\nHHH11", "corner"),
        ("5x4x5\nHHHHH\nHHHHH\nHH1HH\n11111", "hole"),
        ("4x4x3\nHHHH\nHHHH\nHH2H\n112H", "triangle"),
        ("6x4x4\nHHHHHH\nHHH1HH\nHHHH21\nHH1H10", "facing"),
    ],
)
def test_patterns_are_named(text, pattern):
    hint = hint_for(text, near=(0, 0))
    assert hint.pattern == pattern
    assert f"{pattern} pattern" in hint.text


def test_nine_stalls_in_ten_get_the_name_of_a_pair():
    patterns = [hint.pattern for hint in generate_hints_at_stalls(5)]
    assert None not in patterns
    assert sum(pattern not in ("chain", "counter") for pattern in patterns) > 0.9 * len(patterns)


def test_a_chain_is_named():
    hint = hint_for("4x4x4\nHHHH\nHHHH\n12HH\n01HH")
    assert hint.pattern == "chain"
    assert "This is a chain" in hint.text


def test_the_counter_is_cited_when_it_settles_things():
    hint = hint_for("4x2x1\n1HHH\nHHHH")
    assert (hint.verdict, hint.because, hint.uses_counter) == (Verdict.SAFE, ((0, 0),), True)
    assert "The mine counter settles it" in hint.text


@pytest.mark.parametrize(("near", "square"), [((0, 0), (0, 0)), ((8, 1), (8, 0))])
def test_the_hint_is_near_the_player(near, square):
    assert hint_for("9x2x2\nHH10001HH\n111000111", near).square == square


def test_a_guess_gives_its_risk_and_doubts_a_flag_on_it():
    hint = hint_for("2x2x1\nFH\n11")
    assert (hint.square, hint.verdict, hint.risk, hint.because) == ((0, 0), Verdict.GUESS, 0.5, ())
    assert "of a mine is 50%. It is flagged, but nothing proves that flag." in hint.text


def test_a_mine_that_leads_nowhere_comes_with_the_best_guess():
    hint = hint_for("5x2x2\nH101H\n1101H")
    assert (hint.square, hint.verdict, hint.steps[-1].guess) == ((0, 0), Verdict.MINE, (4, 0))
    assert hint_for("5x2x2\nF101H\n1101H").verdict is Verdict.GUESS


def test_there_is_no_hint_once_only_marked_mines_are_left():
    assert hint_for("2x1x1\n1H").verdict is Verdict.MINE
    assert hint_for("2x1x1\n1F") is hint_for("2x1x1\n1M") is None


def test_an_impossible_position_is_refused():
    with pytest.raises(ImpossiblePositionError):
        hint_for("2x1x1\n2H")


def test_past_the_work_limit_only_what_a_few_numbers_prove_is_offered():
    position = position_of(make_tangle())
    with pytest.raises(WorkLimitError):
        find_hint(position)
    blank = replace(position, numbers={**position.numbers, (59, 59): 0})
    assert find_hint(blank).because == ((59, 59),)


def test_with_no_chain_of_steps_the_cited_numbers_still_prove_the_claim(monkeypatch):
    monkeypatch.setattr(ProofBuilder, "build", lambda *_: None)
    random = Random(1)
    positions = [position for _ in range(40) for position in generate_stalls(Grid(7, 7), 11, random)]
    hints = list(map(find_hint, positions))
    assert {hint.uses_counter for hint in hints} == {True, False}
    for position, hint in zip(positions, hints, strict=True):
        assert "No short argument" in hint.text
        assert proves(position, hint.because, hint.uses_counter, hint.square, is_mine=False)
