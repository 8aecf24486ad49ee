"""Decides whether a grid of signs is a layout or a position."""

from contextlib import suppress

from minewise.formats.contents import Contents
from minewise.formats.errors import UnreadableFileError
from minewise.formats.pasted import signs
from minewise.formats.pasted.as_layout import read_layout
from minewise.formats.pasted.as_position import read_position
from minewise.formats.pasted.sign_grid import SignGrid
from minewise.formats.pasted.source import Pasted


def read_signs(typed: SignGrid, pasted: Pasted) -> Contents:
    """The layout or position. A solved board with x for mines or dots for zeros is a position if wanted."""
    can_cover = typed.signs & (signs.COVERED | signs.COVERED_OR_EMPTY)
    if pasted.wants_position and can_cover and typed.signs & signs.NUMBERS:
        with suppress(UnreadableFileError):
            return read_position(typed, pasted)
    return read_layout(typed, pasted.mines) or read_position(typed, pasted)
