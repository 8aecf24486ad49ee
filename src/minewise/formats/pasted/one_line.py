"""Finds an ID or a link among the words that came with it."""

import re

from minewise.core.grid import Grid
from minewise.formats.errors import SecondBoardError, UnreadableFileError
from minewise.formats.pasted.captions import read_captions
from minewise.formats.pasted.source import Pasted


def find_only(pattern: re.Pattern[str], pasted: Pasted) -> tuple[int, re.Match[str]]:
    """The match and its line. Raises `UnreadableFileError` if the text holds another board too."""
    text = pasted.text
    matches = pattern.finditer(text)
    first = next(matches, None)
    if first is None:
        raise UnreadableFileError("No line has one.")
    line = text.count("\n", 0, first.start()) + 1
    for other in matches:
        # A Markdown link may show its own address.
        if other.groups() != first.groups():
            second = text.count("\n", 0, other.start()) + 1
            raise SecondBoardError(second)
    read_captions(other for other in pasted.lines if other[0] != line and not pattern.search(other[1]))
    return line, first


def check_length(digits: str, line: int, grid: Grid, squares_a_digit: int, unit: str) -> None:
    """Refuse digits that are not as many as the grid takes. `unit` is what to call them."""
    if len(digits) != (needed := -(-grid.width * grid.height // squares_a_digit)):
        fault = "cut short" if len(digits) < needed else "too long"
        raise UnreadableFileError(
            f"Line {line} is {fault}: a {grid.width}x{grid.height} board takes {needed} {unit}, "
            f"and it has {len(digits)}."
        )
