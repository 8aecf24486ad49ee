import pickle
from collections import Counter
from itertools import combinations, product
from random import Random
from statistics import mean

import pytest

from minewise import Grade, Layout, Logic, NoBoardError, cleared_by
from minewise.core.grid import Grid
from minewise.core.size import PRESETS, Size
from minewise.dealer import no_guess
from minewise.dealer.no_guess import deal_no_guess, no_guess_limit, try_no_guess
from minewise.dealer.ordinary import deal_ordinary
from tests.dealer.chi_square import is_uniform
from tests.solver.honest_player import clears

LOGIC_BY_GRADE = {
    Grade.EASY: {Logic.SINGLE},
    Grade.MEDIUM: {Logic.PAIRS, Logic.COUNTER},
    Grade.HARD: {Logic.PAIRS, Logic.COUNTER, Logic.FULL},
    Grade.FIENDISH: {Logic.FULL},
}


def assert_fair(deal, mines, start):
    grid = deal.layout.grid
    assert deal.start == start
    assert (deal.layout.mine_bits & grid.everything).bit_count() == len(deal.layout.mines) == mines
    assert grid.bit(start) & deal.layout.zero_bits
    assert cleared_by(deal.layout, start) in LOGIC_BY_GRADE[deal.grade]


@pytest.mark.parametrize("board", ["beginner", "expert", "30x20x130", "30x16x170", "30x30x240", "4x100x88"])
def test_a_player_who_cannot_see_the_mines_clears_the_board(board):
    size = Size.parse(board)
    deal = deal_no_guess(size.grid, size.mines, (0, 0), Random(1))
    assert clears(deal.layout, deal.start)


@pytest.mark.parametrize("board", ["30x20x130", "30x16x170", "30x30x240", "100x100x2000"])
def test_large_and_dense_boards_take_one_round(board):
    size, random = Size.parse(board), Random(1)
    for start in [(0, 0), (1, 1), (size.width - 1, 7), size.grid.middle] * 3:
        deal = try_no_guess(size.grid, size.mines, start, random)
        assert_fair(deal, size.mines, start)
        assert deal.repaired == (board != "30x20x130")


def test_boards_are_uniform_among_all_that_need_no_guess():
    grid, start, random = Grid(5, 3), (0, 0), Random(1)
    room = grid.squares(grid.everything & ~grid.spread(grid.bit(start)))
    layouts = [Layout(grid, grid.bits(mines)) for mines in combinations(room, 3)]
    fair = {layout for layout in layouts if clears(layout, start)}
    seen = Counter(deal_no_guess(grid, 3, start, random).layout for _ in range(60 * len(fair)))
    assert 30 < len(fair) < len(layouts)
    assert seen.keys() == fair
    assert is_uniform(seen, len(fair))


def test_repair_leaves_no_piles_or_strips():
    grid, random = Grid(30, 16), Random(1)
    repaired = [deal_no_guess(grid, 170, (0, 0), random).layout for _ in range(200)]
    ordinary = [deal_ordinary(grid, 170, (0, 0), random) for _ in range(200)]

    blocks = [product(range(x, x + 5), range(y, y + 4)) for x in range(0, 30, 5) for y in range(0, 16, 4)]
    lines = [product([x], range(16)) for x in range(2, 30)] + [product(range(30), [y]) for y in range(2, 16)]
    for area in map(grid.bits, blocks[1:] + lines):
        density = mean((layout.mine_bits & area).bit_count() for layout in repaired) / area.bit_count()
        assert density == pytest.approx(170 / 476, abs=0.05)

    def longest_strip(layout):
        return max(len(run) for row in layout.rows for run in row.split("*"))

    assert mean(map(longest_strip, repaired)) < 1.15 * mean(map(longest_strip, ordinary))


@pytest.mark.parametrize("grade", Grade)
@pytest.mark.parametrize("size", [*PRESETS.values(), Size(30, 16, 170), Size(50, 50, 500)], ids=str)
def test_every_grade_can_be_asked_for(size, grade):
    for start in ((0, 0), size.grid.middle):
        deal = deal_no_guess(size.grid, size.mines, start, Random(1), grade)
        assert deal.grade is grade
        assert_fair(deal, size.mines, start)


@pytest.mark.parametrize(
    ("width", "height"), [(4, 4), (5, 4), (5, 5), (9, 9), (100, 4), (4, 100), (100, 100)]
)
def test_the_limit_can_be_dealt_from_awkward_starts(width, height):
    grid, mines = Grid(width, height), no_guess_limit(width, height)
    for start in ((0, 0), (1, 1), (width // 2, height - 1)):
        assert_fair(deal_no_guess(grid, mines, start, Random(1)), mines, start)


@pytest.mark.parametrize("mines", [20, 45])
def test_a_grid_with_holes_is_dealt_around_them(mines):
    grid = Grid(13, 13, frozenset(product(range(4, 9), repeat=2)))
    deal = deal_no_guess(grid, mines, (3, 3), Random(1))
    assert_fair(deal, mines, (3, 3))
    assert clears(deal.layout, deal.start)


def test_an_impossible_request_fails_with_advice(monkeypatch):
    monkeypatch.setattr(no_guess, "DEAL_ROUNDS", 1)
    with pytest.raises(NoBoardError, match="fewer mines or an ordinary board"):
        deal_no_guess(Grid(8, 2), 1, (0, 0), Random(1), Grade.FIENDISH)


def test_a_round_ends_when_holes_cut_the_board_in_two():
    grid = Grid(9, 5, frozenset(product([2], range(5))))
    assert try_no_guess(grid, 12, (0, 0), Random(1)) is None


def test_a_seed_gives_the_same_deal_and_it_can_cross_processes():
    first, second = (try_no_guess(Grid(30, 16), 170, (3, 3), Random(7)) for _ in range(2))
    assert pickle.loads(pickle.dumps(first)) == second
