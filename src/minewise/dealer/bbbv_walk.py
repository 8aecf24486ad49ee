"""A layout whose mines move one at a time, while its 3BV is kept up to date."""

from random import Random

from minewise.core.figures import Units
from minewise.core.grid import Bits, generate_indexes
from minewise.core.layout import Layout

_BACKWARD_CHANCE = 0.02
_STEP_PASSES = 8
"""What a step costs apart from its floods."""


class Walk:
    """Each step recounts only the openings beside the mine that it moves."""

    def __init__(self, layout: Layout, room: Bits, random: Random) -> None:
        """`room` is the squares that may hold a mine. Some of them must, and some must not."""
        self._grid, self._room, self._random = layout.grid, room, random
        self._mines, self._zeros = layout.mine_bits, layout.zero_bits
        self._mine_indexes = list(generate_indexes(self._mines))
        self._room_indexes = list(generate_indexes(room))
        self._inland = self._find_inland(self._mines, self._zeros)
        self.bbbv = Units(layout).total
        self.passes = 0
        """The work done, in passes over the whole board."""

    @property
    def layout(self) -> Layout:
        return Layout(self._grid, self._mines)

    def stir(self, least: int, most: int) -> None:
        """Move any mine to any square, unless that leaves the range.

        A move and its reverse are equally likely, so stirring tends to the uniform distribution.
        """
        self._move(self._random.choice(self._room_indexes), least, most)

    def gap_to(self, least: int, most: int) -> int:
        return max(least - self.bbbv, self.bbbv - most, 0)

    def approach(self, least: int, most: int) -> None:
        """Move a mine where it is likely to help, unless that leads further from the range."""
        # A rare step back gets it out of most dead ends.
        gap = self.gap_to(least, most) + (self._random.random() < _BACKWARD_CHANCE)
        # A mine on a number that touches no zero saves that click. On a zero, it breaks up an opening.
        likely = (self._inland if self.bbbv > most else self._zeros) & self._room
        index = self._random.choice(self._room_indexes)
        if (later := likely >> index) and self._random.getrandbits(2):
            index += (later & -later).bit_length() - 1
        self._move(index, least - gap, most + gap)

    def _move(self, target: int, least: int, most: int) -> None:
        self.passes += _STEP_PASSES
        if self._mines >> target & 1:
            return
        grid, which = self._grid, self._random.randrange(len(self._mine_indexes))
        lifted = self._mines ^ 1 << self._mine_indexes[which]
        between = grid.everything ^ grid.spread(lifted)
        mines, zeros = lifted | 1 << target, between & ~grid.spread(1 << target)
        inland = self._find_inland(mines, zeros)
        bbbv = self.bbbv + inland.bit_count() - self._inland.bit_count()
        # In two halves, so that no flood has to cross the board from one place to the other.
        bbbv += self._count_gained(self._zeros, between) + self._count_gained(between, zeros)
        if least <= bbbv <= most:
            self._mine_indexes[which] = target
            self._mines, self._zeros, self._inland, self.bbbv = mines, zeros, inland, bbbv

    def _find_inland(self, mines: Bits, zeros: Bits) -> Bits:
        """The numbers that touch no zero."""
        return self._grid.everything ^ (mines | self._grid.spread(zeros))

    def _count_gained(self, before: Bits, after: Bits) -> int:
        """How many more openings the second set of zeros has than the first."""
        if before == after:
            return 0
        near = self._grid.spread(before ^ after)
        return self._count_openings(after, near) - self._count_openings(before, near)

    def _count_openings(self, zeros: Bits, near: Bits) -> int:
        """How many openings have a zero in `near`. The last need not be followed to its end."""
        count, spread, left = 0, self._grid.spread, zeros & near
        while left:
            count += 1
            group, grown = 0, left & -left
            while grown != group and grown & left != left:
                group, grown = grown, spread(grown) & zeros
                self.passes += 1
            left &= ~grown
        return count
