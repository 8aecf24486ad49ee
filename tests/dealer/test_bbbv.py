from collections import Counter
from itertools import combinations
from random import Random

import pytest

from minewise import InvalidBoardError, Layout, MinewiseError, NoBoardError, deal, measure
from minewise.core.figures import Units
from minewise.core.grid import Grid
from minewise.core.size import Size
from minewise.dealer.bbbv import survey
from minewise.dealer.bbbv_walk import Walk
from minewise.dealer.ordinary import deal_ordinary, room_for_mines
from tests.dealer.chi_square import is_uniform


def list_layouts(size, least, most):
    """Every layout in the range that opens at the top left."""
    grid = size.grid
    room = grid.squares(room_for_mines(grid, size.mines, (0, 0)))
    layouts = (Layout(grid, grid.bits(mines)) for mines in combinations(room, size.mines))
    return [layout for layout in layouts if least <= measure(layout).bbbv <= most]


@pytest.mark.parametrize(
    ("size", "least", "most"),
    [
        ("beginner", 2, 5),
        ("beginner", 50, 999),
        ("intermediate", 30, 35),
        ("expert", 160, 180),
        ("expert", 100, 110),
        ("expert", 20, 20),
        ("expert", 350, 360),
        ("100x100x2000", 1000, 1010),
        ("100x100x2000", 7000, 7000),
    ],
)
@pytest.mark.parametrize("start", [(0, 0), (4, 5)])
def test_a_board_has_its_3bv_its_mines_and_its_opening(size, least, most, start):
    layout = deal(size, bbbv=(least, most), start=start, seed=1).layout
    assert least <= Units(layout).total <= most
    assert len(layout.mines) == Size.parse(size).mines
    assert start not in layout.mines
    assert layout.number(start) == 0


def test_a_first_open_that_is_only_safe_may_be_a_number():
    boards = [deal("beginner", bbbv=(64, 71), first="safe", seed=seed) for seed in range(5)]
    assert all(board.start not in board.layout.mines for board in boards)
    assert all(board.layout.number(board.start) for board in boards)


def test_a_seed_gives_the_same_rare_board_again():
    first, again, other = (deal("expert", bbbv=(60, 70), seed=seed) for seed in (1, 1, 2))
    assert first == again != other


def test_every_board_of_a_common_range_is_equally_likely():
    wanted, random = list_layouts(Size(4, 4, 3), 3, 4), Random(1)
    seen = Counter(deal("4x4x3", bbbv=(3, 4), start=(0, 0), seed=random).layout for _ in range(4000))
    assert set(seen) == set(wanted)
    assert is_uniform(seen, len(wanted))


def test_stirring_tends_to_every_board_of_the_range_alike():
    size = Size(4, 4, 3)
    wanted, seen = list_layouts(size, 3, 6), Counter()
    walk = Walk(wanted[0], room_for_mines(size.grid, size.mines, (0, 0)), Random(1))
    for _ in range(2000):
        for _ in range(60):
            walk.stir(3, 6)
        seen[walk.layout] += 1
    assert set(seen) == set(wanted)
    assert is_uniform(seen, len(wanted))


@pytest.mark.parametrize(("width", "height", "mines"), [(9, 9, 10), (30, 16, 40), (30, 16, 150), (1, 40, 6)])
def test_a_walk_keeps_count_of_the_3bv(width, height, mines):
    grid, random = Grid(width, height), Random(1)
    walk = Walk(deal_ordinary(grid, mines, (0, 0), random), room_for_mines(grid, mines, (0, 0)), random)
    for target in (1, 400):
        for step in (walk.approach, lambda *_: walk.stir(1, 400)):
            for _ in range(300):
                step(target, target)
                assert walk.bbbv == Units(walk.layout).total


@pytest.mark.parametrize(
    ("size", "bbbv", "words"),
    [
        ("expert", (380, 999), "3BV of 380 to 999 was found for this size and start. The nearest had 373."),
        ("9x9x1", (30, 30), "3BV of 30 was found"),
        ("9x9x0", (2, 3), "The nearest had 1."),
        ("9x9x72", (2, 3), "The nearest had 1."),
    ],
)
def test_a_range_that_is_not_reached_names_the_nearest(size, bbbv, words):
    with pytest.raises(NoBoardError, match=words):
        deal(size, bbbv=bbbv, seed=1)


@pytest.mark.parametrize(
    ("bbbv", "words"),
    [
        ((0, 5), "starts at 1 or more"),
        ((9, 5), "lower end first"),
        ((72, 80), "71 safe squares, so its 3BV cannot be more than 71"),
        (5, "two whole numbers"),
        ((2.5, 5), "two whole numbers"),
    ],
)
def test_an_impossible_range_is_refused(bbbv, words):
    with pytest.raises(InvalidBoardError, match=words):
        deal("beginner", bbbv=bbbv)


def test_a_no_guess_board_takes_no_range():
    with pytest.raises(MinewiseError, match="for ordinary boards"):
        deal("beginner", bbbv=(5, 9), grade="easy")


@pytest.mark.parametrize("size", ["beginner", "expert", "40x40x200"])
def test_about_nine_boards_in_ten_have_a_usual_3bv(size):
    (least, most), random = survey(Size.parse(size)).usual, Random(1)
    usual = sum(least <= Units(deal(size, seed=random).layout).total <= most for _ in range(1000))
    assert 860 <= usual <= 950
