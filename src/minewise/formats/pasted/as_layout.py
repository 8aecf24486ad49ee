"""Reads signs as a layout: mines and safe squares, or solved, with a number in every safe square."""

from minewise.core.grid import describe
from minewise.core.layout import Layout
from minewise.formats.contents import Contents
from minewise.formats.errors import UnreadableFileError
from minewise.formats.pasted import signs
from minewise.formats.pasted.captions import check_layout
from minewise.formats.pasted.sign_grid import SignGrid
from minewise.text.numbers import counted

_BLANKS = signs.COVERED_OR_EMPTY | {signs.SPACE, "0"}


def read_layout(typed: SignGrid, mines: int | None) -> Contents | None:
    """The signs' layout, or None if they are none or likelier a position. `mines` is a count given apart."""
    if typed.signs <= signs.BOOLEANS:
        return _to_contents(typed, _place(typed, frozenset(["true"])), "")
    if typed.signs == {"0", "1"}:
        return _to_contents(typed, _place(typed, frozenset("1")), "Read 1 as a mine and 0 as safe")
    mine, blank = typed.signs & signs.SOLVED_MINES, typed.signs & _BLANKS
    if len(blank) > 1 or typed.signs - mine - blank - signs.NUMBERS:
        return None
    if len(mine) > 1 and not mine <= signs.MINES:
        return None
    layout = _place(typed, mine)
    counts = {mines, *(caption.mines for caption in typed.captions)} - {None}
    has_other_count = bool(counts - {layout.mine_bits.bit_count()})
    if not typed.signs & signs.NUMBERS and mine <= signs.MINES:
        if not mine and (has_other_count or not blank <= {".", "0"}):
            return None
        is_plain = blank <= {"."}
        return _to_contents(typed, layout, "" if is_plain else f"Read {typed.name(blank)} as safe")

    fault = _find_wrong_number(typed, layout, blank)
    if not mine or _is_likelier_a_position(typed, layout, is_sound=not fault and not has_other_count):
        return None
    if fault:
        raise UnreadableFileError(fault)
    empty = f" and {typed.name(blank)} as empty" if blank - {"0"} else ""
    return _to_contents(typed, layout, f"Read as a solved board, with {typed.name(mine)} as a mine{empty}")


def _place(typed: SignGrid, mine: frozenset[str]) -> Layout:
    return Layout(typed.grid, typed.grid.bits(typed.squares(mine)))


def _is_likelier_a_position(typed: SignGrid, layout: Layout, *, is_sound: bool) -> bool:
    grid = typed.grid
    if "x" in typed.signs:
        # An x beside no number may as well be a covered safe square.
        beside_numbers = grid.spread(grid.bits(typed.squares(signs.NUMBERS)))
        return not is_sound or bool(layout.mine_bits & ~beside_numbers)
    maybe_covered = grid.bits(typed.squares(signs.COVERED_OR_EMPTY))
    return bool(maybe_covered & ~layout.zero_bits) and typed.signs & signs.SOLVED_MINES <= signs.MINES


def _find_wrong_number(typed: SignGrid, layout: Layout, blank: frozenset[str]) -> str | None:
    mines = layout.mines
    for (x, y), shown in typed.numbers(blank).items():
        touching = sum((x + dx, y + dy) in mines for dx in (-1, 0, 1) for dy in (-1, 0, 1))
        if touching != shown:
            line, row = typed.rows[y]
            return (
                f"Line {line} has {row[x]!r} at {describe((x, y))}, "
                f"but that square touches {counted(touching, 'mine')}."
            )
    return None


def _to_contents(typed: SignGrid, layout: Layout, reading: str) -> Contents:
    check_layout(typed.captions, layout)
    return Contents(layout).read_as(reading) if reading else Contents(layout)
