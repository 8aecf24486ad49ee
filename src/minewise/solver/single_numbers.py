"""Reads a position into bit sets, and settles all that single numbers decide, for the whole board at once."""

from typing import NamedTuple

from minewise.core.grid import Bits
from minewise.core.position import Position
from minewise.core.ring import RingedGrid, surround
from minewise.solver.budget import Budget
from minewise.solver.counting.frontier import Frontier, read_surroundings
from minewise.solver.errors import impossible_number

Planes = tuple[Bits, Bits, Bits, Bits]
"""A small count for every square, as its binary digits: the ones, twos, fours and eights."""

_NOT_OPEN = 16
*_DIGIT_TABLES, _EIGHTS_TABLE = [
    bytes(b"01"[value >> place & 1] for value in range(256)) for place in (0, 1, 2, 4, 3)
]
_SQUARES_A_STEP = 128


class Settled(NamedTuple):
    safe: Bits
    """Covered squares that are known or proved to be safe."""
    mines: Bits
    frontier: Frontier


def read_frontier(position: Position, budget: Budget, *, singles: bool = True) -> Settled:
    """What is settled and what is left. Raises `ImpossiblePositionError` for a number that then fails.

    A hidden square counts as covered. With a cut, the sets are those of the frontier's own, ringed grid.
    """
    position = surround(position)
    grid = position.grid
    stride = grid.stride
    rows = list(map(bytearray.copy, [bytearray([_NOT_OPEN]) * stride] * grid.height))
    for (x, y), number in position.numbers.items():
        rows[y][x] = number
    numbers = b"".join(rows)
    if isinstance(grid, RingedGrid):
        unseen = bytes([_NOT_OPEN])
        numbers = (unseen * grid.origin + numbers).ljust(grid.length, unseen)
    highest_first = numbers[::-1]
    ones, twos, fours, not_open = [int(highest_first.translate(table), 2) for table in _DIGIT_TABLES]
    eights = int(highest_first.translate(_EIGHTS_TABLE), 2) if 8 in numbers else 0
    planes = (ones, twos, fours, eights)
    covered = grid.everything & not_open
    opened = grid.everything ^ covered
    mines = grid.bits(position.known_mines) if position.known_mines else 0
    undecided = covered & ~(mines | grid.bits(position.known_safe) if position.known_safe else mines)

    unmet = opened & _differing(planes, stride, mines) if mines else ones | twos | fours | eights
    while True:
        budget.spend(1 + len(numbers) // _SQUARES_A_STEP)
        if not singles:
            break
        full = unmet ^ unmet & _differing(planes, stride, mines | undecided)
        found = grid.spread(full) & undecided if full else 0
        decided = found | grid.spread(opened ^ unmet) & undecided
        if not decided:
            break
        undecided ^= decided
        if found:
            mines |= found
            unmet = opened & _differing(planes, stride, mines)

    clues = read_surroundings(grid, unmet | opened & grid.spread(undecided), undecided, mines)
    for index, (touching, squares) in clues.items():
        need = numbers[index] - touching
        if not 0 <= need <= len(squares):
            if singles:
                # A number that is wrong on its face is a better one to name than those that it misled.
                read_frontier(position, budget, singles=False)
            reason = (
                "must touch more mines than it shows" if need < 0 else "has too little room for its mines"
            )
            raise impossible_number(grid.square(index), reason)
        clues[index] = (need, squares)
    mines_left = 0 if position.mine_count is None else position.mine_count - mines.bit_count()
    frontier = Frontier(grid, undecided, mines_left, clues)
    return Settled(covered ^ undecided ^ mines, mines, frontier)


def count_blocks(stride: int, bits: Bits) -> Planes:
    """How many of the squares lie in the 3x3 block around each square."""
    # Three full adders, written out because every solve comes through here several times.
    left, right = bits << 1, bits >> 1
    either = left ^ right
    low, high = either ^ bits, left & right | either & bits
    above, below = low << stride, low >> stride
    either = above ^ below
    ones, carry = either ^ low, above & below | either & low
    above, below = high << stride, high >> stride
    either = above ^ below
    twos, fours = either ^ high, above & below | either & high
    overflow = carry & twos
    return ones, carry ^ twos, fours ^ overflow, fours & overflow


def _differing(numbers: Planes, stride: int, bits: Bits) -> Bits:
    """Where the number is not how many of `bits` lie around it."""
    ones, twos, fours, eights = count_blocks(stride, bits)
    return numbers[0] ^ ones | numbers[1] ^ twos | numbers[2] ^ fours | numbers[3] ^ eights
