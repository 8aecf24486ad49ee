"""Counts a region that spreads both ways, as a lattice of numbers does.

Play makes regions that are thin chains, for which the first order found and a plain `RegionCount` are
quickest. A region that proves costly that way is counted in a better order, and with far fewer states.

Its boxes are taken by rows or by columns, if that promises fewer states. A first pass ignores how many mines
are placed, and finds the states that can be reached. Later passes visit only those that can be completed too.
A 14x14 lattice with 49 numbers then takes about 600,000 steps instead of 7,000,000.
"""

from collections import Counter
from collections.abc import Sequence
from math import comb, prod
from operator import mul

from minewise.core.grid import Bits
from minewise.solver.budget import BIT_PRODUCTS_A_STEP, Budget
from minewise.solver.counting.frontier import Frontier, pack
from minewise.solver.counting.region_count import RegionCount
from minewise.solver.counting.regions import Region, rearrange
from minewise.solver.errors import WorkLimitError

_FEWEST_BOXES = 12
_TRIAL_STEPS = 20_000
_WIDEST_SLOT = 200
"""The widest slot, in bits. For regions with more placements, packing costs more than it saves."""
_BITS_A_STEP = 2048

_Packed = dict[int, int]
"""Each state's counts by mines, side by side in one integer."""


def count_region(
    frontier: Frontier, region: Region, budget: Budget, *, by_mines: bool = True
) -> "AnyRegionCount":
    """The region's count, made in whichever way suits it."""
    grid = frontier.grid
    if len(region) < _FEWEST_BOXES:
        return RegionCount(grid, region, budget, by_mines=by_mines)
    trial = Budget(_TRIAL_STEPS)
    try:
        return RegionCount(grid, region, trial, by_mines=by_mines)
    except WorkLimitError:
        pass
    finally:
        budget.spend(trial.spent)
    region = _choose_order(frontier, region)
    outline = RegionCount(grid, region, budget, by_mines=False)
    if not by_mines:
        return outline
    if outline.counts[0].bit_length() > _WIDEST_SLOT:
        return RegionCount(grid, region, budget)
    return PackedRegionCount(outline, budget)


class PackedRegionCount:
    """A `RegionCount` whose states leave out the mines so far, and of which none is a dead end.

    Each state holds all its counts, a slot for each number of mines. So one shift adds a mine to them all,
    and one multiplication joins the ways in with the ways out.
    """

    def __init__(self, outline: RegionCount, budget: Budget) -> None:
        """`outline` is the region's count without `by_mines`."""
        self.region = outline.region
        self._budget = budget
        # A box has at most 8 mines in each placement, and no slot ever holds more than that sum.
        self._slot = slot = (8 * outline.counts[0]).bit_length()
        self._ways_out: list[tuple[_Packed, int]] = []
        ways_out, fewest = {0: 1}, 0
        for (squares, _, needs, ones, _), reached in zip(
            self.region[::-1], outline.layers[::-1], strict=True
        ):
            self._ways_out.append((ways_out, fewest))
            choices = self._list_choices(len(squares), ones, ways_out)
            earlier: _Packed = {}
            for after, counts in ways_out.items():
                after -= needs
                for _, taken, ways, shift in choices:
                    if (before := after + taken) in reached:
                        earlier[before] = earlier.get(before, 0) + (counts * ways << shift)
            ways_out, fewest = self._trim(earlier, fewest)
        self._ways_out.reverse()
        self.fewest = fewest
        self.counts = self._unpack(ways_out[0], -(-ways_out[0].bit_length() // slot))

    def tally(self, weights: Sequence[int]) -> list[tuple[list[int], int]]:
        """Each box's squares and their tally, as in `RegionCount`."""
        tallies = []
        ways_in, fewest_in = {0: 1}, 0
        for (squares, _, needs, ones, _), (ways_out, fewest_out) in zip(
            self.region, self._ways_out, strict=True
        ):
            choices = self._list_choices(len(squares), ones, ways_in)
            self._budget.spend(len(ways_in) * _length(ways_in) * _length(ways_out) // BIT_PRODUCTS_A_STEP)
            later: _Packed = {}
            mines_in_box = 0
            for before, counts in ways_in.items():
                before += needs
                onward = 0
                for mines, taken, ways, shift in choices:
                    if (after := before - taken) in ways_out:
                        later[after] = later.get(after, 0) + (counts * ways << shift)
                        if mines:
                            onward += mines * ways * ways_out[after] << shift
                mines_in_box += counts * onward
            mines_in_box >>= self._slot * (self.fewest - fewest_in - fewest_out)
            by_mines = self._unpack(mines_in_box, len(weights))
            tallies.append((squares, sum(map(mul, by_mines, weights)) // len(squares)))
            ways_in, fewest_in = self._trim(later, fewest_in)
        return tallies

    def find_certain(self) -> tuple[Bits, Bits]:
        """The squares that are safe, and mines, in every placement."""
        boxes = self.tally([1] * len(self.counts))
        safe, mines = (
            pack(square for squares, tally in boxes if tally == wanted for square in squares)
            for wanted in (0, sum(self.counts))
        )
        return safe, mines

    def _list_choices(self, size: int, ones: int, states: _Packed) -> list[tuple[int, int, int, int]]:
        """A box's choices: each number of mines, what it takes from a state, its ways, and its shift."""
        self._budget.spend(len(states) * (size + 1) * (1 + _length(states) // _BITS_A_STEP))
        return [(mines, mines * ones, comb(size, mines), mines * self._slot) for mines in range(size + 1)]

    def _trim(self, states: _Packed, fewest: int) -> tuple[_Packed, int]:
        """Drop the lowest slots while they are empty in every state."""
        lowest = (1 << self._slot) - 1
        while not any(counts & lowest for counts in states.values()):
            states = {state: counts >> self._slot for state, counts in states.items()}
            fewest += 1
        return states, fewest

    def _unpack(self, counts: int, length: int) -> list[int]:
        return [counts >> self._slot * place & (1 << self._slot) - 1 for place in range(length)]


AnyRegionCount = RegionCount | PackedRegionCount


def _length(states: _Packed) -> int:
    return max(states.values()).bit_length()


def _choose_order(frontier: Frontier, region: Region) -> Region:
    """The order given, or a sweep by rows or by columns, whichever promises the fewest states."""
    stride = frontier.grid.stride
    by_rows = sorted(region, key=lambda box: box[0][0])
    by_columns = sorted(by_rows, key=lambda box: box[0][0] % stride)
    best = min(region, by_rows, by_columns, key=lambda order: _estimate_states(frontier, order))
    return region if best is region else rearrange(frontier, best)


def _estimate_states(frontier: Frontier, region: Region) -> int:
    """The states that an order needs, if the half-finished numbers have no bearing on one another."""
    passed: Counter[int] = Counter()
    needs: dict[int, int] = {}
    states = 0
    for squares, numbers, *_ in region:
        for number in numbers:
            need, around = frontier.clues[number]
            passed[number] += len(squares)
            needs[number] = 1 + min(passed[number], len(around) - passed[number], need, len(around) - need)
            if needs[number] == 1:
                del needs[number]
        states += prod(needs.values())
    return states
