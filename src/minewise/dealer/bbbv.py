"""Ordinary boards whose 3BV is in a chosen range, and the 3BV that a size usually has."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from minewise.core.errors import InvalidBoardError
from minewise.core.figures import Units
from minewise.core.grid import Bits, Grid, Square
from minewise.core.layout import Layout
from minewise.core.size import Size
from minewise.dealer.bbbv_walk import Walk
from minewise.dealer.no_guess import NoBoardError
from minewise.dealer.ordinary import room_for_mines, scatter
from minewise.text.numbers import counted

DRAWS = 1000
"""How many boards are drawn in the hope of one that is in the range, before any mine is moved."""

_STALLED_STEPS = 10_000
_STIRS_A_MINE = 10

# Work is counted in bits passed over. A pass costs the board's length, and this much however small that is.
_PASS_BITS = 1500
_APPROACH_WORK = 2_500_000_000
_STIR_WORK = 300_000_000

_SURVEY_SQUARES = 1_000_000
_SURVEY_BOARDS = (20, 2000)

_RANGE = re.compile(r"\s*([0-9]{1,9})\s*(?:[-\N{EN DASH}]\s*([0-9]{1,9})\s*)?")


@dataclass(frozen=True)
class Survey:
    """The 3BV of a sample of ordinary boards of one size, opened in the middle."""

    usual: tuple[int, int]
    """The range that holds nine boards in ten."""
    counts: dict[int, int]
    """How many of the boards had each 3BV."""


@lru_cache(64)
def survey(size: Size) -> Survey:
    """The same size always gives the same answer."""
    grid, random, (fewest, most) = size.grid, Random(0), _SURVEY_BOARDS
    room = room_for_mines(grid, size.mines, grid.middle)
    boards = max(fewest, min(most, _SURVEY_SQUARES // grid.length))
    found = sorted(Units(Layout(grid, scatter(room, size.mines, random))).total for _ in range(boards))
    return Survey((found[boards // 20], found[-1 - boards // 20]), dict(Counter(found)))


def parse_bbbv(text: str) -> tuple[int, int]:
    """Read `100-110`, or one number for a range of one."""
    if not (match := _RANGE.fullmatch(text)):
        raise InvalidBoardError(f"{text!r} is not a range of 3BV: use a number, or two such as 100-110.")
    return int(match[1]), int(match[2] or match[1])


def check_bbbv(size: Size, least: int, most: int) -> None:
    """Raises `InvalidBoardError` for a range that is empty, or plainly beyond every board of the size."""
    if least < 1:
        raise InvalidBoardError(f"A range of 3BV starts at 1 or more, not at {least}.")
    if most < least:
        raise InvalidBoardError(f"A range of 3BV gives its lower end first, not {least} and then {most}.")
    if least > (safe := size.width * size.height - size.mines):
        raise InvalidBoardError(
            f"This board has {counted(safe, 'safe square')}, so its 3BV cannot be more than {safe}."
        )


def deal_by_bbbv(
    size: Size, start: Square, least: int, most: int, random: Random, *, opening: bool = True
) -> Layout:
    """A layout with a 3BV from `least` to `most`, whose start is kept clear as `deal_ordinary` keeps it.

    If one of `DRAWS` ordinary boards is in the range it is taken, so every such layout is equally likely.
    Otherwise mines are moved until the 3BV fits, and then stirred, which is only roughly uniform.
    Raises `NoBoardError` if the range is not reached, which does not prove that it cannot be.
    """
    check_bbbv(size, least, most)
    grid = size.grid
    room = room_for_mines(grid, size.mines, start, opening=opening)
    for _ in range(DRAWS):
        mines = scatter(room, size.mines, random)
        if _is_within(grid, mines, least, most):
            return Layout(grid, mines)

    walk, pass_work = Walk(Layout(grid, mines), room, random), grid.length + _PASS_BITS
    # With no mine, or no free square, there is nothing to move.
    nearest = walk.bbbv if mines in (0, room) else _approach(walk, least, most, _APPROACH_WORK // pass_work)
    if not least <= nearest <= most:
        wanted = f"{least}" if least == most else f"{least} to {most}"
        raise NoBoardError(
            f"No board with a 3BV of {wanted} was found for this size and start. The nearest had {nearest}."
        )
    last_pass = walk.passes + _STIR_WORK // pass_work
    for _ in range(_STIRS_A_MINE * size.mines):
        if walk.passes > last_pass:
            break
        walk.stir(least, most)
    return walk.layout


def _approach(walk: Walk, least: int, most: int, passes: int) -> int:
    """Walk into the range, or until that seems hopeless. Returns the nearest 3BV that was reached."""
    nearest, gap, stalled = walk.bbbv, walk.gap_to(least, most), 0
    while gap and stalled < _STALLED_STEPS and walk.passes < passes:
        walk.approach(least, most)
        stalled += 1
        if walk.gap_to(least, most) < gap:
            nearest, gap, stalled = walk.bbbv, walk.gap_to(least, most), 0
    return nearest


def _is_within(grid: Grid, mines: Bits, least: int, most: int) -> bool:
    """Whether the 3BV is in the range. Counting openings is slow, so bounds on their number come first."""
    zeros, stride = grid.everything ^ grid.spread(mines), grid.stride
    inland = (grid.everything ^ (mines | grid.spread(zeros))).bit_count()
    # An opening's first zero, in reading order, has no zero before it or above it.
    firsts = zeros & ~(zeros << 1 | (zeros | zeros << 1 | zeros >> 1) << stride)
    if inland > most or inland + firsts.bit_count() < least:
        return False
    return least <= Units(Layout(grid, mines)).total <= most
