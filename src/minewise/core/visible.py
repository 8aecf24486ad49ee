"""What a player sees of a game: rows of symbols to draw, or a position to reason about."""

from dataclasses import replace
from functools import lru_cache
from itertools import compress

from minewise.core.game import GameState, Status
from minewise.core.grid import Bits, Square, squares_by_index, to_mask
from minewise.core.layout import Layout
from minewise.core.position import Position, trusted_position
from minewise.core.position_rows import (
    COVERED,
    EXPLODED,
    FLAG,
    HOLE,
    KNOWN_MINE,
    KNOWN_SAFE,
    MINE,
    QUESTION,
    SYMBOLS,
    WRONG_FLAG,
)

_FROM_HEX = str.maketrans("9abcdef", SYMBOLS)
_DIGIT_VALUES = bytes.maketrans(b"012345678", bytes(range(9)))


def visible_rows(game: GameState) -> list[str]:
    """One symbol a square, with a digit for each open one.

    The board is worked out as one integer with a hex digit a square, so a full board costs what an empty
    one does.
    """
    grid = game.rules.grid
    mines = wrong_flags = 0
    if game.layout is not None and game.status is Status.LOST:
        mines = game.layout.mine_bits & ~(game.flags | game.exploded)
        wrong_flags = game.flags & game.layout.safe_bits
    questions = game.questions & ~mines
    squares_by_symbol = {
        COVERED: game.openable & ~(questions | mines | game.exploded),
        FLAG: game.flags & ~wrong_flags,
        QUESTION: questions,
        MINE: mines,
        EXPLODED: game.exploded,
        WRONG_FLAG: wrong_flags,
        HOLE: sum(1 << y * grid.stride + x for x, y in grid.holes),
    }
    digits = sum(
        _widen(bits) * (9 + SYMBOLS.index(symbol)) for symbol, bits in squares_by_symbol.items() if bits
    )
    if game.layout is not None:
        digits += _numbers(game.layout) & _widen(game.opened) * 0xF
    return [row.translate(_FROM_HEX) for row in grid.rows(format(digits, "x"))]


def known_rows(game: GameState) -> list[str]:
    """The visible rows, with what sonar has shown."""
    rows = [list(row) for row in visible_rows(game)]
    for x, y in game.rules.grid.squares(game.scanned):
        if rows[y][x] in (COVERED, QUESTION):
            rows[y][x] = known_symbol(game, (x, y))
    return ["".join(row) for row in rows]


def known_symbol(game: GameState, square: Square) -> str:
    """One square of `known_rows`, in a game that is still being played."""
    bit = game.rules.grid.bit(square)
    if game.layout and bit & game.opened:
        return str(game.layout.number(square))
    sets = (game.exploded, game.flags, *findings(game), game.questions, bit)
    symbols = (EXPLODED, FLAG, KNOWN_MINE, KNOWN_SAFE, QUESTION, COVERED)
    return next(symbol for bits, symbol in zip(sets, symbols, strict=True) if bits & bit)


def position_of(game: GameState) -> Position:
    grid = game.rules.grid
    found_mines, found_safe = findings(game)
    numbers = dict(compress(_list_numbers(game.layout), to_mask(game.opened))) if game.layout else {}
    return trusted_position(
        grid=grid,
        mine_count=game.rules.mines,
        numbers=numbers,
        flags=grid.square_set(game.flags),
        known_mines=grid.square_set(game.exploded | found_mines),
        known_safe=grid.square_set(found_safe),
    )


def fits_what_is_seen(game: GameState, layout: Layout) -> bool:
    """Whether the game would look the same to its player with the mines there."""
    rules = game.rules
    if (
        layout.grid != rules.grid
        or layout.mine_bits.bit_count() != rules.mines
        or layout.mine_bits & game.opened
    ):
        return False
    return visible_rows(replace(game, layout=layout)) == visible_rows(game)


def number_bytes(layout: Layout) -> bytes:
    """Every square's number, by bit index."""
    length = layout.grid.length
    return format(_numbers(layout), "x").zfill(length)[::-1][:length].encode().translate(_DIGIT_VALUES)


@lru_cache(maxsize=4)
def _list_numbers(layout: Layout) -> list[tuple[Square, int]]:
    return list(zip(squares_by_index(layout.grid.stride, layout.height), number_bytes(layout), strict=True))


def findings(game: GameState) -> tuple[Bits, Bits]:
    """The covered squares that sonar has shown to be mines, and to be safe."""
    covered = game.scanned & ~(game.opened | game.exploded)
    mines = covered & game.layout.mine_bits if game.layout else 0
    return mines, covered & ~mines


def _widen(bits: Bits) -> int:
    """Give each bit a hex digit of its own."""
    return int(format(bits, "b"), 16)


def _numbers(layout: Layout) -> int:
    mines = _widen(layout.mine_bits)
    return sum(mines << 4 * step if step > 0 else mines >> -4 * step for step in layout.grid.steps)
