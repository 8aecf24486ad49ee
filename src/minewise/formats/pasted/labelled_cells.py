"""Cuts the rows of a labelled grid into squares. The labels show where a row starts, and how wide it is."""

import re
from collections.abc import Sequence
from math import gcd

from minewise.core.lines import Line
from minewise.formats.pasted.labels import ColumnLabels, Span
from minewise.formats.pasted.row_spacing import DELIMITER
from minewise.formats.pasted.sign_grid import Row
from minewise.formats.pasted.signs import SPACE

_FRAME = re.compile(r"^ *+\|")
_END = " \t,;|"


def cut_cells(rows: Sequence[Line], columns: ColumnLabels | None, *, has_spaces: bool) -> list[Row]:
    """The signs of each row. Rows that are uneven stay so, unless spaces can be the missing squares."""
    texts = [_FRAME.sub(lambda frame: SPACE * len(frame[0]), text) for _, text in rows]
    width = len(columns.labels) if columns else None
    if any(DELIMITER.search(text.strip(_END)) for text in texts):
        cells = _cut_delimited(texts, width)
    else:
        texts = [text.rstrip(_END) for text in texts]
        is_packed = all(len(text.split()) < 2 for text in texts)
        cells = [list(text.strip()) if is_packed else text.split() for text in texts]
        is_whole = {len(row) for row in cells} == {width or len(cells[0])}
        has_runs = any(len(cell) > 1 and cell != "-1" for row in cells for cell in row)
        if has_spaces and "0" not in "".join(texts) and (has_runs or not is_whole or not width):
            cells = _cut_at(texts, columns.spans if columns else _find_spans(texts)) or cells
    return [(number, row) for (number, _), row in zip(rows, cells, strict=True)]


def _cut_delimited(texts: Sequence[str], width: int | None) -> list[list[str]]:
    cells = [[cell.strip() or SPACE for cell in DELIMITER.split(text)] for text in texts]
    # A frame, or a spreadsheet, adds empty columns.
    used = max((x for row in cells for x, cell in enumerate(row, 1) if cell != SPACE), default=0)
    surplus = max(0, max(map(len, cells)) - max(used, width or 0))
    return [row[:-surplus] if set(row[-surplus:]) == {SPACE} and surplus else row for row in cells]


def _find_spans(texts: Sequence[str]) -> list[Span]:
    used = sorted({x for text in texts for x, sign in enumerate(text) if sign != SPACE})
    if not used:
        return []
    pitch = gcd(*(x - used[0] for x in used)) or 1
    return [(x, x + 1) for x in range(used[0], used[-1] + 1, pitch)]


def _cut_at(texts: Sequence[str], spans: Sequence[Span]) -> list[list[str]] | None:
    """What each row has at these places, or None if it has a sign anywhere else."""
    cells = [[text[start:end].strip() or SPACE for start, end in spans] for text in texts]
    is_whole = "".join("".join(map("".join, cells)).split()) == "".join("".join(texts).split())
    return cells if is_whole and spans else None
