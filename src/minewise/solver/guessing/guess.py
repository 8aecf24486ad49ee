"""Chooses where to open when nothing is safe."""

from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import NamedTuple

from minewise.core.grid import Bits, Grid
from minewise.solver.budget import Budget
from minewise.solver.counting.frontier import Frontier, pack
from minewise.solver.counting.layout_count import LayoutCount, count_layouts
from minewise.solver.counting.regions import split_regions
from minewise.solver.errors import WorkLimitError
from minewise.solver.guessing.endgame import Endgame, is_endgame
from minewise.solver.guessing.fifty_fifties import FiftyFifty, find_fifty_fifties
from minewise.solver.guessing.lookahead import Lookahead, Rating
from minewise.solver.guessing.safest import choose_safest
from minewise.solver.guessing.what_if import WhatIf

_MOST_NUMBERS_CACHED = 3


class Method(Enum):
    """Why a guess was chosen. They are tried in this order."""

    ENDGAME = auto()
    ISOLATED_REGION = auto()
    FIFTY_FIFTY = auto()
    LOOKAHEAD = auto()
    SAFEST = auto()


class Guess(NamedTuple):
    square: int
    method: Method


class Guesser:
    """The choice of a guess, in a position with uncertain squares and no safe one. Squares are bit indexes.

    It never refuses: a method that runs out of steps gives way to the next.
    """

    def __init__(self, frontier: Frontier, count: LayoutCount) -> None:
        self._frontier = frontier.without(0, count.mines)
        self._layouts = count.layouts
        self.safest = choose_safest(frontier, count).bit_length() - 1

    @cached_property
    def best(self) -> Guess:
        if self._endgame:
            return Guess(self._endgame.best, Method.ENDGAME)
        with suppress(WorkLimitError):
            region = next(self._generate_isolated_regions(), None)
            if region and (endgame := _play_out(region)):
                return Guess(endgame.best, Method.ISOLATED_REGION)
            if free := self._list_free_guesses():
                return Guess(min(free, key=self._what_if.tally), Method.FIFTY_FIFTY)
            if self._best_rated:
                return Guess(self._best_rated.square, Method.LOOKAHEAD)
        return Guess(self.safest, Method.SAFEST)

    @property
    def win_chance(self) -> float | None:
        """The chance of winning with perfect play, or None before the endgame."""
        return self._endgame.wins / self._endgame.layouts if self._endgame else None

    def compare(self, square: int) -> float:
        """An uncertain square's worth, where the best guess has 1. It is 0 if nothing speaks for it."""
        with suppress(WorkLimitError):
            if self._endgame:
                return self._endgame.count_wins_after(square) / self._endgame.wins
            if square in self._list_free_guesses():
                return 1.0
            for region in self._generate_isolated_regions():
                if region.undecided >> square & 1:
                    endgame = Endgame(region)
                    return endgame.count_wins_after(square) / endgame.wins
            if self._best_rated and (rating := self.rate(square)):
                return rating.score / self._best_rated.score
        return 0.0

    def rate(self, square: int) -> Rating | None:
        """The square's rating, or None if it has one possible number. It may raise `WorkLimitError`."""
        return self._lookahead.rate(square)

    @cached_property
    def _endgame(self) -> Endgame | None:
        return _play_out(self._frontier) if is_endgame(self._layouts, self._frontier.undecided) else None

    @cached_property
    def _what_if(self) -> WhatIf:
        return WhatIf(self._frontier)

    @cached_property
    def _fifty_fifties(self) -> list[FiftyFifty]:
        return find_fifty_fifties(self._what_if)

    @cached_property
    def _lookahead(self) -> Lookahead:
        return Lookahead(self._what_if, self._fifty_fifties)

    @cached_property
    def _best_rated(self) -> Rating | None:
        return self._lookahead.find_best()

    def _generate_isolated_regions(self) -> Iterator[Frontier]:
        """Small regions that touch no other undecided square and hold a known number of mines.

        Nothing that happens elsewhere bears on one, so it is an endgame of its own.
        """
        grid, undecided = self._frontier.grid, self._frontier.undecided
        for place, counted in enumerate(self._what_if.regions):
            if len(counted.counts) == 1:
                squares = pack(square for box in counted.region for square in box[0])
                if grid.spread(squares) & undecided == squares and is_endgame(counted.counts[0], squares):
                    yield Frontier(grid, squares, counted.fewest, self._what_if.clues_of([place]))

    def _list_free_guesses(self) -> list[int]:
        """Squares that are a mine only as half of a 50/50, so that waiting gains nothing."""
        tally = self._what_if.tally
        return [
            square for swap in self._fifty_fifties for square in swap.squares if tally(square) == swap.twins
        ]


def choose_guess(frontier: Frontier, count: LayoutCount) -> Bits:
    """The square to open in self-play, when `count` proves none safe."""
    if len(frontier.clues) > _MOST_NUMBERS_CACHED:
        return 1 << Guesser(frontier, count).best.square
    clues = tuple((number, need, tuple(squares)) for number, (need, squares) in frontier.clues.items())
    return 1 << _guess_early(frontier.grid, frontier.undecided, frontier.mines_left, clues)


@lru_cache(maxsize=1024)
def _guess_early(
    grid: Grid, undecided: Bits, mines_left: int, clues: tuple[tuple[int, int, tuple[int, ...]], ...]
) -> int:
    """The guess early in a game. It is cached, as games from one start meet the same first few positions."""
    by_number = {number: (need, list(squares)) for number, need, squares in clues}
    frontier = Frontier(grid, undecided, mines_left, by_number)
    return Guesser(frontier, count_layouts(frontier, split_regions(frontier), Budget(None))).best.square


def _play_out(frontier: Frontier) -> Endgame | None:
    try:
        return Endgame(frontier)
    except WorkLimitError:
        return None
