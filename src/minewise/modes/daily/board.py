"""The boards of a date. They must be the same on every install for ever, so no layout here may change."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from hashlib import sha256
from itertools import count
from struct import unpack

from minewise.core.layout import Layout
from minewise.core.size import Size
from minewise.dealer.grade import Grade, grade_of
from minewise.modes.base.deals import DealResult
from minewise.solver.logic import Logic
from minewise.solver.self_play import SelfPlay, cleared_by

_MONDAY_TO_SUNDAY = (
    Size(9, 9, 12),
    Size(12, 12, 22),
    Size(15, 13, 32),
    Size(19, 13, 43),
    Size(23, 13, 55),
    Size(26, 15, 76),
    Size(30, 16, 99),
)
_QUICK = Size(8, 8, 10)
_LEAST_LEFT = 20
"""How many safe squares a quick board's first open leaves covered, so that there is a game to play."""


def size_on(day: date, quick: bool = False) -> Size:
    return _QUICK if quick else _MONDAY_TO_SUNDAY[day.weekday()]


def layout_on(day: date, quick: bool = False) -> Layout:
    """The first layout of the date's stream that suits the kind of board."""
    if quick:
        return next(filter(_suits_a_learner, _generate_layouts(f"minewise-daily-quick:{day}", _QUICK)))
    layouts = _generate_layouts(f"minewise-daily:{day}", size_on(day))
    return next(layout for layout in layouts if cleared_by(layout, layout.grid.middle, step_limit=None))


@lru_cache(64)
def grade_on(day: date, quick: bool = False) -> Grade:
    game = _begin(layout_on(day, quick))
    game.clear(Logic.FULL)
    return grade_of(game)


@dataclass(frozen=True)
class DailyRequest:
    day: date
    quick: bool = False

    def search(self, seed: int) -> DealResult:
        return DealResult((layout_on(self.day, self.quick),), seed, grade_on(self.day, self.quick))


def _begin(layout: Layout) -> SelfPlay:
    return SelfPlay(layout.grid, layout.mine_bits, layout.grid.bit(layout.grid.middle), None)


def _suits_a_learner(layout: Layout) -> bool:
    safe = layout.safe_bits
    left = safe & ~layout.flood(layout.grid.bit(layout.grid.middle), safe)
    return left.bit_count() >= _LEAST_LEFT and _begin(layout).clear(Logic.SINGLE)


def _generate_layouts(stream: str, size: Size) -> Iterator[Layout]:
    """Layouts with no mine in or around the middle square."""
    grid = size.grid
    room = grid.squares(grid.everything & ~grid.spread(grid.bit(grid.middle)))
    words = _generate_words(stream)
    while True:
        squares = room.copy()
        mines = [squares.pop(_draw_below(len(squares), words)) for _ in range(size.mines)]
        yield Layout(grid, grid.bits(mines))


def _generate_words(stream: str) -> Iterator[int]:
    for counter in count():
        yield from unpack(">8I", sha256(f"{stream}:{counter}".encode()).digest())


def _draw_below(limit: int, words: Iterator[int]) -> int:
    """Words past the last whole multiple of the limit are passed over, so that no result is favoured."""
    return next(word % limit for word in words if word < 2**32 - 2**32 % limit)
