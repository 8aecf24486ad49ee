"""Refuses two boards that were pasted together. Solved as one, they would give wrong answers."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from minewise.core.lines import Line, clean_line
from minewise.core.size import is_size
from minewise.formats.errors import AmbiguousTextError, SecondBoardError
from minewise.formats.limits import LONGEST_LINE
from minewise.formats.pasted import signs
from minewise.formats.pasted.captions import MOST_LINES, could_be_row, parse_bare
from minewise.formats.pasted.row_spacing import DELIMITER, count_signs

_RULE = re.compile(r"-{3,}|_{3,}")
_FEWEST_ROWS = 2
"""The height of the smallest board that is worth telling from a stray row."""


def check_headers(lines: Sequence[Line]) -> None:
    """Refuse a board with a size line that comes after other rows, which would pass for its title."""
    texts = [(number, clean_line(text[:LONGEST_LINE])) for number, text in lines[:MOST_LINES]]
    rows = [line for line in texts if could_be_row(line[1])]
    for place in range(_FEWEST_ROWS, len(rows) - 1):
        header = parse_bare(rows[place]) if is_size(rows[place][1]) else None
        if header and header.sides:
            above, last, below = (count_signs(rows[place + step][1]) for step in (-2, -1, 1))
            if above == last and below == header.sides[0] and header.sides[1] < len(rows) - place:
                raise SecondBoardError(header.line)


def check_gaps(lines: Sequence[Line], row_numbers: Sequence[int]) -> None:
    """Refuse rows that fall into groups. A blank line or a frame between every two rows is only a style."""
    texts = dict(lines)
    gaps = [
        (sum(not clean_line(texts.get(between, "")) for between in range(above + 1, below)), below - above)
        for above, below in pairwise(row_numbers)
    ]
    usual = min(gaps, default=None)
    for place in range(_FEWEST_ROWS, len(row_numbers) - _FEWEST_ROWS + 1):
        if gaps[place - 1] != usual:
            raise _stacked(row_numbers[place])


def check_rules(rows: Sequence[Line]) -> None:
    """Refuse a line of dashes that parts two boards, and would pass for a row of empty squares."""
    texts = [clean_line(text).lower() for _, text in rows]
    others = set("".join(text for text in texts if not _RULE.fullmatch(text)))
    for place in range(_FEWEST_ROWS, len(rows) - _FEWEST_ROWS):
        rule, above, below = texts[place], texts[place - 1], texts[place + 1]
        if _RULE.fullmatch(rule) and rule[0] not in others:
            is_beside_covered = set(above + below) & (signs.COVERED | {"."})
            if is_beside_covered or len(rule) != count_signs(above):
                raise _stacked(rows[place + 1][0])


def check_gutters(rows: Sequence[Line]) -> None:
    """Refuse boards side by side. Spaces that run down between numbers alone are empty squares."""
    texts = [text.replace('"', " ") for _, text in rows]
    if len({number for number, _ in rows}) < _FEWEST_ROWS or DELIMITER.search("".join(texts).strip()):
        return
    used = {x for text in texts for x, sign in enumerate(text) if sign != signs.SPACE}
    runs = [list(run) for _, run in groupby(range(min(used), max(used) + 1), used.__contains__)]
    narrowest = min(map(len, runs[1::2]), default=0)
    is_packed = max(map(len, runs[::2])) > 1 and not any("-1" in text.split() for text in texts)
    for gutter in runs[1::2]:
        beside = {text[x : x + 1] for text in texts for x in (gutter[0] - 1, gutter[-1] + 1)}
        if (is_packed or len(gutter) > narrowest + 1) and beside - signs.NUMBERS - {signs.SPACE, ""}:
            raise AmbiguousTextError(
                f"A gap runs down the rows at character {gutter[0] + 1} of line {rows[0][0]}, as if two "
                "boards stood side by side. Give one board at a time, with its squares evenly spaced."
            )


def _stacked(line: int) -> AmbiguousTextError:
    return AmbiguousTextError(
        f"Line {line} seems to start a second board. Give one board at a time. If these rows are one board, "
        "remove the blank lines or other lines that part them."
    )
