"""Links to PTTACGfans' ZiNi calculator, whose values LlamaSweeper uses too: `b=43&m=g08`."""

import re
from contextlib import suppress

from minewise.core.errors import MinewiseError
from minewise.core.grid import Grid
from minewise.formats.contents import Contents, Likeness
from minewise.formats.errors import UnreadableFileError
from minewise.formats.parsing.binary_board import to_layout
from minewise.formats.pasted.one_line import check_length, find_only
from minewise.formats.pasted.source import Pasted

_AND = "&(?:amp;)?"
_VALUE = r"[^\s&#\"'`<>()\[\]]*+"
_LINK = re.compile(
    rf"(?<![^\s?&;\"'`])(?:m=({_VALUE}){_AND})?b=([0-9]{{1,6}})(?![0-9])(?:{_AND}m=({_VALUE})|({_AND}m?(?!\w)))?",
    re.IGNORECASE,
)
_LEVELS = {"1": (9, 9), "2": (16, 16), "3": (30, 16)}
_NOT_A_DIGIT = re.compile("[^0-9a-v]")
_SQUARES_A_DIGIT = 5


def recognise(pasted: Pasted) -> Likeness:
    match = _LINK.search(pasted.text)
    if match is None:
        return Likeness.NONE
    # Any address may have a `b`.
    is_known = re.search(r"zini-calculator|board-editor|^\s*b=", pasted.text, re.IGNORECASE)
    if not is_known and "://" in pasted.text and not _has_whole_board(match):
        return Likeness.NONE
    return Likeness.SIGNED if match[1] or match[3] else Likeness.LIKELY if is_known else Likeness.NONE


def read(pasted: Pasted) -> Contents:
    line, match = find_only(_LINK, pasted)
    has_mines = match.group(1, 3, 4) != (None, None, None)
    digits = (match[1] or match[3] or "").lower().rstrip(".,;:!?")
    grid = _read_size(match[2], line)
    if not has_mines:
        return Contents(to_layout(grid, "")).read_as("The link gives no mines, so it may be cut short")
    if stray := _NOT_A_DIGIT.search(digits):
        raise UnreadableFileError(f"Line {line} has {stray[0]!r} in m, whose digits are 0 to 9 and a to v.")
    check_length(digits, line, grid, _SQUARES_A_DIGIT, "digits in m")
    return Contents(to_layout(grid, "".join(f"{int(digit, 32):05b}" for digit in digits)))


def _has_whole_board(match: re.Match[str]) -> bool:
    with suppress(MinewiseError):
        grid = _read_size(match[2], 0)
        return len(match[1] or match[3] or "") >= grid.width * grid.height // _SQUARES_A_DIGIT
    return False


def _read_size(code: str, line: int) -> Grid:
    if code in _LEVELS:
        return Grid(*_LEVELS[code])
    # Cut in half, 5100 would be 51 by 0.
    cut = 1 if len(code) == 4 and code.endswith("100") else len(code) // 2
    if not cut:
        raise UnreadableFileError(f"Line {line} has b={code}, which is no size.")
    return Grid(int(code[:cut]), int(code[cut:]))
