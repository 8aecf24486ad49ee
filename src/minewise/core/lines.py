"""Lines and rows of text as people save and paste them. Whatever could mean two things is refused."""

import re
from collections.abc import Iterator

from minewise.core.errors import InvalidBoardError

Line = tuple[int, str]
"""A line's number, from 1, and its text."""

_LINE_END = re.compile(r"\r\n|[\r\n]")
_INVISIBLE = re.compile("[\ufeff\u200b\x1a\"']+")
"""Byte-order marks, zero-width spaces, the end-of-file mark of DOS, and a spreadsheet's quotes."""
_PADDING = " \t\N{NO-BREAK SPACE},;|"
_SEPARATOR = re.compile(r"\s*+[,;|]\s*|\s+")


def clean_line(line: str) -> str:
    return _INVISIBLE.sub("", line).strip().strip(_PADDING).strip()


def generate_lines(text: str) -> Iterator[Line]:
    """Yield the lines that are not blank, without their padding."""
    # `str.splitlines` would not number them as an editor does.
    for number, line in enumerate(_LINE_END.split(text), 1):
        if line and (content := clean_line(line)):
            yield number, content


def parse_row(content: str, line: int, symbols: str, legend: str) -> str:
    """A row of `symbols` without its separators. `legend` lists them for the message of an error."""
    cells = _SEPARATOR.split(content)
    row = "".join(cells)
    if stray := row.strip(symbols):
        raise InvalidBoardError(f"Line {line} has {stray[0]!r}, but a square is {legend}.")
    if len(cells) > 1 and any(len(cell) != 1 for cell in cells):
        raise InvalidBoardError(f"Line {line} has separators, but not exactly one square between each two.")
    return row


def check_width(row: str, line: int, width: int) -> None:
    if len(row) != width:
        fault = "short" if len(row) < width else "long"
        raise InvalidBoardError(
            f"Line {line} is too {fault}: its width is {len(row)}, and the header gives {width}."
        )
