"""Counts the layouts of a whole frontier: its regions, the squares that touch no number, and the total."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import comb, gcd, nextafter
from operator import mul

from minewise.core.grid import Bits
from minewise.solver.budget import BIT_PRODUCTS_A_STEP, Budget
from minewise.solver.counting.frontier import Frontier, pack
from minewise.solver.counting.regions import Region
from minewise.solver.counting.wide_regions import AnyRegionCount, PackedRegionCount, count_region
from minewise.solver.errors import ImpossiblePositionError

_NEARLY_SAFE, _NEARLY_A_MINE = nextafter(0, 1), nextafter(1, 0)


@dataclass
class LayoutCount:
    layouts: int
    outcomes: int
    """What the tallies are out of: `layouts`, less a factor that they all share."""
    boxes: list[tuple[list[int], int]]
    """Bit indexes of squares beside numbers, and the tally of outcomes with a mine on any one of them."""
    interior: Bits
    """The undecided squares that touch no number."""
    interior_tally: int

    @cached_property
    def safe(self) -> Bits:
        return self.tallied(0)

    @cached_property
    def mines(self) -> Bits:
        return self.tallied(self.outcomes)

    def tallied(self, tally: int) -> Bits:
        """The squares with exactly this tally."""
        bits = pack([square for squares, found in self.boxes if found == tally for square in squares])
        return bits | self.interior if self.interior_tally == tally else bits


def count_layouts(frontier: Frontier, regions: list[Region], budget: Budget) -> LayoutCount:
    """The count. Raises `ImpossiblePositionError` if no layout fits, and `WorkLimitError` past the budget."""
    return combine_regions(frontier, [count_region(frontier, region, budget) for region in regions], budget)


def combine_regions(
    frontier: Frontier, region_counts: Sequence[AnyRegionCount], budget: Budget
) -> LayoutCount:
    count, shares = _weigh_regions(frontier, region_counts, budget)
    for region_count, share in zip(region_counts, shares, strict=True):
        count.boxes += region_count.tally(share)
    return count


def prove_by_total(frontier: Frontier, regions: list[Region], budget: Budget) -> tuple[Bits, Bits]:
    """The safe squares and the mines, leaving out the regions that the mine total adds nothing to.

    It adds nothing to one of which every placement can be completed.
    """
    region_counts = [count_region(frontier, region, budget) for region in regions]
    count, shares = _weigh_regions(frontier, region_counts, budget)
    for region_count, share in zip(region_counts, shares, strict=True):
        # A packed count's tally takes steps, and a seed's deal depends on the steps taken.
        if not all(share) or isinstance(region_count, PackedRegionCount):
            count.boxes += region_count.tally(share)
    return count.safe, count.mines


def _weigh_regions(
    frontier: Frontier, region_counts: Sequence[AnyRegionCount], budget: Budget
) -> tuple[LayoutCount, list[list[int]]]:
    """The count without its boxes, and for each region the ways to complete each of its counts."""
    interior = frontier.interior
    inside = interior.bit_count()
    spare_mines = frontier.mines_left - sum([region_count.fewest for region_count in region_counts])

    product = Product([region_count.counts for region_count in region_counts], budget)
    weights = interior_ways(inside, spare_mines, len(product.counts))
    shared_factor = gcd(*weights) or 1
    weights = [weight // shared_factor for weight in weights]
    by_spare_mines = list(map(mul, product.counts, weights))
    outcomes = sum(by_spare_mines)
    if not outcomes:
        raise impossible_total(spare_mines, len(product.counts) - 1 + inside)

    interior_mines = sum(map(mul, by_spare_mines, range(spare_mines, -1, -1)))
    # Scaling everything by the interior's size keeps its tally a whole number.
    scale = inside or 1
    shares = product.share([weight * scale for weight in weights], budget)
    return LayoutCount(outcomes * shared_factor, outcomes * scale, [], interior, interior_mines), shares


def prove_region(frontier: Frontier, region: Region, budget: Budget) -> tuple[Bits, Bits]:
    """The safe squares and the mines that a region's own numbers prove, whatever the mine total."""
    return count_region(frontier, region, budget, by_mines=False).find_certain()


class Product:
    """Independent regions taken together, joined by halves so that the long multiplications are few."""

    def __init__(self, regions: list[list[int]], budget: Budget) -> None:
        self.size = len(regions)
        if self.size < 2:
            self.counts = regions[0] if regions else [1]
            return
        half = self.size // 2
        self.left, self.right = Product(regions[:half], budget), Product(regions[half:], budget)
        left, right = self.left.counts, self.right.counts
        budget.spend(len(left) * len(right) * multiplication_steps(left, right))
        self.counts = multiply_counts(left, right)

    def share(self, weights: list[int], budget: Budget) -> list[list[int]]:
        """The ways to complete each region's own counts, from those for each entry of `counts`."""
        if self.size < 2:
            return [weights] * self.size
        shares = []
        for part, rest in ((self.left, self.right.counts), (self.right, self.left.counts)):
            budget.spend(len(part.counts) * len(rest) * multiplication_steps(weights, rest))
            completions = [sum(map(mul, rest, weights[used:])) for used in range(len(part.counts))]
            shares += part.share(completions, budget)
        return shares


def multiply_counts(some: Sequence[int], others: Sequence[int]) -> list[int]:
    """The placements of two independent parts together, by their mines."""
    counts = [0] * (len(some) + len(others) - 1)
    for used, other in enumerate(others):
        for total, count in enumerate(some, used):
            counts[total] += count * other
    return counts


def divide_counts(product: list[int], factor: Sequence[int]) -> list[int]:
    """Take one region back out of a product, which is quicker than joining all the others again."""
    first, *rest = factor
    rest.reverse()
    quotient = [0] * len(rest)
    for used in range(len(product) - len(rest)):
        quotient.append((product[used] - sum(map(mul, rest, quotient[used:]))) // first)
    return quotient[len(rest) :]


def to_chance(tally: int, outcomes: int) -> float:
    """The nearest float that does not claim certainty."""
    chance = tally / outcomes
    return _NEARLY_A_MINE if chance == 1 else chance or _NEARLY_SAFE


def multiplication_steps(some: list[int], others: list[int]) -> int:
    return 1 + max(some).bit_length() * max(others).bit_length() // BIT_PRODUCTS_A_STEP


def interior_ways(squares: int, mines: int, length: int) -> list[int]:
    """The ways to put `mines`, `mines - 1` and so on in the interior."""
    ways = []
    latest = 0
    for left in range(mines, mines - length, -1):
        if left < 0:
            latest = 0
        elif latest:
            latest = latest * (left + 1) // (squares - left)
        else:
            latest = comb(squares, left)
        ways.append(latest)
    return ways


def impossible_total(spare_mines: int, spare_room: int) -> ImpossiblePositionError:
    if spare_mines < 0:
        fault = f"is too low by at least {-spare_mines}"
    elif spare_mines > spare_room:
        fault = f"is too high by at least {spare_mines - spare_room}"
    else:
        fault = "falls between the totals that the numbers allow"
    return ImpossiblePositionError(f"No layout fits: the mine total {fault}.")
