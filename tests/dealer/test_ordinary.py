from collections import Counter
from math import comb
from random import Random

import pytest

from minewise import InvalidBoardError
from minewise.core.grid import Grid
from minewise.dealer.ordinary import deal_ordinary
from tests.dealer.chi_square import is_uniform


@pytest.mark.parametrize("mines", range(8))
def test_every_layout_is_equally_likely(mines):
    grid, random = Grid(4, 3, frozenset({(3, 1)})), Random(1)
    seen = Counter(deal_ordinary(grid, mines, (0, 0), random).mine_bits for _ in range(4000))
    assert is_uniform(seen, comb(7, mines))


@pytest.mark.parametrize("mines", [0, 1, 13_000, 255 * 255 - 9])
def test_the_largest_board_gets_its_mines_and_its_opening(mines):
    grid = Grid(255, 255)
    layout = deal_ordinary(grid, mines, grid.middle, Random(1))
    assert len(layout.mines) == mines
    assert grid.bit(grid.middle) & layout.zero_bits


@pytest.mark.parametrize(("mines", "words"), [(73, "At most 72 mines"), (-1, "cannot have -1 mines")])
def test_mines_that_cannot_be_placed_are_refused(mines, words):
    with pytest.raises(InvalidBoardError, match=words):
        deal_ordinary(Grid(9, 9), mines, (4, 4), Random(1))
