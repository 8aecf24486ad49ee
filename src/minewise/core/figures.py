"""How much work a layout is, and how much of it a game has done."""

from dataclasses import dataclass, field

from minewise.core.grid import Bits
from minewise.core.layout import Layout, check_layout
from minewise.core.zini import count_zini, split_groups


@dataclass(frozen=True)
class Figures:
    """How much work a layout is, as `measure` finds it. The two estimates are left out of comparisons."""

    bbbv: int
    """3BV: the fewest clicks that clear the board without flags."""
    openings: int
    """Connected groups of zeros."""
    islands: int
    """Connected groups of numbers that touch no zero."""
    zini: int = field(compare=False)
    """An estimate of the clicks that clear it with flags and chords, knowing the mines."""
    human_zini: int = field(compare=False)
    """The same, for a player who clicks every opening first and then works only from open squares."""


def measure(layout: Layout) -> Figures:
    """The 3BV, openings, islands and ZiNi of a layout."""
    check_layout(layout)
    units = Units(layout)
    return Figures(units.total, len(units.zeros), units.count_islands(), *count_zini(layout, units.zeros))


class Units:
    """What 3BV counts: each opening, and each number that touches no zero."""

    def __init__(self, layout: Layout) -> None:
        self._grid = grid = layout.grid
        self.zeros = split_groups(grid, layout.zero_bits)
        """Those of each opening."""
        self._openings = list(map(grid.spread, self.zeros))
        self.inland = layout.safe_bits & ~grid.spread(layout.zero_bits)
        """The numbers that touch no zero."""
        self.total = len(self.zeros) + self.inland.bit_count()

    def count_solved(self, opened: Bits) -> int:
        """How many units are solved. An opening counts once all of it is open."""
        whole = sum(opening & opened == opening for opening in self._openings)
        return whole + (self.inland & opened).bit_count()

    def count_islands(self) -> int:
        return len(split_groups(self._grid, self.inland))


@dataclass(frozen=True)
class Pace:
    """How fast and how thriftily a game was played. A figure is None where it would divide by zero."""

    bbbv: int
    solved: int
    time_ms: int
    clicks: int

    @property
    def per_second(self) -> float | None:
        return self.solved * 1000 / self.time_ms if self.time_ms else None

    @property
    def ioe(self) -> float | None:
        return self.solved / self.clicks if self.clicks else None

    @property
    def estimated_ms(self) -> int | None:
        """The time that the whole board would have taken."""
        return round(self.time_ms * self.bbbv / self.solved) if self.solved else None
