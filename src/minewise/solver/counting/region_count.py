"""Counts the ways to place mines in one region, without listing them.

Placements that leave the half-finished numbers with the same needs have the same future, so they are
counted together. A pass forward counts the ways into each state; a pass back counts the ways out of it.
"""

from collections.abc import Sequence
from itertools import combinations
from math import comb, inf
from operator import itemgetter

from minewise.core.grid import MAX_SIDE, Bits, Grid
from minewise.solver.budget import Budget
from minewise.solver.counting.frontier import pack
from minewise.solver.counting.regions import FIELD_BITS, MINE_BITS, Region
from minewise.solver.errors import NOT_WITH_OTHERS, impossible_number

_WAYS = [[comb(size, mines) for mines in range(size + 1)] for size in range(9)]
_CHOICES = [list(enumerate(ways))[1:] for ways in _WAYS]
_CHOICE_BITS = [[1 << mines for mines in range(size + 1)] for size in range(9)]
_ONES = itemgetter(3)
_ANY_MINES = (1 << MINE_BITS) - 1
_BELOW_ZERO = int("1".ljust(FIELD_BITS, "0") * MAX_SIDE**2, 2) << MINE_BITS
_BITS_A_STEP = 512


class RegionCount:
    """The placements of one region.

    `counts[n]` of them hold `fewest + n` mines. With `by_mines` off they are all counted as one kind, which
    is quicker, and enough where the mine total is ignored. Raises `ImpossiblePositionError` if there is none.
    """

    def __init__(self, grid: Grid, region: Region, budget: Budget, *, by_mines: bool = True) -> None:
        self.region = region
        self._mine_unit = mine_unit = int(by_mines)
        self.layers = []
        """The states before each box."""
        state_bits = max(map(_ONES, region)).bit_length() + FIELD_BITS
        below_zero = _BELOW_ZERO & (1 << state_bits) - 1
        steps_a_state = 1 + state_bits // _BITS_A_STEP
        steps, affordable = 0, inf if budget.limit is None else budget.limit - budget.spent
        states = {0: 1}
        for squares, numbers, needs, ones, room in region:
            size = len(squares)
            steps += len(states) * (size + 1) * steps_a_state
            if steps > affordable:
                budget.spend(steps)
            self.layers.append(states)
            ceiling = room | _ANY_MINES
            following: dict[int, int] = {}
            one_mine = ones - mine_unit
            choices = _WAYS[size]
            for after, count in states.items():
                after += needs
                for ways in choices:
                    # Neither too many mines for some number, nor too few for the squares it has left.
                    if not (after | ceiling - after) & below_zero:
                        if after in following:
                            following[after] += count * ways
                        else:
                            following[after] = count * ways
                    after -= one_mine
            if not following:
                budget.spend(steps)
                raise impossible_number(
                    grid.square(_closest_to_finished(region, squares, numbers)), NOT_WITH_OTHERS
                )
            states = following
        budget.spend(steps)
        self.fewest = min(states)
        self.counts = [states.get(mines, 0) for mines in range(self.fewest, max(states) + 1)]

    def tally(self, weights: Sequence[int]) -> list[tuple[list[int], int]]:
        """Each box's squares, with the number of placements that put a mine on a given one of them.

        A placement counted in `counts[n]` is taken `weights[n]` times.
        """
        tallies = []
        ways_out = dict(enumerate(weights, self.fewest))
        for (squares, _, needs, ones, _), ways_in in zip(self.region[::-1], self.layers[::-1], strict=True):
            earlier: dict[int, int] = {}
            mines_in_box = 0
            size = len(squares)
            choices = _CHOICES[size]
            one_mine = ones - self._mine_unit
            for before, count in ways_out.items():
                before -= needs
                if before in ways_in:
                    earlier[before] = earlier[before] + count if before in earlier else count
                for mines, ways in choices:
                    before += one_mine
                    if before in ways_in:
                        onward = count * ways if ways > 1 else count
                        earlier[before] = earlier[before] + onward if before in earlier else onward
                        mines_in_box += mines * ways_in[before] * onward
            tallies.append((squares, mines_in_box // size if size > 1 else mines_in_box))
            ways_out = earlier
        return tallies

    def find_certain(self) -> tuple[Bits, Bits]:
        """The squares that are safe, and mines, in every placement. It is quicker than a tally."""
        safe = mines = 0
        ways_out = {held for held, count in enumerate(self.counts, self.fewest) if count}
        for (squares, _, needs, ones, _), ways_in in zip(self.region[::-1], self.layers[::-1], strict=True):
            earlier = set()
            one_mine = ones - self._mine_unit
            choices = _CHOICE_BITS[len(squares)]
            possible = 0
            for before in ways_out:
                before -= needs
                for choice in choices:
                    if before in ways_in:
                        earlier.add(before)
                        possible |= choice
                    before += one_mine
            if possible == choices[0]:
                safe |= pack(squares)
            elif possible == choices[-1]:
                mines |= pack(squares)
            ways_out = earlier
        return safe, mines

    def list_placements(self, mines: int) -> list[tuple[int, ...]]:
        """The mines' bit indexes in each placement that holds this many. Going backward meets no dead end."""
        endings: dict[int, list[tuple[int, ...]]] = {mines: [()]}
        for (squares, _, needs, ones, _), ways_in in zip(self.region[::-1], self.layers[::-1], strict=True):
            earlier: dict[int, list[tuple[int, ...]]] = {}
            for after, tails in endings.items():
                for held in range(len(squares) + 1):
                    before = after - needs + held * (ones - self._mine_unit)
                    if before in ways_in:
                        earlier.setdefault(before, []).extend(
                            head + tail for head in combinations(squares, held) for tail in tails
                        )
            endings = earlier
        return endings.get(0, [])


def _closest_to_finished(region: Region, squares: list[int], numbers: tuple[int, ...]) -> int:
    """The number at a dead end that has the fewest boxes still to come."""
    place = next(place for place, box in enumerate(region) if box[0] is squares)
    return min(numbers, key=lambda number: sum(number in box[1] for box in region[place:]))
