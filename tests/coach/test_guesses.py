from collections import Counter
from random import Random

import pytest

from minewise import Layout, Position, solve
from minewise.coach.hints import find_hint
from minewise.core.game import GameState, Rules, apply_move
from minewise.core.grid import Grid
from minewise.core.moves import Move, MoveKind
from minewise.core.visible import position_of
from minewise.reviewing.judging import Judgement, judge
from minewise.reviewing.whole_game import generate_steps, review
from tests.coach.playing import deal_game, play


def guess_text(rows):
    return find_hint(Position.parse("\n".join(["8x6x11", *rows.split()]))).steps[-1].text


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        (
            "002HHHHH 112H5HHH H112HHHH 1113HHHH 112HHHHH HH2HHHHH",
            "Row 4, column 5 is safer, at 8%, but row 1, column 8 is likelier to lead to a safe square",
        ),
        ("01HHHHHH 012HHHHH 112HHHHH HH2HHHHH HHHHHHHH HHHHHHHH", "may head off a 50/50"),
        ("001HHHHH 1122HHHH HH1HHHHH H221HHHH HHHHHHHH HHHHHHHH", "leaves better odds for the move after it"),
        ("011101HH 12H112HH HH222H3H 222HH2HH HH3HHHHH HHHHHHHH", "would teach nothing"),
        ("00001HHH 00123HHH 222HH2HH HH23HHHH H322HHHH HHHHHHHH", "either safe or in a 50/50"),
        ("01H2H11H 01H2H23H 011213HH 12H2H3HH HHHHHHHH HHHHHHHH", "sealed pocket"),
        (
            "0001HHHH 0013HHHH 001HHHHH 001234HH 011102HH 01H101HH",
            "the ways that the mines can lie. With perfect play, the chance of winning is 27%.",
        ),
    ],
)
def test_a_hint_says_why_a_riskier_guess_is_best(rows, reason):
    assert reason in guess_text(rows)


def test_a_best_guess_that_is_also_the_safest_needs_no_defence():
    assert guess_text("HHHHHHHH " * 6).endswith("is row 1, column 1: its chance of a mine is 23%.")


def test_a_risky_guess_is_sound_if_it_could_settle_enough():
    layout = Layout.from_rows(["..*.....", "........", "...*.**.", ".*......", "....*.**", "..**..*."])
    game = apply_move(GameState(Rules(layout.grid, 11), layout), Move(MoveKind.OPEN, (0, 0)))
    for square in ((2, 1), (2, 2), (2, 3)):
        game = apply_move(game, Move(MoveKind.OPEN, square))
    move = Move(MoveKind.OPEN, (7, 0))
    judged = judge(game, move, apply_move(game, move))
    assert 1 - judged.risk < 0.9 * (1 - min(solve(position_of(game)).odds.values()))
    assert not judged.is_mistake
    assert judged.text.endswith("its chance of a mine was 25%, but it could settle a lot.")


def test_neither_the_best_guess_nor_the_safest_is_ever_a_mistake():
    kinds = Counter()
    for seed in range(40):
        random = Random(seed)
        game, first = deal_game(Grid(8, 6), 13, random)
        steps = list(generate_steps(game, play(game, first, random, carelessness=0)))
        for judged in review(steps).moves:
            assert not judged.is_mistake
            if judged.judgement is Judgement.FORCED_GUESS:
                assert "this was the best guess" in judged.text
                before = steps[judged.index][0]
                odds = solve(position_of(before)).odds
                safest = Move(MoveKind.OPEN, min(odds, key=odds.get), before.clock_ms)
                assert not judge(before, safest, apply_move(before, safest)).is_mistake
                kinds[judged.risk > odds[safest.square]] += 1
    assert kinds[True] > 3
    assert kinds[False] > 3
