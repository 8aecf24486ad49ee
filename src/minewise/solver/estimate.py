"""A guess for a position with a cut. It has no exact odds, so a density of mines is assumed."""

from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from operator import mul

from minewise.core.grid import Bits, Square
from minewise.core.position import Position
from minewise.core.ring import surround
from minewise.solver.budget import Budget
from minewise.solver.certainties import Certainties
from minewise.solver.counting.frontier import pack
from minewise.solver.counting.layout_count import to_chance
from minewise.solver.counting.regions import split_regions
from minewise.solver.counting.wide_regions import count_region
from minewise.solver.errors import WorkLimitError
from minewise.solver.guessing.safest import most_informative
from minewise.solver.single_numbers import read_frontier

DENSITY = Fraction(1, 5)
"""The share of squares taken to be mines, which is about that of Expert."""
_STEP_LIMIT = 500_000


@dataclass(frozen=True)
class Estimate:
    """The square that is likeliest to be safe, if mines are as dense as assumed."""

    square: Square
    risk: float
    density: float


def estimate_guess(position: Position, found: Certainties) -> Estimate | None:
    """The guess to make, or None if some square is safe, or none is left to guess.

    Each square is taken to have been a mine by its own chance, so regions have no bearing on one another.
    The squares of a region that is too tangled to count are passed over.
    """
    if found.safe:
        return None
    position = surround(position)
    grid, budget = position.grid, Budget(_STEP_LIMIT)
    frontier = read_frontier(position, Budget(None)).frontier.without(0, grid.bits(found.mines))
    by_risk: dict[float, Bits] = {float(DENSITY): frontier.interior}
    mined, clear = DENSITY.numerator, DENSITY.denominator - DENSITY.numerator
    with suppress(WorkLimitError):
        for region in sorted(split_regions(frontier), key=len):
            count = count_region(frontier, region, budget)
            most = len(count.counts) - 1
            weights = [mined**extra * clear ** (most - extra) for extra in range(most + 1)]
            outcomes = sum(map(mul, count.counts, weights))
            for squares, tally in count.tally(weights):
                if tally < outcomes:
                    risk = to_chance(tally, outcomes)
                    by_risk[risk] = by_risk.get(risk, 0) | pack(squares)
    in_view = ~grid.bits(position.hidden)
    for risk in sorted(by_risk):
        if best := most_informative(grid, by_risk[risk] & in_view, frontier.undecided):
            return Estimate(grid.square(best.bit_length() - 1), risk, float(DENSITY))
    return None
