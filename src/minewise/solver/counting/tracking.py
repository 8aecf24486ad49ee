"""Follows a board as it is played, counting again only the regions that have changed."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from operator import sub
from typing import NamedTuple

from minewise.core.grid import Bits, Grid, generate_indexes
from minewise.solver.budget import Budget
from minewise.solver.counting.frontier import Clue, Frontier, pack
from minewise.solver.counting.layout_count import divide_counts, multiply_counts, to_chance
from minewise.solver.counting.regions import split_regions
from minewise.solver.counting.wide_regions import count_region
from minewise.solver.errors import ImpossiblePositionError, WorkLimitError

ClueReader = Callable[[Bits], dict[int, Clue]]
"""Gives the clues of all the numbers that touch these undecided squares."""

_SUPPOSED_SAFE = -1
"""The index of a supposition, which is counted as one more number that stands off the board."""
_EXTRA_BITS = 256
"""The least precision of sums, so that a chance rounds to the same float as the exact one."""


class _Counted(NamedTuple):
    squares: Bits
    fewest: int
    counts: tuple[int, ...]
    widest_gap: int
    """The widest gap between two mine totals that the region can have."""


class RegionTracker:
    """The regions of a board in play. Updates may decide squares and add numbers, but never the reverse."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._undecided = grid.everything
        self._numbers: Bits = 0
        self._regions: list[_Counted] = []
        self._uncounted: Bits = 0
        self._tangled: Bits = 0
        self._interior: Bits = 0
        self._spare_mines = 0
        self._factors: Counter[tuple[int, ...]] = Counter()
        self._product = [1]

    def update(self, numbers: Bits, undecided: Bits, mines_left: int, read: ClueReader) -> tuple[Bits, Bits]:
        """Count the changed regions. Returns the safe squares and mines that they prove, whatever the total.

        Raises `WorkLimitError` if a region is too tangled, and at once for as long as that one is unchanged.
        """
        grid = self._grid
        changed = self._undecided ^ undecided | grid.spread(numbers ^ self._numbers) & undecided
        self._numbers, self._undecided = numbers, undecided
        self._interior = undecided & ~grid.spread(numbers)
        kept = []
        for counted in self._regions:
            if counted.squares & changed:
                self._uncounted |= counted.squares
            else:
                kept.append(counted)
        self._regions = kept
        self._uncounted = (self._uncounted | changed) & undecided & ~self._interior
        if self._tangled and not self._tangled & changed:
            raise WorkLimitError("This position is still too tangled to solve exactly.")

        safe = mines = 0
        fresh = []
        frontier = Frontier(grid, undecided, mines_left, read(self._uncounted))
        for region in split_regions(frontier):
            self._tangled = squares = pack(square for box in region for square in box[0])
            count = count_region(frontier, region, Budget())
            totals = [total for total, ways in enumerate(count.counts) if ways]
            gap = max((high - low for low, high in pairwise(totals)), default=1)
            fresh.append(_Counted(squares, count.fewest, tuple(count.counts), gap))
            more_safe, more_mines = count.find_certain()
            safe, mines = safe | more_safe, mines | more_mines
        self._regions += fresh
        self._tangled = self._uncounted = 0
        self._spare_mines = mines_left - sum(counted.fewest for counted in self._regions)
        return safe, mines

    def total_proves_nothing(self) -> bool:
        """True only if the mine total leaves each region all its placements, and the interior a choice.

        It does when there are enough spare mines for any one region, enough room for them without that
        region, and an interior that can make up for the totals that the regions skip.
        """
        spans = [len(counted.counts) - 1 for counted in self._regions]
        widest, inside = max(spans, default=0), self._interior.bit_count()
        if not (widest or inside):
            return True
        gap = max((counted.widest_gap for counted in self._regions), default=1)
        return widest < self._spare_mines < inside + sum(spans) - widest and gap <= max(inside, 1)

    def measure_risk(self, squares: Bits, read: ClueReader) -> float:
        """The chance that any is a mine. They are one undecided square, or some that touch one number."""
        if squares & self._interior:
            counts = self._multiply_all_but(None)
            mined = [count * (self._spare_mines - used) for used, count in enumerate(counts)]
            return to_chance(self._weigh(mined), self._weigh(counts) * self._interior.bit_count())
        counted = next(counted for counted in self._regions if counted.squares & squares)
        clues = read(counted.squares) | {_SUPPOSED_SAFE: (0, list(generate_indexes(squares)))}
        frontier = Frontier(self._grid, counted.squares, 0, clues)
        [region] = split_regions(frontier)
        try:
            count = count_region(frontier, region, Budget())
        except ImpossiblePositionError:
            return 1.0
        spared = [0] * (count.fewest - counted.fewest) + count.counts + [0] * len(counted.counts)
        mined = list(map(sub, counted.counts, spared))
        if len(mined) == 1:
            return to_chance(mined[0], counted.counts[0])
        others = self._multiply_all_but(counted)
        return to_chance(*(self._weigh(multiply_counts(others, own)) for own in (mined, counted.counts)))

    def _multiply_all_but(self, left_out: _Counted | None) -> list[int]:
        """The other regions' placements by their spare mines, less a factor that all share."""
        factors = Counter(
            counted.counts for counted in self._regions if counted is not left_out and len(counted.counts) > 1
        )
        for gone in (self._factors - factors).elements():
            self._product = divide_counts(self._product, gone)
        for added in (factors - self._factors).elements():
            self._product = multiply_counts(self._product, added)
        self._factors = factors
        return self._product

    def _weigh(self, counts: Sequence[int]) -> int:
        """The sum of the counts, each times the ways to fill the interior, less a factor that all sums share.

        Those ways have thousands of digits, but each is a small fraction of the last, so Horner's rule needs
        only short multiplications.
        """
        inside, spare = self._interior.bit_count(), self._spare_mines
        total = 0
        for used in reversed(range(max(0, spare - inside), min(len(counts), spare + 1))):
            left = spare - used
            total = total * left // (inside - left + 1) + (counts[used] << _EXTRA_BITS)
        return total
