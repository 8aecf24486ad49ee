"""MBF, the board format of Minesweeper X, which Arbiter calls ABF."""

from minewise.core.layout import Layout
from minewise.formats.contents import Contents, Likeness
from minewise.formats.errors import UnwritableFileError
from minewise.formats.parsing.binary_board import read_board
from minewise.formats.parsing.cursor import Cursor

_HEADER_SIZE = 4
_SURPLUS_OF_A_REPLAY = 14
"""The fewest bytes that follow the MBF board with which the oldest MVF starts."""


def recognise(data: bytes) -> Likeness:
    if len(data) < _HEADER_SIZE:
        return Likeness.NONE
    width, height, mines = data[0], data[1], int.from_bytes(data[2:4])
    size = _HEADER_SIZE + 2 * mines
    listed = data[_HEADER_SIZE:size]
    fits = max(listed[::2], default=0) < width and max(listed[1::2], default=0) < height
    is_near = fits and mines <= width * height and len(data) < size + _SURPLUS_OF_A_REPLAY
    return Likeness.POSSIBLE if is_near or len(data) == size else Likeness.NONE


def read_layout(data: bytes) -> Layout:
    cursor = Cursor(data)
    layout = read_board(cursor)
    cursor.expect_end("the last mine")
    return layout


def read(data: bytes) -> Contents:
    return Contents(read_layout(data))


def caveats(contents: Contents) -> list[str]:
    return [] if contents.kind == "board" else [f"It holds only the mines of the {contents.kind}."]


def write(contents: Contents) -> bytes:
    layout = contents.layout
    if layout is None:
        raise UnwritableFileError("It needs every mine, and this position does not show them all.")
    mines = sorted(layout.mines)
    header = bytes([layout.grid.width, layout.grid.height]) + len(mines).to_bytes(2)
    return header + b"".join(map(bytes, mines))
