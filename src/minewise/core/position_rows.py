"""A position as rows of symbols, the form in which the page, the API and links hold one."""

from collections.abc import Iterable, Sequence

from minewise.core.errors import InvalidBoardError
from minewise.core.grid import Grid, Square, describe
from minewise.core.position import Position
from minewise.core.sides import Side

COVERED, FLAG, QUESTION, MINE, EXPLODED, WRONG_FLAG, HOLE = SYMBOLS = "HFQ*XW_"
KNOWN_MINE, KNOWN_SAFE = "MS"
"""Covered, unmarked squares that sonar has shown."""
HIDDEN = "?"


def parse_position(rows: Sequence[str], mines: int | None, cut: Iterable[Side] = ()) -> Position:
    """The position that such rows show. Raises `InvalidBoardError`."""
    if not rows or len(set(map(len, rows))) != 1:
        raise InvalidBoardError("A position needs one or more rows, all of one length.")
    whole = Grid(len(rows[0]), len(rows))
    cut = frozenset(cut)
    symbols = {(x, y): rows[y][x] for x, y in whole.squares(whole.everything)}

    def showing(wanted: str) -> frozenset[Square]:
        return frozenset(square for square, symbol in symbols.items() if symbol in wanted)

    if strays := symbols.keys() - showing("012345678HFQXMS_?"):
        raise InvalidBoardError(
            f"{symbols[min(strays)]!r} at {describe(min(strays))} is not a square of a position."
        )
    grid = Grid(whole.width, whole.height, showing(HOLE))
    squares = grid.everything.bit_count()
    if mines is not None and not cut and not 0 <= mines <= squares:
        raise InvalidBoardError(f"Mines must be a whole number from 0 to {squares}.")
    numbers = {square: int(symbols[square]) for square in sorted(showing("012345678"))}
    marks = (showing(FLAG), showing(EXPLODED + KNOWN_MINE), showing(KNOWN_SAFE))
    return Position(grid, mines, numbers, *marks, cut, showing(HIDDEN))


def position_rows(position: Position) -> list[str]:
    """The reverse of `parse_position`."""
    grid = position.grid
    symbols = {square: str(number) for square, number in position.numbers.items()}
    sets = (position.flags, position.known_mines, position.known_safe, grid.holes, position.hidden)
    for squares, symbol in zip(sets, (FLAG, KNOWN_MINE, KNOWN_SAFE, HOLE, HIDDEN), strict=True):
        symbols |= dict.fromkeys(squares, symbol)
    return ["".join(symbols.get((x, y), COVERED) for x in range(grid.width)) for y in range(grid.height)]
