"""The exact answer for a position: what is certain, the odds of the rest, and where to open."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress
from typing import NamedTuple

from minewise.core.grid import Bits, Square, squares_by_index, to_mask
from minewise.core.position import Position, check_position, mine_text_rows
from minewise.core.ring import usable_total
from minewise.core.svg import draw_svg
from minewise.solver.budget import STEP_LIMIT, Budget
from minewise.solver.certainties import Certainties, find_certainties
from minewise.solver.counting.frontier import Frontier, pack
from minewise.solver.counting.layout_count import LayoutCount, combine_regions, to_chance
from minewise.solver.counting.reuse import RegionCounter
from minewise.solver.errors import WorkLimitError, past_limit
from minewise.solver.guessing.endgame import Endgame, is_endgame
from minewise.solver.guessing.guess import Guesser
from minewise.solver.guessing.safest import most_informative
from minewise.solver.single_numbers import read_frontier

REGION_COUNTER = RegionCounter()
"""The counter that all solves share. A game is solved move after move, and most regions stay the same."""


class _Counting(NamedTuple):
    """What a count of layouts leaves for choosing the next square."""

    frontier: Frontier
    tallies: LayoutCount
    safe: Bits


@dataclass(frozen=True)
class Solution:
    """The exact answer for a position, as `solve` finds it. It names only squares that are in view."""

    layouts: int | None = field(repr=False)
    """How many layouts fit, or None with a cut or no mine count. It can be too long for `str` to print."""
    safe: frozenset[Square]
    mines: frozenset[Square]
    odds: Mapping[Square, float] = field(repr=False)
    """Each covered square's chance of a mine. It is 0 or 1 only when that is certain.

    Where `layouts` is None, it holds only the squares that are certain.
    """
    _position: Position = field(repr=False, compare=False)
    _basis: _Counting | Certainties = field(repr=False, compare=False)

    @cached_property
    def best(self) -> Square | None:
        """The square to open next, or None when every covered square is a mine.

        When nothing is safe it is the best guess, worked out on first use. That need not be the safest.
        Where `layouts` is None, it is never a guess.
        """
        if isinstance(self._basis, Certainties):
            return self._basis.best
        frontier, count, candidates = self._basis
        grid = frontier.grid
        if self._guesser:
            return grid.square(self._guesser.best.square)
        if not candidates and (lowest := min(self.odds.values(), default=1)) < 1:
            candidates = grid.bits(square for square, risk in self.odds.items() if risk == lowest)
        best = most_informative(grid, candidates, frontier.undecided & ~(count.safe | count.mines))
        return grid.square(best.bit_length() - 1) if best else None

    @cached_property
    def win_chance(self) -> float | None:
        """The chance of winning with perfect play, or None while too many layouts are left to search."""
        if self._guesser:
            return self._guesser.win_chance
        if isinstance(self._basis, Certainties) or self._position.hidden:
            return None
        whole, count, safe = self._basis
        frontier = whole.without(count.safe, count.mines)
        if is_endgame(count.layouts, frontier.undecided):
            with suppress(WorkLimitError):
                return Endgame(frontier, safe).wins / count.layouts
        return None

    def _repr_svg_(self) -> str:
        return draw_svg(mine_text_rows(self._position), self.odds)

    @cached_property
    def _guesser(self) -> Guesser | None:
        # Looking ahead plays the game on, which cannot be done past a square that may be open already.
        if self.safe or self.layouts == 1 or isinstance(self._basis, Certainties) or self._position.hidden:
            return None
        return Guesser(self._basis.frontier, self._basis.tallies)


def layouts_of(solution: Solution) -> int:
    """How many layouts fit a position that is known to be whole, with a mine count."""
    assert solution.layouts is not None
    return solution.layouts


def guesser_of(solution: Solution) -> Guesser | None:
    """The reasoning behind `best`, for the coach. None unless the position takes a guess."""
    return solution._guesser


def odds_in_rows(solution: Solution) -> list[list[float | None]]:
    """The odds as the board's rows, with None where a square is open or hidden."""
    grid = solution._position.grid
    return [[solution.odds.get((x, y)) for x in range(grid.width)] for y in range(grid.height)]


def solve(position: Position, *, step_limit: int | None = STEP_LIMIT) -> Solution:
    """Count every layout that fits the numbers and the mine total. Flags are ignored.

    Raises `ImpossiblePositionError` if there is none, and `WorkLimitError` if counting would take more than
    `step_limit` steps; None is no limit. With a cut or no mine count, it finds only what is certain.
    """
    check_position(position)
    if usable_total(position) is None:
        return _solve_without_total(position, step_limit)
    grid = position.grid
    budget = Budget(step_limit)
    safe, mines, frontier = read_frontier(position, budget)
    count = combine_regions(frontier, REGION_COUNTER.count(frontier, budget), budget)

    squares, outcomes = squares_by_index(grid.stride, grid.height), count.outcomes
    odds = {}
    if 0 < count.interior_tally < outcomes:
        interior = compress(squares, to_mask(count.interior))
        odds = dict.fromkeys(interior, to_chance(count.interior_tally, outcomes))
    elif count.interior_tally:
        mines |= count.interior
    else:
        safe |= count.interior
    for indexes, tally in count.boxes:
        if not tally:
            safe |= pack(indexes)
        elif tally == outcomes:
            mines |= pack(indexes)
        else:
            chance = to_chance(tally, outcomes)
            for index in indexes:
                odds[squares[index]] = chance
    if position.hidden:
        in_view = ~grid.bits(position.hidden)
        safe, mines = safe & in_view, mines & in_view
        odds = {square: risk for square, risk in odds.items() if square not in position.hidden}
    safe_squares, mine_squares = grid.square_set(safe), grid.square_set(mines)
    odds |= dict.fromkeys(safe_squares, 0.0)
    odds |= dict.fromkeys(mine_squares, 1.0)
    return Solution(
        count.layouts, safe_squares, mine_squares, odds, position, _Counting(frontier, count, safe)
    )


def _solve_without_total(position: Position, step_limit: int | None) -> Solution:
    found = find_certainties(position, step_limit=step_limit)
    if step_limit is not None and not found.is_complete:
        raise past_limit(step_limit)
    odds = dict.fromkeys(found.safe, 0.0) | dict.fromkeys(found.mines, 1.0)
    return Solution(None, found.safe, found.mines, odds, position, found)
