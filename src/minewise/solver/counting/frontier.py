"""What is left to decide in a position: the undecided squares, and what the numbers ask of them."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from minewise.core.grid import Bits, Grid, generate_indexes

Clue = tuple[int, list[int]]
"""How many more mines a number needs, and the bit indexes of the undecided squares around it."""


class Frontier(NamedTuple):
    grid: Grid
    undecided: Bits
    mines_left: int
    """The mines among the undecided squares. It means nothing where there is no mine total."""
    clues: Mapping[int, Clue]
    """Each number's clue, by the number's bit index."""

    @property
    def interior(self) -> Bits:
        """The undecided squares that touch no number."""
        return self.undecided & ~self.grid.spread(pack(self.clues))

    def without(self, safe: Bits, mines: Bits) -> "Frontier":
        """What is left once these squares are decided."""
        safe &= self.undecided
        mines &= self.undecided
        if not safe | mines:
            return self
        undecided = self.undecided ^ safe ^ mines
        around = read_surroundings(self.grid, pack(self.clues), undecided, mines)
        clues = {
            number: (self.clues[number][0] - touching, squares)
            for number, (touching, squares) in around.items()
            if squares
        }
        return Frontier(self.grid, undecided, self.mines_left - mines.bit_count(), clues)


def read_surroundings(grid: Grid, numbers: Bits, undecided: Bits, mines: Bits) -> dict[int, Clue]:
    """What surrounds each of the numbers: how many of `mines` it touches, and which undecided squares."""
    block, steps_by_pattern = _patterns(grid.stride)
    # With this margin, shifting by a square's index leaves its 3x3 block at the bottom.
    undecided <<= grid.stride + 1
    mines <<= grid.stride + 1
    clues = {}
    digits = bin(numbers)[:1:-1]
    index = -1
    # Plain loops, since a generator and a comprehension for each number would take half as long again.
    while (index := digits.find("1", index + 1)) >= 0:
        squares = []
        for step in steps_by_pattern[undecided >> index & block]:
            squares.append(index + step)
        clues[index] = ((mines >> index & block).bit_count(), squares)
    return clues


def pack(indexes: Iterable[int]) -> Bits:
    bits = 0
    for index in indexes:
        bits |= 1 << index
    return bits


def block_at_origin(stride: int) -> Bits:
    """The 3x3 block whose top left square is bit 0."""
    return 0b111 | 0b111 << stride | 0b111 << 2 * stride


@cache
def _patterns(stride: int) -> tuple[Bits, dict[Bits, tuple[int, ...]]]:
    """The 3x3 block, and for each subset of it the steps from its centre to those squares."""
    block = block_at_origin(stride)
    patterns: dict[Bits, tuple[int, ...]] = {0: ()}
    for index in generate_indexes(block):
        patterns |= {bits | 1 << index: (*steps, index - stride - 1) for bits, steps in patterns.items()}
    return block, patterns
