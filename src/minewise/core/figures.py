"""How much work a layout is: 3BV, openings and islands."""

from dataclasses import dataclass

from minewise.core.grid import Bits, Grid, generate_indexes
from minewise.core.layout import Layout, check_layout


@dataclass(frozen=True)
class Figures:
    """What `measure` returns."""

    bbbv: int
    """3BV: the fewest clicks that clear the board without flags."""
    openings: int
    """Connected groups of zeros."""
    islands: int
    """Connected groups of numbers that touch no zero."""


def measure(layout: Layout) -> Figures:
    """The 3BV, openings and islands of a layout."""
    check_layout(layout)
    grid = layout.grid
    inland = layout.safe_bits & ~grid.spread(layout.zero_bits)
    openings = _count_groups(grid, layout.zero_bits)
    return Figures(openings + inland.bit_count(), openings, _count_groups(grid, inland))


def _count_groups(grid: Grid, bits: Bits) -> int:
    unseen = set(generate_indexes(bits))
    groups = 0
    while unseen:
        groups += 1
        edge = [unseen.pop()]
        while edge:
            index = edge.pop()
            touching = unseen.intersection([index + step for step in grid.steps])
            unseen -= touching
            edge += touching
    return groups
