"""Parts a text into labels, squares and captions, if its rows or columns are labelled."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from minewise.core.grid import MAX_SIDE
from minewise.core.lines import Line, clean_line
from minewise.formats.errors import AmbiguousTextError, SecondBoardError, UnreadableFileError
from minewise.formats.pasted import signs
from minewise.formats.pasted.captions import (
    could_be_row,
    is_mostly_signs,
    parse_bare,
    parse_worded,
    read_captions,
)
from minewise.formats.pasted.labelled_cells import cut_cells
from minewise.formats.pasted.labels import (
    ColumnLabels,
    RowLabels,
    generate_column_labels,
    generate_row_labels,
    is_tens_line,
)
from minewise.formats.pasted.one_board import check_gaps
from minewise.formats.pasted.row_spacing import DELIMITER, count_signs
from minewise.formats.pasted.sign_grid import Row, SignGrid
from minewise.formats.pasted.stray_words import check_words

_RULE = re.compile(r"[\s|+:,;]*+[-=_][-=_\s|+:,;]*+")
_BOLD = re.compile(r"(?<=\|)( *+)\*\*(\w{1,3})\*\*(?= *+\|)")
_LABEL_WORD = re.compile(r"^\W*+(?:row ?[0-9]++|[a-z]{1,2}\b|r[0-9]++)", re.IGNORECASE)
_ROW_START = re.compile(r"[\s|]*+(?:[0-9]{1,3}|[a-z])[\s,;|:.)]++[^\s,;|](?:[\s,;|]|$)", re.IGNORECASE)
_ENDS = ((0, 1), (-1, -2))
_FEWEST_ALONE = 3
"""The fewest labels of columns that count, where the rows have none."""
_FEWEST_SURE = 5
"""The fewest labels that never run in order by chance."""


@dataclass(frozen=True)
class LabelledGrid:
    rows: Sequence[Line]
    """The lines of squares, with spaces where their labels were."""
    columns: ColumnLabels | None
    beside: RowLabels | None
    around: Sequence[Line]

    @property
    def labels(self) -> list[str]:
        return [label for axis in (self.columns, self.beside) if axis for label in axis.labels]

    @property
    def is_sure(self) -> bool:
        """Whether the labels cannot well be squares."""
        is_set_off = self.beside is not None and self.beside.is_set_off
        return is_set_off or len(self.labels) >= _FEWEST_SURE or not "".join(self.labels).isdigit()

    @property
    def name(self) -> str:
        """What holds the labels, for a sentence."""
        parts = [f"line {self.columns.line}"] if self.columns else []
        if self.beside:
            parts.append(f"the {self.beside.labels[0]} to {self.beside.labels[-1]} beside the rows")
        return " and ".join(parts)

    def cut(self, *, has_spaces: bool) -> list[Row]:
        # A chat drops the spaces that start a line, and then the labels are not above their columns.
        is_shifted = self.columns and self.beside and self.columns.spans[0][0] < self.beside.margin
        return cut_cells(self.rows, self.columns, has_spaces=has_spaces and not is_shifted)

    def to_signs(self, *, has_spaces: bool) -> SignGrid:
        """The squares. `has_spaces` is whether a space may be one. Raises `UnreadableFileError`."""
        rows = self.cut(has_spaces=has_spaces)
        self._check_repeat()
        self._check_words()
        captions = read_captions(self.around)
        if not self.beside and not any(caption.sides for caption in captions):
            check_gaps([*self.rows, *self.around], [number for number, _ in self.rows])
        typed = SignGrid(rows, captions, is_padded=any(signs.SPACE in row for _, row in rows))
        if self.columns and (count := len(self.columns.labels)) != typed.grid.width:
            raise UnreadableFileError(
                f"Line {self.columns.line} labels {count} columns, but line {rows[0][0]} has "
                f"{typed.grid.width} signs. If the rows have labels, those must run in order from 0, 1 or A."
            )
        self._check_names(typed)
        self._check_last_label(typed)
        return typed

    def _check_repeat(self) -> None:
        if self.columns is None or self.beside or not self.is_sure:
            return
        for line in self.rows:
            if any(each.labels == self.columns.labels for each in generate_column_labels(line)):
                raise SecondBoardError(line[0])

    def _check_words(self) -> None:
        """A row with a slip or a remark in it is not in the grid, and must not pass for a title."""
        lines = sorted([*self.rows, *self.around], key=lambda line: line[0])
        numbers = {number for number, _ in self.rows}
        check_words(lines, [place for place, (number, _) in enumerate(lines) if number in numbers])
        for number, text in self.around if self.beside else ():
            is_next = number in (min(numbers) - 1, max(numbers) + 1) and not parse_worded((number, text))
            if is_next and _ROW_START.match(text):
                raise UnreadableFileError(
                    f"Line {number} starts like a row, but has more than squares in it."
                )

    def _check_names(self, typed: SignGrid) -> None:
        """People also name the covered squares along a line of numbers a, b, c."""
        if (self.columns and self.beside) or not "".join(self.labels).islower():
            return
        if self.columns:
            edge = typed.rows[0 if self.columns.line < typed.rows[0][0] else -1][1]
        else:
            edge = [] if self.beside and self.beside.is_set_off else [row[0] for _, row in typed.rows]
        if edge and set(edge) <= signs.NUMBERS:
            raise AmbiguousTextError(
                f"It can be read in two ways: {self.name} may be labels, or names for covered squares. "
                "Write labels in capitals, and covered squares as x."
            )

    def _check_last_label(self, typed: SignGrid) -> None:
        """A label alone may be a row of spaces, or the mine count."""
        if self.beside and signs.SPACE in typed.signs and self.beside.labels[0].isdigit():
            ends = (int(self.beside.labels[0]), int(self.beside.labels[-1]))
            for number, text in self.around:
                if clean_line(text) in (str(max(ends) + 1), str(min(ends) - 1)):
                    raise AmbiguousTextError(
                        f"Line {number} can be read in two ways: as the label of an empty row, or as the "
                        "mine count. Write 0 for an empty square, or 'mines' after the count."
                    )


def find_labelled_grid(lines: Sequence[Line]) -> LabelledGrid | None:
    """The likeliest way to read the lines as a grid with labels, if there is one."""
    lines = [(number, _BOLD.sub(r"\1\2", text).replace('"', "")) for number, text in lines]
    places = [place for place, line in enumerate(lines) if _is_in_grid(line)]
    if len(places) > MAX_SIDE + 10:
        return None
    grids = [grid for kept in _generate_extents(lines, places) for grid in _generate_grids(lines, kept)]
    return max(grids, key=_rank, default=None)


def could_be_labelled_row(line: str) -> bool:
    rest = _LABEL_WORD.sub("", line)
    return could_be_row(rest) and is_mostly_signs(rest, 0.7)


def _rank(grid: LabelledGrid) -> tuple[bool, ...]:
    """Best of all is that each column has its label. A first column of 1, 2 under an A is squares."""
    if grid.columns is None:
        return False, False, grid.is_sure
    is_as_wide = max(len(row) for _, row in grid.cut(has_spaces=True)) == len(grid.columns.labels)
    is_in_line = grid.columns.spans[0][0] == min(len(text) - len(text.lstrip()) for _, text in grid.rows)
    is_labelled = is_as_wide and bool(grid.beside or is_in_line)
    return is_labelled, bool(grid.beside), grid.is_sure


def _is_in_grid(line: Line) -> bool:
    return bool(clean_line(line[1])) and (
        could_be_row(line[1])
        or could_be_labelled_row(line[1])
        or any(
            len(each.labels) >= _FEWEST_ALONE or each.corner is None for each in generate_column_labels(line)
        )
    )


def _generate_extents(lines: Sequence[Line], places: list[int]) -> Iterator[list[int]]:
    """The places less a first or last line that gives the count or the size. The size may be a row too."""
    if len(places) < 2:
        return
    for top, bottom in product(*(_count_captions(lines, places[end], places[inner]) for end, inner in _ENDS)):
        yield places[top : len(places) - bottom]


def _count_captions(lines: Sequence[Line], end: int, inner: int) -> tuple[int, ...]:
    """How many captions the line at this end may be, likeliest first."""
    caption = parse_bare(lines[end])
    if caption is None:
        return (0,)
    is_short = count_signs(lines[end][1]) < min(_FEWEST_ALONE, count_signs(lines[inner][1]))
    # In a table, a number with empty cells beside it may be a label.
    return (1, 0) if caption.sides is None and is_short and not DELIMITER.search(lines[end][1]) else (0, 1)


def _generate_grids(lines: Sequence[Line], places: list[int]) -> Iterator[LabelledGrid]:
    block = [lines[place] for place in places]
    unruled = [line for line in block if not _RULE.fullmatch(line[1])]
    if len(unruled) < 2:
        return
    inside = set(places)
    around = [line for place, line in enumerate(lines) if place not in inside]
    for columns, taken in _generate_headings(unruled):
        rest = [line for line in unruled if line not in taken]
        for beside in generate_row_labels(rest, may_touch=columns is not None):
            if columns is None or columns.corner is None or columns.corner < beside.margin:
                yield LabelledGrid(beside.rows, columns, beside, around)
        if columns and rest and len(columns.labels) >= _FEWEST_ALONE and columns.corner is None:
            # With no label to tell it by, a line of dashes is a row if it is as wide as one.
            rows = [
                line
                for line in block
                if line in rest or (line not in taken and count_signs(line[1]) == len(columns.labels))
            ]
            yield LabelledGrid(rows, columns, None, around)


def _generate_headings(block: Sequence[Line]) -> Iterator[tuple[ColumnLabels | None, list[Line]]]:
    """The ways to find labels above or below the rows, or none, each with the lines that they take."""
    below = list(generate_column_labels(block[-1]))
    above = [
        (each, [*block[:2]]) for each in generate_column_labels(block[1]) if is_tens_line(block[0], each)
    ]
    above += [(each, [block[0]]) for each in generate_column_labels(block[0])]
    for columns, taken in above:
        if any(each.labels == columns.labels for each in below):
            yield columns, [*taken, block[-1]]
        yield columns, taken
    for columns in below:
        yield columns, [block[-1]]
    yield None, []
