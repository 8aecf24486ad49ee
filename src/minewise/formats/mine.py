"""Reads a file for whatever needs a position and can use nothing else."""

from minewise.core.position import Position
from minewise.formats.reading import read_contents, wrong_kind


def read_mine(data: bytes) -> Position:
    """Raises `UnreadableFileError`, naming the line at fault, or what the file is if not a position."""
    contents = read_contents(data, "position.mine")
    if contents.position is None:
        raise wrong_kind(contents, "a position in .mine text")
    return contents.position
