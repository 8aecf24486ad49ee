"""Tells the words around a grid from a row that is mistyped or annotated."""

import re
from collections.abc import Sequence

from minewise.core.lines import Line, clean_line
from minewise.formats.errors import UnreadableFileError
from minewise.formats.pasted import signs
from minewise.formats.pasted.captions import (
    could_be_row,
    is_fence,
    is_mostly_signs,
    list_foreign_letters,
    parse_worded,
)
from minewise.formats.pasted.row_spacing import count_signs

_HEADER_START = re.compile(r"[0-9]++x[0-9]++x")


def is_frame(line: str) -> bool:
    is_title = line.rstrip().endswith(":") and "|" not in line
    return bool(clean_line(line)) and not any(map(str.isalnum, line)) and not is_title


def check_words(lines: Sequence[Line], places: list[int]) -> None:
    """Refuse a mistyped or annotated row. Dropping it as a title would silently give another board."""
    width = count_signs(lines[places[0]][1])
    used = signs.DIGITS.union(*(lines[place][1].lower() for place in places))
    inside = set(places)
    for place, (number, text) in enumerate(lines):
        if place in inside or could_be_row(text) or not clean_line(text) or is_frame(text) or is_fence(text):
            continue
        if places[0] < place < places[-1]:
            raise UnreadableFileError(f"Line {number} is text between rows. Give one board at a time.")
        if parse_worded((number, text)):
            continue
        if _HEADER_START.match(text):
            raise UnreadableFileError(f"Line {number} starts like a size, but is not WIDTHxHEIGHTxMINES.")
        squares, foreign = "".join(clean_line(text).lower().split()), list_foreign_letters(text)
        ends = (squares[:width], squares[-width:]) if places[0] - 1 <= place <= places[-1] + 1 else ()
        is_annotated = len(squares) > width > 2 and any(set(end) <= used for end in ends)
        if is_annotated or (ends and is_mostly_signs(text, 0.7)):
            raise UnreadableFileError(f"Line {number} has words beside what could be a row.")
        # People name the squares that they ask about a, b, c.
        are_names = "".join(foreign).isascii() and (len(foreign) < 3 or foreign == sorted(foreign))
        if foreign and count_signs(text) == width and (are_names or is_mostly_signs(text)):
            raise UnreadableFileError(
                f"Line {number} is as wide as a row, but {foreign[0]!r} is not a sign for a square."
            )
