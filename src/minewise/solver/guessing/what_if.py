"""Answers "what if" about a position, counting again only the regions that the question touches."""

from collections.abc import Iterable, Iterator, Mapping
from operator import mul
from typing import NamedTuple

from minewise.core.grid import Bits
from minewise.solver.budget import Budget
from minewise.solver.counting.frontier import Clue, Frontier, pack
from minewise.solver.counting.layout_count import Product, divide_counts, interior_ways, multiplication_steps
from minewise.solver.counting.region_count import RegionCount
from minewise.solver.counting.regions import Region, raise_first_need, split_regions
from minewise.solver.counting.wide_regions import count_region
from minewise.solver.errors import ImpossiblePositionError

Risk = tuple[float, list[int]]
"""A chance of a mine, and the bit indexes of squares that have it."""

_SUPPOSED_MINES, _SUPPOSED_SAFE = -1, -2
"""The indexes of suppositions, which are counted as two more numbers that stand off the board."""
_MOST_SUPPOSED_SQUARES = 9
_SMALL_INTERIOR = 16
"""The interior below which the mine total ties the regions together, so that news of one moves all odds."""


class Prospect(NamedTuple):
    chance: float
    """The chance of surviving the open and seeing this number."""
    risks: list[Risk]
    """The risks beside numbers. Regions that were not counted again keep their present odds."""
    interior: Bits
    interior_risk: float


class _Question(NamedTuple):
    touched: frozenset[int]
    """The places of the regions that are counted again."""
    boxes: Region
    interior: Bits


class WhatIf:
    """Questions on a frontier with no certain square. They raise `WorkLimitError` when `budget` runs out."""

    def __init__(self, frontier: Frontier) -> None:
        self.frontier = frontier
        self.grid = frontier.grid
        self.budget = Budget()
        """The steps left. Whoever has a series of questions replaces it."""
        self.regions = [count_region(frontier, region, self.budget) for region in split_regions(frontier)]
        self.interior = frontier.interior
        self._spare_mines = frontier.mines_left - sum(counted.fewest for counted in self.regions)
        product = Product([counted.counts for counted in self.regions], self.budget)
        self._counts_without = {frozenset[int](): product.counts}
        self._longest = len(product.counts) + _MOST_SUPPOSED_SQUARES + 1
        self._interior_ways: dict[int, list[int]] = {}

        inside = self.interior.bit_count()
        ways = self._fill_interior(inside)
        self.layouts: int = sum(map(mul, product.counts, ways))
        self.interior_tally: int = sum(map(mul, product.counts, self._fill_interior(inside - 1)[1:]))
        self.tallies: dict[int, int] = {}
        """For each square beside a number, the layouts that have a mine there."""
        self._places: dict[int, int] = {}
        self._risks: list[list[Risk]] = []
        for place, weights in enumerate(product.share(ways[: len(product.counts)], self.budget)):
            boxes = self.regions[place].tally(weights)
            self._risks.append([(tally / self.layouts, squares) for squares, tally in boxes])
            for squares, tally in boxes:
                for square in squares:
                    self.tallies[square] = tally
                    self._places[square] = place
        self._tied = frozenset(
            place
            for place, counted in enumerate(self.regions)
            if inside < _SMALL_INTERIOR and len(counted.counts) > 1
        )

    def tally(self, square: int) -> int:
        return self.tallies.get(square, self.interior_tally)

    def risk(self, square: int) -> float:
        return self.tally(square) / self.layouts

    def neighbours(self, square: int) -> list[int]:
        """The square's undecided neighbours."""
        around = [square + step for step in self.grid.steps]
        return [other for other in around if other >= 0 and self.frontier.undecided >> other & 1]

    def clues_of(self, places: Iterable[int]) -> dict[int, Clue]:
        clues = self.frontier.clues
        return {n: clues[n] for place in places for box in self.regions[place].region for n in box[1]}

    def count_with(self, mines: list[int], safe: list[int]) -> int:
        """The layouts in which these squares are mines and those are safe."""
        question = self._ask({_SUPPOSED_MINES: (len(mines), mines), _SUPPOSED_SAFE: (0, safe)}, frozenset())
        try:
            counted = RegionCount(self.grid, question.boxes, self.budget)
        except ImpossiblePositionError:
            return 0
        return sum(map(mul, counted.counts, self._weigh(question, counted)))

    def generate_prospects(self, square: int) -> Iterator[Prospect]:
        """A prospect for each number that the square could show. It must have an undecided neighbour."""
        around = self.neighbours(square)
        question = self._ask({_SUPPOSED_MINES: (0, around), _SUPPOSED_SAFE: (0, [square])}, self._tied)
        untouched = [
            risk for place, risks in enumerate(self._risks) if place not in question.touched for risk in risks
        ]
        unseen = self.layouts - self.tally(square)
        for mines in range(len(around) + 1):
            if not unseen:
                return
            try:
                counted = RegionCount(self.grid, raise_first_need(question.boxes, mines), self.budget)
            except ImpossiblePositionError:
                continue
            weights = self._weigh(question, counted)
            if layouts := sum(map(mul, counted.counts, weights)):
                unseen -= layouts
                self.budget.spend(len(untouched))
                risks = [(tally / layouts, box) for box, tally in counted.tally(weights) if box[0] != square]
                inside = sum(map(mul, counted.counts, self._weigh(question, counted, pinned=1)))
                yield Prospect(layouts / self.layouts, risks + untouched, question.interior, inside / layouts)

    def _ask(self, supposed: Mapping[int, Clue], tied: frozenset[int]) -> _Question:
        squares = [square for _, some in supposed.values() for square in some]
        touched = tied.union(self._places[square] for square in squares if square in self._places)
        clues = {**supposed, **self.clues_of(sorted(touched))}
        self.budget.spend(len(clues))
        regions = split_regions(self.frontier._replace(clues=clues))
        # Each region ends with no number half-finished, so they can be counted end to end as one.
        return _Question(
            touched, [box for region in regions for box in region], self.interior & ~pack(squares)
        )

    def _weigh(self, question: _Question, counted: RegionCount, pinned: int = 0) -> list[int]:
        """The ways to complete each of the region's counts, with mines on `pinned` interior squares."""
        others = self._count_without(question.touched)
        ways = self._fill_interior(question.interior.bit_count() - pinned)
        self.budget.spend(len(counted.counts) * len(others) * multiplication_steps(others, ways) // 4)
        first = counted.fewest + pinned - sum(self.regions[place].fewest for place in question.touched)
        return [sum(map(mul, others, ways[used:])) for used in range(first, first + len(counted.counts))]

    def _count_without(self, places: frozenset[int]) -> list[int]:
        """The placements of all other regions, by their mines beyond the fewest."""
        if places not in self._counts_without:
            counts = self._counts_without[frozenset()]
            for place in places:
                self.budget.spend(len(counts) * len(self.regions[place].counts))
                counts = divide_counts(counts, self.regions[place].counts)
            self._counts_without[places] = counts
        return self._counts_without[places]

    def _fill_interior(self, squares: int) -> list[int]:
        if squares not in self._interior_ways:
            self._interior_ways[squares] = (
                interior_ways(squares, self._spare_mines, self._longest) if squares >= 0 else [0]
            )
        return self._interior_ways[squares]
