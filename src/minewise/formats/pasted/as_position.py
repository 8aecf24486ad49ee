"""Reads a grid of signs as a position, by trying each meaning that its signs can have."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from minewise.core.position import Position
from minewise.core.sides import ALL_SIDES, Side
from minewise.formats.contents import Contents
from minewise.formats.errors import AmbiguousTextError, UnreadableFileError
from minewise.formats.pasted import signs
from minewise.formats.pasted.captions import speaks_of_larger_board
from minewise.formats.pasted.choosing import choose_reading
from minewise.formats.pasted.fitting import find_misfit
from minewise.formats.pasted.sign_grid import SignGrid
from minewise.formats.pasted.source import Pasted

_Signs = frozenset[str]
_RULES = frozenset("-_#")
"""What people draw a line with."""
_SHORT_TABLE_RULE = re.compile(r"[ |]*+-(?: *+\| *+-)++[ |]*+")


def read_position(typed: SignGrid, pasted: Pasted) -> Contents:
    """The one position that the signs can mean and some layout fits."""
    if strays := typed.signs & (signs.BOOLEANS | {"9"}):
        line, sign = typed.find(strays)
        raise UnreadableFileError(f"Line {line} has {sign!r}, which is not a square of a position.")
    if typed.grid.height == 1 and typed.signs <= _RULES:
        raise UnreadableFileError(f"Line {typed.rows[0][0]} is only a rule, and no line is a row of squares.")
    _check_table_rule(typed, pasted)
    return choose_reading(partial(_read, typed, *meaning, pasted) for meaning in _generate_meanings(typed))


def _check_table_rule(typed: SignGrid, pasted: Pasted) -> None:
    """Refuse `|-|-|` where a Markdown table has its rule. As empty squares, it would call mines safe."""
    dashed = [number for number, row in typed.rows if "-" in row]
    if len(dashed) != 1 or dashed[0] == typed.rows[-1][0]:
        return
    barred = [line for line in pasted.lines if "|" in line[1]]
    if any(number == dashed[0] and _SHORT_TABLE_RULE.fullmatch(text) for number, text in barred[1:2]):
        raise AmbiguousTextError(
            f"Line {dashed[0]} can be read in two ways: as a table's rule, or as a row of squares. Remove "
            "it if it is a rule. Otherwise write 0 for an empty square, and x for a covered one."
        )


def _generate_meanings(typed: SignGrid) -> Iterator[tuple[_Signs, _Signs]]:
    """Which signs are covered and which are empty. A text has one of each, and perhaps question marks."""
    covered, either = typed.signs & signs.COVERED, typed.signs & signs.COVERED_OR_EMPTY
    empty = typed.signs & {"0", signs.SPACE}
    if covered and not typed.signs & signs.NUMBERS and typed.signs & (either | signs.MINES | {signs.SPACE}):
        line, sign = typed.find(covered)
        raise UnreadableFileError(
            f"Line {line} has {sign!r}, but a board's mines are '*', and a position has numbers."
        )
    choices = [(covered, either | empty)] if covered or not either else []
    if covered <= {"?"} and not (covered and len(either | empty) < 2):
        choices += [(covered | {sign}, (either - {sign}) | empty) for sign in sorted(either)]
    sound = [(covered, empty) for covered, empty in choices if len(covered - {"?"}) < 2 and len(empty) < 2]
    if not sound:
        covered, empty = choices[0]
        clash, meaning = (empty, "an empty") if len(empty) > 1 else (covered - {"?"}, "a covered")
        line = max(typed.find([sign])[0] for sign in clash)
        raise UnreadableFileError(
            f"By line {line} it has {typed.name(clash)}, but a text has one sign for {meaning} square."
        )
    yield from sound


def _read(typed: SignGrid, covered: _Signs, empty: _Signs, pasted: Pasted) -> Contents:
    grid = typed.grid
    flag, mine = typed.signs & signs.FLAGS, typed.signs & signs.MINES
    if not covered | flag:
        raise UnreadableFileError("No square is covered, flagged or a mine, so there is nothing to read.")
    meanings = {"covered": covered, "empty": empty - {"0"}, "a flag": flag, "a known mine": mine}
    parts = [f"{typed.name(used)} as {meaning}" for meaning, used in meanings.items() if used]
    reading = f"Read {', '.join(parts)}"
    # An empty square opens its neighbours, so a sign beside a covered square means something else.
    beside_covered = grid.spread(grid.bits(typed.squares(covered)))
    if typed.is_padded and beside_covered & grid.bits(typed.squares([signs.SPACE])):
        raise UnreadableFileError(f"{reading}, but an empty square cannot touch a covered one.")
    if "h" in covered and beside_covered & grid.bits(typed.squares(empty & {"_"})):
        raise AmbiguousTextError(
            "A '_' touches a covered square, so it may be hidden from view, as in a picture's rows. "
            "Write H for a hidden square, and 0 for an empty one."
        )

    flags, known = frozenset(typed.squares(flag)), frozenset(typed.squares(mine))
    count = _count_mines(typed, pasted.mines, len(flags | known))
    position = Position(
        grid, count, typed.numbers(empty), flags, known, cut=_choose_cut(typed, pasted, count)
    )
    if count is not None and not position.cut and count > (squares := grid.width * grid.height):
        raise UnreadableFileError(f"{count} mines do not fit in {squares} squares.")
    # Beyond a cut, mines could explain a row that is only too short.
    tried = replace(position, cut=pasted.cut or frozenset()) if typed.is_padded else position
    if misfit := find_misfit(tried):
        place = f" That number is on line {typed.rows[misfit.square[1]][0]}." if misfit.square else ""
        raise UnreadableFileError(f"{reading}. {misfit}{place}")
    return Contents(position=position).read_as(reading)


def _choose_cut(typed: SignGrid, pasted: Pasted, count: int | None) -> frozenset[Side]:
    """A text with neither a size nor a mine count may be a piece of a board, as may one that says so."""
    if pasted.cut is not None:
        return pasted.cut
    if any(each.sides for each in typed.captions):
        return frozenset()
    rows = dict(typed.rows)
    around = (line for line in pasted.lines if line[0] not in rows)
    return ALL_SIDES if count is None or speaks_of_larger_board(around, typed.grid) else frozenset()


def _count_mines(typed: SignGrid, given: int | None, marked: int) -> int | None:
    count, source = given, "the count given with the text"
    for caption in typed.captions:
        if caption.mines is not None:
            stated = caption.mines + marked * caption.is_remainder
            if count not in (None, stated):
                raise UnreadableFileError(
                    f"Line {caption.line} gives a mine count of {stated}, but {source} is {count}."
                )
            count, source = stated, f"that of line {caption.line}"
    return count
