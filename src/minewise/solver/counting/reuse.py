"""Counts a frontier's regions, reusing those of the frontier before it that have not changed.

A reused region is charged its steps again and keeps its place in the order, so no answer, and no refusal,
depends on what was solved before.
"""

from collections.abc import Mapping
from typing import NamedTuple

from minewise.core.grid import Grid
from minewise.solver.budget import Budget
from minewise.solver.counting.frontier import Clue, Frontier
from minewise.solver.counting.region_count import RegionCount
from minewise.solver.counting.regions import Region, split_regions
from minewise.solver.counting.wide_regions import AnyRegionCount, count_region

_MOST_STEPS_KEPT = 10_000
"""The most steps of a region that is kept, since its states take memory. Play stays far below it."""


class _Latest(NamedTuple):
    grid: Grid | None
    clues: Mapping[int, Clue]
    counted: dict[int, tuple[RegionCount, int]]
    """Each region with its steps, by its first number."""


class RegionCounter:
    """A counter that keeps the last regions. Threads can share one, as what it keeps is replaced whole."""

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._latest = _Latest(None, {}, {})

    def count(self, frontier: Frontier, budget: Budget) -> list[AnyRegionCount]:
        latest, clues = self._latest, frontier.clues
        kept = {}
        for first, entry in latest.counted.items():
            if clues.get(first) == latest.clues[first] and frontier.grid == latest.grid:
                rest = _take_if_unchanged(entry[0].region, latest.clues, clues)
                if rest is not None:
                    kept[first], clues = entry, rest
        fresh = split_regions(frontier._replace(clues=clues) if kept else frontier)
        regions = {region[0][1][0]: region for region in fresh}

        counts: list[AnyRegionCount] = []
        for first in sorted([*kept, *regions]):
            if first in kept:
                budget.spend(kept[first][1])
                counts.append(kept[first][0])
                continue
            before = budget.spent
            counts.append(counted := count_region(frontier, regions[first], budget))
            if isinstance(counted, RegionCount) and budget.spent - before <= _MOST_STEPS_KEPT:
                kept[first] = (counted, budget.spent - before)
        self._latest = _Latest(frontier.grid, frontier.clues, kept)
        return counts


def _take_if_unchanged(
    region: Region, before: Mapping[int, Clue], now: Mapping[int, Clue]
) -> dict[int, Clue] | None:
    """The other clues, if the region's own are as they were and no other touches it."""
    rest = dict(now)
    squares: set[int] = set()
    for box in region:
        for number in box[1]:
            if now.get(number) != before[number]:
                return None
            rest.pop(number, None)
        squares.update(box[0])
    return rest if all(squares.isdisjoint(clue[1]) for clue in rest.values()) else None
