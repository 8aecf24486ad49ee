"""JSMinesweeper's analysis links, which hold a position as runs of squares: `analysis=afacaaacWmsm`."""

import re
from itertools import groupby
from string import ascii_lowercase, ascii_uppercase, digits

from minewise.core.grid import Square, describe
from minewise.core.position import Position
from minewise.core.size import Size
from minewise.formats.contents import Contents, Likeness
from minewise.formats.errors import UnreadableFileError
from minewise.formats.pasted.captions import check_given_count
from minewise.formats.pasted.one_line import find_only
from minewise.formats.pasted.source import Pasted

_LINK = re.compile(r"(?<![^\s?&;\"'`])analysis=([0-9a-z]*+)", re.IGNORECASE)
_STATED_SIZE = re.compile(r"[?&;]board=([0-9]{1,9}x[0-9]{1,9})x", re.IGNORECASE)
_HEADER = re.compile("(?:[a-e][0-9a-zA-Z]){2}a[a-r][0-9a-zA-Z]{2}")
"""A width, a height and a mine count, none of them far past the limit."""
_ALPHABET = ascii_lowercase + ascii_uppercase + digits
_NUMERALS = {
    "0": "abcdefghij",
    "1": "klmnopq",
    "2": "rstuv",
    "3": "wxyzA",
    "4": "BCDE",
    "5": "FGH",
    "6": "IJK",
    "7": "L",
    "8": "M",
    "M": "NOPQ",
    "H": "RSTUVWXYZ0",
    "F": "12345678",
}
"""The digits in which the length of a run is written, for each kind of square."""
_KINDS = {numeral: kind for kind, numerals in _NUMERALS.items() for numeral in numerals}
_HEADER_LENGTH = 8
_LONGEST_NUMBER = 20


def recognise(pasted: Pasted) -> Likeness:
    match = _LINK.search(pasted.text)
    # Any address may have an `analysis`.
    is_known = match and (_HEADER.match(match[1]) or "jsminesweeper" in pasted.text.lower())
    return Likeness.SIGNED if is_known else Likeness.NONE


def read(pasted: Pasted) -> Contents:
    line, match = find_only(_LINK, pasted)
    code = match[1]
    if len(code) <= _HEADER_LENGTH:
        raise UnreadableFileError(f"Line {line} is cut short: it ends before the first square.")
    if not _HEADER.match(code):
        raise UnreadableFileError(f"Line {line} starts its analysis with no size. Letter case matters in it.")
    size = Size(*(_to_number(part, _ALPHABET) for part in (code[:2], code[2:4], code[4:_HEADER_LENGTH])))
    sides = f"{size.width}x{size.height}"
    # The link's own mine count may be lower than the board's, since mines that are settled can be left out.
    if (stated := _STATED_SIZE.search(pasted.lines[line - 1][1])) and stated[1].lower() != sides:
        raise UnreadableFileError(f"Line {line} gives the board as {stated[1]}, but its analysis is {sides}.")
    check_given_count(size.mines, pasted.mines)
    kinds = _expand(code[_HEADER_LENGTH:], size, line)
    squares = {(place % size.width, place // size.width): kind for place, kind in enumerate(kinds)}
    return Contents(position=_to_position(squares, size, line))


def _to_number(text: str, numerals: str) -> int:
    return sum(numerals.index(digit) * len(numerals) ** power for power, digit in enumerate(reversed(text)))


def _expand(runs: str, size: Size, line: int) -> str:
    """A kind for each square, in reading order."""
    if "9" in runs:
        raise UnreadableFileError(f"Line {line} has '9' among its squares, where it stands for nothing.")
    missing, parts = size.width * size.height, []
    for kind, group in groupby(runs, _KINDS.__getitem__):
        run, numerals = "".join(group), _NUMERALS[kind]
        length = len(run) if len(numerals) == 1 else _to_number(run[:_LONGEST_NUMBER], numerals)
        if not 0 < length <= missing:
            raise UnreadableFileError(
                f"Line {line} is mistyped: its squares do not make a {size.width}x{size.height} board."
            )
        missing -= length
        parts.append(kind * length)
    if missing:
        raise UnreadableFileError(
            f"Line {line} is cut short: it lacks {missing} of the squares of a "
            f"{size.width}x{size.height} board."
        )
    return "".join(parts)


def _to_position(squares: dict[Square, str], size: Size, line: int) -> Position:
    flags, known = (frozenset(at for at, kind in squares.items() if kind == wanted) for wanted in "FM")
    marked, numbers = flags | known, {}
    for (x, y), kind in squares.items():
        if kind.isdigit():
            # A number is stored less the marks beside it.
            beside = sum((x + dx, y + dy) in marked for dx in (-1, 0, 1) for dy in (-1, 0, 1))
            numbers[x, y] = int(kind) + beside
            if numbers[x, y] > 8:
                raise UnreadableFileError(
                    f"Line {line} is mistyped: {describe((x, y))} comes to more than 8."
                )
    return Position(size.grid, size.mines, numbers, flags, known)
