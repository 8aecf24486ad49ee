"""`.mine`, the position format of JSMinesweeper. `core` parses it, since `Position.parse` takes it too."""

from itertools import pairwise

from minewise.core.grid import Square
from minewise.core.layout import Layout
from minewise.core.position import Position
from minewise.core.sight import position_of
from minewise.core.size import is_size
from minewise.formats import rows
from minewise.formats.contents import Contents, Likeness
from minewise.formats.text import decode_text, peek_lines


def recognise(data: bytes) -> Likeness:
    for (_, line), (_, following) in pairwise([*peek_lines(data), (0, "H")]):
        if is_size(line):
            return Likeness.NONE if rows.is_row(following) else Likeness.SIGNED
    return Likeness.NONE


def read(data: bytes) -> Contents:
    position = Position.parse(decode_text(data))
    return Contents(_layout_shown(position), position)


def _layout_shown(position: Position) -> Layout | None:
    """Flags may be wrong, so they make a layout only if it has the right count and fits every number."""
    mines = position.flags | position.known_mines
    if len(mines) != position.mine_count:
        return None
    for (x, y), number in position.numbers.items():
        if sum((x + dx, y + dy) in mines for dx in (-1, 0, 1) for dy in (-1, 0, 1)) != number:
            return None
    return Layout(position.grid, position.grid.bits(mines))


def write(contents: Contents) -> bytes:
    """A board is written with every square covered, and a replay as it ends."""
    position, layout = _position_in(contents), contents.layout
    flags, mines = position.flags - position.known_mines, position.known_mines
    if layout is not None:
        mines = layout.mines
        flags = position.flags & mines
    symbols: dict[Square, str] = dict.fromkeys(mines, "?") | dict.fromkeys(flags, "F")
    symbols |= {square: str(number) for square, number in position.numbers.items()}
    width, height = position.grid.width, position.grid.height
    lines = ("".join(symbols.get((x, y), "H") for x in range(width)) for y in range(height))
    return "\n".join([f"{width}x{height}x{position.mine_count}", *lines, ""]).encode("ascii")


def _position_in(contents: Contents) -> Position:
    if contents.position is not None:
        return contents.position
    if contents.replay is not None:
        return position_of(contents.replay.final_state())
    size = contents.size
    return Position(size.grid, size.mines, {})
