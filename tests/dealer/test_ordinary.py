import json
import subprocess
from collections import Counter
from math import comb
from pathlib import Path
from random import Random

import pytest

from minewise import InvalidBoardError
from minewise.core.grid import Grid
from minewise.core.layout import Layout
from minewise.dealer.ordinary import deal_ordinary
from tests.dealer.chi_square import is_uniform
from tests.support.programs import need


@pytest.mark.parametrize("mines", range(8))
def test_every_layout_is_equally_likely(mines):
    grid, random = Grid(4, 3, frozenset({(3, 1)})), Random(1)
    seen = Counter(deal_ordinary(grid, mines, (0, 0), random).mine_bits for _ in range(4000))
    assert is_uniform(seen, comb(7, mines))


@pytest.mark.parametrize(("clear", "mines"), [([0], 2), ([0], 10), ([0, 1, 4, 5], 1), ([0, 1, 4, 5], 4)])
def test_every_layout_that_the_page_deals_is_equally_likely(clear, mines):
    terms = json.dumps([{"width": 4, "height": 3, "mines": mines}, clear, 4000])

    def sample():
        dealt = subprocess.check_output([need("node"), Path(__file__).parents[1] / "js/deal.js", terms])
        seen = Counter(map(tuple, json.loads(dealt)))
        assert all(len(Layout.from_rows(rows).mines) == mines for rows in seen)
        assert all("".join(rows)[square] == "." for rows in seen for square in clear)
        return is_uniform(seen, comb(12 - len(clear), mines))

    # Its random source takes no seed, and a fair sample fails about once in a thousand.
    assert sample() or sample()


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
