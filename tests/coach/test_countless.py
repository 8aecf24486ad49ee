"""Hints for a position whose mine total is not known."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from minewise import ImpossiblePositionError, Position
from minewise.coach.hints import Verdict, find_hint
from minewise.core.grid import Grid
from tests.coach.checker import proves
from tests.coach.playing import generate_stalls
from tests.solver import brute_force


def test_a_hint_rests_on_the_numbers_alone_and_is_given_whenever_they_prove_something():
    random, kinds = Random(2), Counter()
    stalls = [position for _ in range(30) for position in generate_stalls(Grid(7, 7), 11, random)]
    for position in [*brute_force.generate_positions(80), *stalls]:
        hint = find_hint(replace(position, mine_count=None))
        kinds[hint and hint.verdict] += 1
        if hint:
            assert not hint.uses_counter
            assert not any(step.guess for step in hint.steps)
            assert proves(position, hint.because, False, hint.square, hint.verdict is Verdict.MINE)
            continue
        for square in set(brute_force.covered_squares(position)) - position.known_mines:
            assert not proves(position, position.numbers, False, square, False)
            assert square in position.flags or not proves(position, position.numbers, False, square, True)
    assert kinds.keys() == {None, Verdict.SAFE, Verdict.MINE}


@pytest.mark.parametrize("text", ["2x1x1\n2H", "3x2x1\nHHH\n131", "5x2x1\nHHHHH\n11121"])
def test_numbers_that_cannot_be_met_are_refused(text):
    with pytest.raises(ImpossiblePositionError):
        find_hint(replace(Position.parse(text), mine_count=None))
