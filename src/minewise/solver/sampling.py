"""Draws layouts that fit a position, each as likely as any other.

It follows the count backward: first how many mines the regions hold together, then each region's share, then
each box's. Every choice is weighted by the exact number of layouts that it leaves.
"""

from bisect import bisect
from collections.abc import Iterable, Iterator
from itertools import accumulate
from math import comb
from operator import index, mul
from random import Random

from minewise.core.errors import MinewiseError
from minewise.core.grid import generate_indexes
from minewise.core.layout import Layout
from minewise.core.position import Position, check_position
from minewise.core.ring import usable_total
from minewise.solver.budget import STEP_LIMIT, Budget
from minewise.solver.counting.frontier import Frontier, pack
from minewise.solver.counting.layout_count import Product, impossible_total, interior_ways
from minewise.solver.counting.region_count import RegionCount
from minewise.solver.counting.regions import Region, split_regions
from minewise.solver.counting.wide_regions import count_region
from minewise.solver.single_numbers import read_frontier


def sample(
    position: Position, count: int, *, seed: int | Random | None = None, step_limit: int | None = STEP_LIMIT
) -> list[Layout]:
    """`count` layouts drawn uniformly and independently from those that fit. It raises what `solve` does."""
    check_position(position)
    if usable_total(position) is None:
        raise MinewiseError("Layouts can be drawn only for a whole board with a mine count.")
    if index(count) < 0:
        raise MinewiseError(f"The count must be 0 or more, not {count}.")
    random = to_random(seed)
    budget = Budget(step_limit)
    _, settled, frontier = read_frontier(position, budget)
    regions = [_count_with_layers(frontier, region, budget) for region in split_regions(frontier)]
    interior = list(generate_indexes(frontier.interior))
    spare = frontier.mines_left - sum(region.fewest for region in regions)
    product = Product([region.counts for region in regions], budget)
    weights = list(map(mul, product.counts, interior_ways(len(interior), spare, len(product.counts))))
    if not any(weights):
        raise impossible_total(spare, len(weights) - 1 + len(interior))

    layouts = []
    for _ in range(count):
        used = choose_weighted(weights, random)
        mines = random.sample(interior, spare - used)
        for region, share in zip(regions, _generate_shares(product, used, random), strict=True):
            mines += _generate_mines(region, region.fewest + share, random)
        layouts.append(Layout(position.grid, settled | pack(mines)))
    return layouts


def to_random(seed: int | Random | None) -> Random:
    return seed if isinstance(seed, Random) else Random(seed)


def _count_with_layers(frontier: Frontier, region: Region, budget: Budget) -> RegionCount:
    """A count with states by mines. A wide region's packed count has none, but has found the better order."""
    counted = count_region(frontier, region, budget)
    return counted if isinstance(counted, RegionCount) else RegionCount(frontier.grid, counted.region, budget)


def choose_weighted(weights: Iterable[int], random: Random) -> int:
    """A weighted choice. `Random.choices` would round the weights to floats, which they can outgrow."""
    totals = list(accumulate(weights))
    return bisect(totals, random.randrange(totals[-1]))


def _generate_shares(product: Product, used: int, random: Random) -> Iterator[int]:
    if product.size < 2:
        yield from [used] * product.size
        return
    left, right = product.left.counts, product.right.counts
    shares = range(max(0, used - len(right) + 1), min(used + 1, len(left)))
    share = shares[choose_weighted((left[share] * right[used - share] for share in shares), random)]
    yield from _generate_shares(product.left, share, random)
    yield from _generate_shares(product.right, used - share, random)


def _generate_mines(counted: RegionCount, mines: int, random: Random) -> Iterator[int]:
    state = mines
    for (squares, _, needs, ones, _), ways_in in zip(counted.region[::-1], counted.layers[::-1], strict=True):
        earlier = [state - needs + held * (ones - 1) for held in range(len(squares) + 1)]
        held = choose_weighted(
            (ways_in.get(each, 0) * comb(len(squares), n) for n, each in enumerate(earlier)), random
        )
        yield from random.sample(squares, held)
        state = earlier[held]
