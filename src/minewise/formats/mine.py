"""`.mine`, the position format of JSMinesweeper."""

from minewise.core.position import Position
from minewise.formats.text import decode_text


def read_mine(data: bytes) -> Position:
    """Raises a `MinewiseError` that names the line or byte at fault."""
    return Position.parse(decode_text(data))
