"""A board's size and lists of squares, which several binary formats hold alike."""

from collections.abc import Iterable

from minewise.core.grid import MAX_SIDE, Grid, Square
from minewise.core.layout import Layout
from minewise.formats.parsing.cursor import Cursor, damage


def check_size(width: int, height: int, mines: int, offset: int) -> Grid:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise damage(offset, f"the board is {width}x{height}, but a side is 1 to {MAX_SIDE}")
    if mines > width * height:
        raise damage(offset, f"{mines} mines do not fit on a {width}x{height} board")
    return Grid(width, height)


def read_squares(
    cursor: Cursor, grid: Grid, count: int, noun: str, *, origin: int = 0, rows_first: bool = False
) -> list[Square]:
    """A list of distinct squares, two bytes each, whose rows and columns count from `origin`."""
    start = cursor.offset
    data = cursor.take(2 * count, f"the list of {noun}s")
    pairs: Iterable[Square] = zip(data[rows_first::2], data[not rows_first :: 2], strict=True)
    squares: dict[Square, None] = {}
    for index, (x, y) in enumerate(pairs):
        square = (x - origin, y - origin)
        if square not in grid:
            raise damage(start + 2 * index, f"{noun} {index + 1} is off the {grid.width}x{grid.height} board")
        if square in squares:
            raise damage(start + 2 * index, f"{noun} {index + 1} repeats an earlier one")
        squares[square] = None
    return list(squares)


def read_board(cursor: Cursor, *, origin: int = 0) -> Layout:
    """Width, height, mine count and the mines: all of an MBF file, and part of several others."""
    start = cursor.offset
    width, height = cursor.take(2, "the board's size")
    mines = cursor.number(2, "the board's size")
    grid = check_size(width, height, mines, start)
    return Layout(grid, grid.bits(read_squares(cursor, grid, mines, "mine", origin=origin)))


def to_layout(grid: Grid, bits: str) -> Layout:
    """The layout from a digit a square in reading order, 1 for a mine. Any beyond the board are padding."""
    places = (place for place, bit in enumerate(bits[: grid.width * grid.height]) if bit == "1")
    return Layout(grid, grid.bits((place % grid.width, place // grid.width) for place in places))
