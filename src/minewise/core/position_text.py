"""The grammar of a position as `.mine` text, and as an array."""

import re
from collections.abc import Iterable
from operator import index
from typing import Any, NamedTuple

from minewise.core.errors import InvalidBoardError
from minewise.core.grid import Grid, Square, describe
from minewise.core.lines import check_width, generate_lines, parse_row
from minewise.core.sides import Side, parse_cut, write_cut
from minewise.core.size import Size, is_size

_HEADER_WITH_CUT = re.compile(r"([0-9]{1,9})x([0-9]{1,9})x([0-9]{1,9}|\?) cut ([a-z, ]+)", re.IGNORECASE)


class Header(NamedTuple):
    """The line above the rows: `30x16x99`, or the long form, such as `12x8x? cut top,left`.

    Only the long form can lack a count or have hidden squares. No other program takes it for a size, so none
    takes such a position for a whole board.
    """

    grid: Grid
    mines: int | None
    cut: frozenset[Side] | None
    """None in the short form."""

    @classmethod
    def parse(cls, text: str) -> "Header":
        if not (match := _HEADER_WITH_CUT.fullmatch(text)):
            size = Size.parse(text)
            return cls(size.grid, size.mines, None)
        grid, cut = Grid(int(match[1]), int(match[2])), parse_cut(match[4])
        mines = None if match[3] == "?" else int(match[3])
        return cls(grid, mines if mines is None or cut else Size(grid.width, grid.height, mines).mines, cut)

    def __str__(self) -> str:
        size = f"{self.grid.width}x{self.grid.height}x{'?' if self.mines is None else self.mines}"
        return size if self.cut is None else f"{size} cut {write_cut(self.cut)}"


def is_long_header(text: str) -> bool:
    return _HEADER_WITH_CUT.fullmatch(text) is not None


def parse_mine_text(text: str) -> tuple[Header, list[str]]:
    """The header and the rows, in upper case and without separators. Lines above the header are a title.

    Raises `InvalidBoardError`, naming the line at fault.
    """
    lines = generate_lines(text)
    number, content = next((line for line in lines if is_size(line[1]) or is_long_header(line[1])), (0, ""))
    if not content:
        raise InvalidBoardError("No line gives the size as WIDTHxHEIGHTxMINES, such as 30x16x99.")
    try:
        header = Header.parse(content)
    except InvalidBoardError as error:
        raise InvalidBoardError(f"Line {number}: {error}") from None

    size = header.grid
    symbols, legend = "012345678HF?Mhfm", "0 to 8, H, F, ? or M"
    if header.cut is not None:
        symbols, legend = f"{symbols}_", f"_, {legend}"
    rows: list[str] = []
    for number, content in lines:
        if len(rows) == size.height:
            raise InvalidBoardError(
                f"Line {number} is a row too many: the header gives a height of {len(rows)}."
            )
        rows.append(parse_row(content, number, symbols, legend).upper())
        check_width(rows[-1], number, size.width)
    if len(rows) < size.height:
        raise InvalidBoardError(
            f"The board ends at line {number}, after {len(rows)} of its {size.height} rows."
        )
    return header, rows


def read_array(rows: Iterable[Iterable[Any]], mines: int, codes: range) -> tuple[Size, dict[Square, int]]:
    """The size, and each square's code. Whole floats are taken too. Raises `InvalidBoardError`."""
    try:
        table = [list(row) for row in rows]
        size = Size(len(table[0]), len(table), index(mines))
    except (TypeError, IndexError):
        raise InvalidBoardError(
            "A position is one or more rows of numbers, and a whole number of mines."
        ) from None
    found = {}
    for y, row in enumerate(table):
        if len(row) != size.width:
            raise InvalidBoardError(f"Row {y + 1} has {len(row)} squares, but row 1 has {size.width}.")
        for x, code in enumerate(row):
            if getattr(code, "ndim", 0) or code not in codes:
                raise InvalidBoardError(
                    f"The square at {describe((x, y))} is {code!r}, not {codes[0]} to {codes[-1]}."
                )
            found[x, y] = int(code)
    return size, found
