"""The single and pair rules for a whole board at once, for self-play, where the layout is at hand.

A number needs no more mines exactly when no hidden mine touches it, and needs all its squares exactly when
no hidden safe square does. So a few shifts tell what a player could deduce, with no counting. These rules
prove the same squares as those in `deductions`, which see only the numbers.
"""

from functools import cache

from minewise.core.grid import Bits, Grid, generate_indexes
from minewise.core.layout import Layout
from minewise.solver.counting.frontier import block_at_origin

_OFFSETS = [(dx, dy) for dy in range(3) for dx in range(-2, 3) if (dy, dx) > (0, 0)]


def prove_by_singles(stride: int, numbers: Bits, hidden: Bits) -> Bits:
    """The squares around those of `numbers` that touch nothing of `hidden`. Some may be off the board.

    Given the hidden mines, every hidden square among them is proved safe. Given the hidden safe squares,
    every one is proved a mine.
    """
    near = hidden | hidden << 1 | hidden >> 1
    near |= near << stride | near >> stride
    near = (numbers | near) ^ near
    near |= near << 1 | near >> 1
    return near | near << stride | near >> stride


def follow_singles(
    stride: int, opened: Bits, safe: Bits, mines: Bits, squares: Bits
) -> tuple[Bits, Bits, Bits]:
    """Open the safe ones of `squares`, and follow the single numbers. Gives the three sets after.

    This is the dealer's innermost loop, so both uses of `prove_by_singles` are written out in it.
    """
    cleared = squares & safe
    beside_mines = 0
    while True:
        opened |= cleared
        safe ^= cleared
        near = safe | safe << 1 | safe >> 1
        near = opened ^ opened & (near | near << stride | near >> stride)
        near |= near << 1 | near >> 1
        found = (near | near << stride | near >> stride) & mines
        if found or not beside_mines:
            mines ^= found
            near = mines | mines << 1 | mines >> 1
            beside_mines = near | near << stride | near >> stride
        near = opened ^ opened & beside_mines
        near |= near << 1 | near >> 1
        if not (cleared := (near | near << stride | near >> stride) & safe):
            return opened, safe, mines


def prove_by_pairs(stride: int, opened: Bits, safe: Bits, mines: Bits) -> Bits:
    """The hidden squares that some two numbers decide.

    Two numbers decide the squares that they do not share when those of one are all mines and those of the
    other all safe: only then is the difference between their needs as large as it can be.
    """
    no_safe_x, no_safe_y = _clear_sides(stride, opened, safe)
    no_mine_x, no_mine_y = _clear_sides(stride, opened, mines)
    proved = 0
    for dx, dy, distance, unshared in _pair_shapes(stride):
        first_full = no_safe_x[dx] & no_safe_y[dy] & (no_mine_x[-dx] & no_mine_y[-dy]) >> distance
        first_empty = no_mine_x[dx] & no_mine_y[dy] & (no_safe_x[-dx] & no_safe_y[-dy]) >> distance
        # Where both hold, the two numbers have the same hidden squares and decide nothing.
        if first_full != first_empty:
            deciding = first_full ^ first_empty
            for step in unshared:
                proved |= deciding << step
    return proved >> stride + 1 & (safe | mines)


def prove_simply(layout: Layout, opened: Bits, wanted: Bits = -1, *, with_pairs: bool = True) -> Bits:
    """The covered squares that singles and pairs prove as things stand. It stops once it has `wanted`."""
    covered, proved = layout.grid.everything & ~opened, 0
    while wanted & ~proved:
        if not (found := prove_next(layout, opened, covered ^ proved, with_pairs=with_pairs)):
            break
        proved |= found
    return proved


def prove_next(layout: Layout, opened: Bits, undecided: Bits, *, with_pairs: bool = True) -> Bits:
    """The undecided squares that single numbers prove or, if there are none, that pairs do."""
    stride, safe, mines = layout.grid.stride, layout.safe_bits & undecided, layout.mine_bits & undecided
    found = prove_by_singles(stride, opened, safe) & mines
    found |= prove_by_singles(stride, opened, mines ^ found) & safe
    return found or (prove_by_pairs(stride, opened, safe, mines) if with_pairs else 0)


def has_sealed_pair(grid: Grid, mines: Bits) -> bool:
    """Whether a mine and a safe square side by side could swap without changing any other number.

    No logic can tell such squares apart, so the board needs a guess from any start.
    """
    stride = grid.stride
    safe = grid.everything ^ mines
    for along, across in ((1, stride), (stride, 1)):
        in_line = safe | safe << across | safe >> across
        mixed = mines & safe >> along | safe & mines >> along
        witnessed = in_line << along | in_line >> 2 * along
        if mixed & witnessed != mixed:
            return True
    return False


def _clear_sides(stride: int, opened: Bits, hidden: Bits) -> tuple[list[Bits], list[Bits]]:
    """The numbers that have nothing of `hidden` in the columns, and in the rows, that a partner misses.

    Each list is indexed by the partner's offset, from -2 to 2.
    """
    sides = []
    for along, across in ((1, stride), (stride, 1)):
        line = hidden | hidden << across | hidden >> across
        middle = opened ^ opened & line
        before = opened ^ opened & line << along
        after = opened ^ opened & line >> along
        sides.append([opened, before, before & middle, after & middle, after])
    return sides[0], sides[1]


@cache
def _pair_shapes(stride: int) -> list[tuple[int, int, int, list[int]]]:
    """The shape of each offset between two numbers: its distance in bits, and the squares not shared."""
    block = block_at_origin(stride)
    return [
        (dx, dy, dy * stride + dx, list(generate_indexes(block ^ block << dy * stride + dx)))
        for dx, dy in _OFFSETS
    ]
