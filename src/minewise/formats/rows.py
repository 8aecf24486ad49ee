"""A board as plain rows of `*` (a mine) and `.` (safe)."""

import re

from minewise.core.grid import MAX_SIDE
from minewise.core.layout import Layout
from minewise.core.lines import Line, parse_row
from minewise.formats.contents import Contents, Likeness
from minewise.formats.errors import UnreadableFileError
from minewise.formats.text import check_stated_size, peek_lines, read_lines, without_separators

_WORD = re.compile(r"[^\W\d_]{3}")


def recognise(data: bytes) -> Likeness:
    # A lone star is likelier to be what is left of an RMV file than a board.
    has_row = len(data) > 1 and any(is_row(line) for _, line in peek_lines(data))
    return Likeness.POSSIBLE if has_row else Likeness.NONE


def is_row(line: str) -> bool:
    """Whether a line is meant as a row, even a mistyped one, and not as a title."""
    squares = without_separators(_undo_autocorrect(line))
    return 2 * (squares.count("*") + squares.count(".")) >= len(squares) and not _WORD.search(line)


def read(data: bytes) -> Contents:
    title: list[Line] = []
    rows: list[str] = []
    first_line = 0
    for number, line in read_lines(data):
        if not rows and not is_row(line):
            title.append((number, line))
        elif _WORD.search(line):
            raise UnreadableFileError(
                f"Line {number} is text below the rows, but a file holds one board alone."
            )
        else:
            first_line = first_line or number
            rows.append(parse_row(_undo_autocorrect(line), number, "*.", "'*' or '.'"))
            _check_shape(rows, number, first_line)
    if not rows:
        raise UnreadableFileError("No line is a row of * and . squares.")
    if title:
        _check_is_title(title[-1], len(rows[0]))
    layout = Layout.from_rows(rows)
    check_stated_size(title, layout)
    return Contents(layout)


def _undo_autocorrect(line: str) -> str:
    return line.replace("\N{HORIZONTAL ELLIPSIS}", "...")


def _check_shape(rows: list[str], line: int, first_line: int) -> None:
    width, expected = len(rows[-1]), len(rows[0])
    if width > MAX_SIDE or len(rows) > MAX_SIDE:
        raise UnreadableFileError(f"Line {line} takes the board past {MAX_SIDE} squares a side.")
    if width != expected:
        fault = "short" if width < expected else "long"
        raise UnreadableFileError(
            f"Line {line} is too {fault}: its width is {width}, and that of line {first_line} is {expected}."
        )


def _check_is_title(line: Line, width: int) -> None:
    """Dropping a badly mistyped top row as a title would give another board without a word."""
    number, text = line
    squares = without_separators(text)
    if len(squares) == width and ("*" in squares or "." in squares[:-1]) and not _WORD.search(text):
        raise UnreadableFileError(f"Line {number} is as wide as a row, but has squares other than * and .")
