from itertools import product

import pytest

from minewise.training.glicko import expect_score, rate
from minewise.training.ratings import HIGHEST, HIGHEST_VOLATILITY, LOWEST, WIDEST_DEVIATION, Rating

GAMES = [(1400, 30, 1), (1550, 100, 0), (1700, 300, 0)]


def test_glickmans_worked_example():
    """His figures come from rounded steps, so the last digit of each can differ."""
    expected = [expect_score(1500 - rating, deviation) for rating, deviation, _ in GAMES]
    assert expected == pytest.approx([0.639, 0.432, 0.303], abs=0.001)
    rating, deviation, volatility = rate(1500, 200, 0.06, GAMES)
    assert (rating, deviation) == pytest.approx((1464.06, 151.52), abs=0.01)
    assert volatility == pytest.approx(0.05999, abs=0.00001)


def test_an_upset_raises_the_volatility_and_an_expected_result_lowers_it():
    assert rate(1500, 60, 0.06, [(2400, 60, 1)] * 5)[2] > 0.06 > rate(1500, 60, 0.06, [(1400, 60, 1)])[2]


def test_a_rating_moves_the_right_way_at_every_extreme():
    ends = (LOWEST, HIGHEST)
    for *figures, puzzle, solved in product(
        ends, (1, WIDEST_DEVIATION), (0.001, HIGHEST_VOLATILITY), ends, (True, False)
    ):
        before = Rating(*figures)
        after = before.after(puzzle, solved)
        assert after.rating >= before.rating if solved else after.rating <= before.rating
        assert after.volatility == pytest.approx(before.volatility, rel=0.01)
