"""The exact answer for a position: what is certain, the odds of the rest, and where to open."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import compress
from math import nextafter

from minewise.core.grid import Bits, Square
from minewise.core.position import Position
from minewise.solver.budget import STEP_LIMIT, Budget
from minewise.solver.counting import count_layouts
from minewise.solver.guess import choose_guess, most_sheltered
from minewise.solver.regions import split_regions
from minewise.solver.survey import survey

_TO_BYTES = bytes.maketrans(b"01", b"\0\1")
_NEARLY_SAFE, _NEARLY_A_MINE = nextafter(0, 1), nextafter(1, 0)


@dataclass(frozen=True)
class Solution:
    layouts: int = field(repr=False)
    """How many layouts fit. It can have more digits than `str` will print."""
    safe: frozenset[Square]
    mines: frozenset[Square]
    odds: Mapping[Square, float] = field(repr=False)
    """Each covered square's chance of a mine. It is 0 or 1 only when that is certain."""
    best: Square | None
    """The square to open next, or None when every covered square is a mine."""


def solve(position: Position, *, step_limit: int | None = STEP_LIMIT) -> Solution:
    """Count every layout that fits the numbers and the mine total. Flags are ignored.

    Raises `ImpossiblePositionError` if there is none, and `WorkLimitError` if counting would take more than
    `step_limit` steps; None is no limit.
    """
    grid = position.grid
    budget = Budget(step_limit)
    safe, mines, frontier = survey(position, budget)
    count = count_layouts(frontier, split_regions(frontier), budget)
    safe |= count.safe
    mines |= count.mines

    squares = _squares_by_index(grid.stride, grid.height)
    safe_squares, mine_squares = frozenset(_select(squares, safe)), frozenset(_select(squares, mines))
    odds = dict.fromkeys(_select(squares, count.interior), _chance(count.interior_tally, count.outcomes))
    for indexes, tally in count.boxes:
        if 0 < tally < count.outcomes:
            chance = _chance(tally, count.outcomes)
            for index in indexes:
                odds[squares[index]] = chance
    odds |= dict.fromkeys(safe_squares, 0.0)
    odds |= dict.fromkeys(mine_squares, 1.0)

    if safe:
        best = most_sheltered(grid, safe, frontier.undecided & ~(safe | mines))
    else:
        best = choose_guess(frontier, count)
    best_square = squares[best.bit_length() - 1] if best else None
    return Solution(count.layouts, safe_squares, mine_squares, odds, best_square)


def _chance(tally: int, outcomes: int) -> float:
    """The nearest float that does not claim certainty."""
    chance = tally / outcomes
    return _NEARLY_A_MINE if chance == 1 else chance or _NEARLY_SAFE


def _select(squares: list[Square], bits: Bits) -> Iterator[Square]:
    return compress(squares, bin(bits)[:1:-1].encode().translate(_TO_BYTES))


@lru_cache(maxsize=8)
def _squares_by_index(stride: int, height: int) -> list[Square]:
    return [(x, y) for y in range(height) for x in range(stride)]
