"""Requests for boards. They are slow to fill, so they can be sent to another process."""

from dataclasses import dataclass
from random import Random
from typing import Protocol

from minewise.core.errors import InvalidBoardError
from minewise.core.grid import Grid, Square
from minewise.core.layout import Layout
from minewise.dealer.grade import Grade
from minewise.dealer.no_guess import try_no_guess
from minewise.text.numbers import counted

_SPARE_DEALS = 20


@dataclass(frozen=True)
class DealResult:
    layouts: tuple[Layout, ...]
    seed: int
    """For whatever else the mode leaves to chance."""
    grade: Grade | None = None


class DealRequest(Protocol):
    def search(self, seed: int) -> DealResult | None:
        """One bounded round of the search. None if it finds nothing.

        Raises `NoBoardError` if another round would not help.
        """


@dataclass(frozen=True)
class NoGuessRequest:
    grid: Grid
    mines: int
    start: Square
    grade: Grade | None = None
    count: int = 1
    least_left: int = 0
    """How many safe squares the first open must leave covered."""

    def search(self, seed: int) -> DealResult | None:
        random = Random(seed)
        deals = []
        for _ in range(self.count + _SPARE_DEALS):
            deal = try_no_guess(self.grid, self.mines, self.start, random, self.grade)
            if deal is None:
                break
            if self._leaves_enough(deal.layout):
                deals.append(deal)
            if len(deals) == self.count:
                return DealResult(tuple(deal.layout for deal in deals), seed, deals[0].grade)
        return None

    def check(self, dealt: DealResult) -> None:
        """Raises `InvalidBoardError` if no search could give this. That it needs no guess is on trust."""
        if len(dealt.layouts) != self.count:
            raise InvalidBoardError(
                f"This game needs {counted(self.count, 'layout')}, not {len(dealt.layouts)}."
            )
        if self.grade not in (None, dealt.grade):
            raise InvalidBoardError(f"This game needs a board of the grade {self.grade}.")
        if not all(map(self._leaves_enough, dealt.layouts)):
            raise InvalidBoardError(f"The first open must leave {self.least_left} safe squares covered.")

    def _leaves_enough(self, layout: Layout) -> bool:
        safe = layout.safe_bits
        return (safe & ~layout.flood(self.grid.bit(self.start), safe)).bit_count() >= self.least_left
