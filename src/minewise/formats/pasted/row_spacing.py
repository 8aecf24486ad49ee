"""Cuts lines into squares. A space may be a square, part two squares, or be a margin."""

import re
from collections.abc import Iterator, Sequence
from math import gcd

from minewise.core.grid import MAX_SIDE
from minewise.core.lines import Line, clean_line
from minewise.formats.errors import AmbiguousTextError, UnreadableFileError
from minewise.formats.pasted.captions import Caption
from minewise.formats.pasted.sign_grid import Row, SignGrid, check_extent
from minewise.formats.pasted.signs import SPACE

_SEPARATOR = re.compile(r"\s*+[,;|]\s*|\s+")
DELIMITER = re.compile(r"[,;|\t]")
_WRAPPED = re.compile(r"""\s*(["'|])([^"'|,;\t]*)\1[,;\s]*""")
"""A row inside quotes or a frame, which show where its spaces end."""
_ARRAYS_ONLY = {"10", "11"}


def count_signs(line: str) -> int:
    cells = _SEPARATOR.split(clean_line(line))
    return sum(1 if cell == "-1" and cells[1:] else len(cell) for cell in cells)


def generate_sheets(
    block: Sequence[Line], captions: list[Caption], *, has_spaces: bool
) -> Iterator[SignGrid | UnreadableFileError]:
    """Each way to cut the lines, or why it fails. Those that keep more squares come first.

    If none can be read, the fault of the last is the one to tell. `has_spaces` is whether a space may be
    a square.
    """
    tight: SignGrid | UnreadableFileError
    try:
        tight = SignGrid([_cut_tightly(line) for line in block if clean_line(line[1])], captions)
    except UnreadableFileError as error:
        tight = error
    spaced: list[SignGrid | UnreadableFileError] = []
    for rows, is_padded in _generate_spaced(block) if has_spaces else ():
        try:
            spaced.append(SignGrid(rows, captions, is_padded))
        except UnreadableFileError as error:
            spaced.append(error)
    yield from spaced
    yield tight
    if isinstance(tight, UnreadableFileError):
        yield from (typed for typed in spaced[:1] if isinstance(typed, SignGrid) and not typed.is_padded)


def read_stars(block: Sequence[Line], captions: list[Caption], *, is_fenced: bool) -> SignGrid:
    """A board of stars and spaces alone. Editors trim trailing spaces, so a row may be short or empty."""
    rows = [(number, _cut_keeping_spaces(text)) for number, text in block]
    width, height = next((each.sides for each in captions if each.sides and not each.either_way), (0, 0))
    width = max(width, *(len(row) for _, row in rows))
    # Stray spaces on a line of their own are as good as an empty line.
    rows = [(number, row if "*" in row or len(row) == width else []) for number, row in rows]
    filled = [place for place, (_, row) in enumerate(rows) if row]
    if not filled:
        raise UnreadableFileError("No line is a row of squares.")
    inner = rows[filled[0] : filled[-1] + 1]
    is_whole = all(len(row) == width for _, row in inner if row) and any(
        row[-1:] == [SPACE] for _, row in inner
    )
    if is_whole and len(filled) > 2 and all(place % 2 == filled[0] % 2 for place in filled):
        rows = [row for row in inner if row[1]]
    elif len(inner) == height or (is_whole and len(rows) != height):
        rows = inner
    elif len(inner) < len(rows) != height and not is_fenced:
        empty = rows[0 if filled[0] else -1][0]
        raise AmbiguousTextError(
            f"Line {empty} is empty, so it can be read in two ways: as a row with no mine, or as no row. "
            f"Start with a line that gives the size: {width}x{len(rows)} or {width}x{len(inner)}."
        )
    check_extent([(number, [SPACE] * width) for number, _ in rows[: MAX_SIDE + 1]])
    return SignGrid(_pad(rows, width), captions)


def _cut_tightly(line: Line) -> Row:
    """The lines cut so that spaces are no squares."""
    number, content = line[0], clean_line(line[1])
    cells = _SEPARATOR.split(content)
    if len(cells) == 1:
        return number, content
    if any(len(cell) != 1 and cell != "-1" for cell in cells):
        raise UnreadableFileError(f"Line {number} has separators, but not one square between each two.")
    return number, cells


def _cut_keeping_spaces(line: str) -> list[str]:
    if wrapped := _WRAPPED.fullmatch(line):
        return list(wrapped[2])
    if not DELIMITER.search(line):
        return list(line.replace('"', ""))
    if line.lstrip().startswith("|"):
        line = line.strip()[1:].removesuffix("|")
    return [cell.strip(" \"'") or SPACE for cell in DELIMITER.split(line)]


def _generate_spaced(block: Sequence[Line]) -> Iterator[tuple[list[Row], bool]]:
    """Rectangles in which spaces are squares, each with whether some of them could be something else."""
    rows = [(number, _cut_keeping_spaces(text)) for number, text in block]
    filled = [row for _, row in rows if set(row) - {SPACE}]
    if any(cell in _ARRAYS_ONLY or cell == "0" or len(cell) > 2 for row in filled for cell in row):
        return
    columns = {x for row in filled for x, cell in enumerate(row) if cell != SPACE}
    if not columns:
        return
    left, right = min(columns), max(columns) + 1
    is_delimited = any(DELIMITER.search(text) for _, text in block if not _WRAPPED.fullmatch(text))
    pitch = 1 if is_delimited else gcd(*(x - left for x in columns)) or 1
    is_even = len(set(map(len, filled))) == 1
    width = len(filled[0]) if is_even else right
    inside = [place for place, (_, row) in enumerate(rows) if set(row) - {SPACE} or len(row) == width]
    rows = rows[inside[0] : inside[-1] + 1]
    without_blanks = [row for row in rows if set(row[1]) - {SPACE}]
    seen = []
    for start, end in ((left % pitch, width), (left, right)):
        for kept in (rows, without_blanks):
            cut = [(number, row[start:end:pitch]) for number, row in _pad(kept, width)]
            if cut not in seen and any(SPACE in row for _, row in cut):
                seen.append(cut)
                is_exact = is_even and (start, end) == (left, right) and len(kept) == len(without_blanks)
                yield list(cut), not is_exact


def _pad(rows: Sequence[tuple[int, list[str]]], width: int) -> list[tuple[int, list[str]]]:
    return [(number, row + [SPACE] * (width - len(row))) for number, row in rows]
