"""Finds where mines could swap places without changing any other number, so that only a guess can tell.

Two layouts that differ by such a swap are twins, and no play wins both. Hitting a mine in one twin
therefore costs less than it seems, and nothing at all if the square is a mine only in twins.
"""

from contextlib import suppress
from typing import NamedTuple

from minewise.core.grid import Bits, generate_indexes
from minewise.solver.budget import Budget
from minewise.solver.counting.frontier import pack
from minewise.solver.errors import WorkLimitError
from minewise.solver.guessing.what_if import WhatIf

_SEARCH_STEPS = 30_000
_MOST_PAIR_WALLS = 2
_MOST_BLOCK_WALLS = 3


class FiftyFifty(NamedTuple):
    squares: list[int]
    """The squares that swap."""
    walls: list[int]
    """The undecided squares that would tell the twins apart, and are mines in both."""
    twins: int
    """How many pairs of layouts differ only by this swap."""


class _Shape(NamedTuple):
    """The shape of a 50/50, as steps from its top left square."""

    one_way: list[int]
    other_way: list[int]
    witnesses: list[int]
    most_walls: int
    """The most undecided witnesses with which a 50/50 is likely enough to be worth counting."""


def find_fifty_fifties(what_if: WhatIf) -> list[FiftyFifty]:
    """The possible 50/50s of two neighbours, then of a 2x2 block's diagonals, as far as the steps last."""
    what_if.budget = Budget(_SEARCH_STEPS)
    undecided = what_if.frontier.undecided
    numbers = pack(what_if.frontier.clues)
    fifty_fifties = []
    with suppress(WorkLimitError):
        for shape in _list_shapes(what_if.grid.stride):
            for corner in generate_indexes(_find_corners(shape, undecided, numbers, what_if.interior)):
                mines = [corner + step for step in shape.one_way]
                safe = [corner + step for step in shape.other_way]
                walls = [corner + step for step in shape.witnesses if _shift(undecided, corner + step) & 1]
                if twins := what_if.count_with(mines + walls, safe):
                    fifty_fifties.append(FiftyFifty(mines + safe, walls, twins))
    return fifty_fifties


def _list_shapes(stride: int) -> list[_Shape]:
    pairs = [
        _Shape(
            [0],
            [along],
            [end + side for end in (-along, 2 * along) for side in (-across, 0, across)],
            _MOST_PAIR_WALLS,
        )
        for along, across in ((1, stride), (stride, 1))
    ]
    return [
        *pairs,
        _Shape(
            [0, stride + 1],
            [1, stride],
            [-stride - 1, -stride + 2, 2 * stride - 1, 2 * stride + 2],
            _MOST_BLOCK_WALLS,
        ),
    ]


def _find_corners(shape: _Shape, undecided: Bits, numbers: Bits, interior: Bits) -> Bits:
    """Where the shape lies on undecided squares, with no witness open and few undecided.

    Far from all numbers it may have one wall at most, or shapes would line every edge of the board.
    """
    corners = undecided
    beside_numbers = 0
    for step in shape.one_way + shape.other_way:
        corners &= _shift(undecided, step)
        beside_numbers |= _shift(undecided ^ interior, step)
    with_at_least = [corners] + [0] * (shape.most_walls + 1)
    for step in shape.witnesses:
        corners &= ~_shift(numbers, step)
        beside_numbers |= _shift(undecided ^ interior, step)
        walled = _shift(undecided, step)
        for walls in range(shape.most_walls, -1, -1):
            with_at_least[walls + 1] |= with_at_least[walls] & walled
    return corners & ~with_at_least[-1] & (beside_numbers | ~with_at_least[2])


def _shift(bits: Bits, step: int) -> Bits:
    """The squares from which `step` leads into `bits`."""
    return bits >> step if step >= 0 else bits << -step
