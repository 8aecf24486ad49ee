"""What a player sees of a game: rows of symbols to draw, or a position to reason about."""

from collections.abc import Sequence

from minewise.core.errors import InvalidBoardError
from minewise.core.game import GameState, Status
from minewise.core.grid import Bits, Grid, Square, describe
from minewise.core.layout import Layout
from minewise.core.position import Position

COVERED, FLAG, QUESTION, MINE, EXPLODED, WRONG_FLAG, HOLE = _SYMBOLS = "HFQ*XW_"
KNOWN_MINE, KNOWN_SAFE = "MS"
"""Covered, unmarked squares that sonar has shown."""
_FROM_HEX = str.maketrans("9abcdef", _SYMBOLS)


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
        _widen(bits) * (9 + _SYMBOLS.index(symbol)) for symbol, bits in squares_by_symbol.items() if bits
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


def parse_position(rows: Sequence[str], mines: int) -> Position:
    """The position that such rows show. Raises `InvalidBoardError`."""
    if not rows or len(set(map(len, rows))) != 1:
        raise InvalidBoardError("A position needs one or more rows, all of one length.")
    whole = Grid(len(rows[0]), len(rows))
    symbols = {(x, y): rows[y][x] for x, y in whole.squares(whole.everything)}

    def showing(wanted: str) -> frozenset[Square]:
        return frozenset(square for square, symbol in symbols.items() if symbol in wanted)

    if strays := symbols.keys() - showing("012345678HFQXMS_"):
        raise InvalidBoardError(
            f"{symbols[min(strays)]!r} at {describe(min(strays))} is not a square of a position."
        )
    grid = Grid(whole.width, whole.height, showing(HOLE))
    if not 0 <= mines <= (squares := grid.everything.bit_count()):
        raise InvalidBoardError(f"Mines must be a whole number from 0 to {squares}.")
    numbers = {square: int(symbols[square]) for square in sorted(showing("012345678"))}
    return Position(grid, mines, numbers, showing(FLAG), showing(EXPLODED + KNOWN_MINE), showing(KNOWN_SAFE))


def position_rows(position: Position) -> list[str]:
    """The reverse of `parse_position`."""
    grid = position.grid
    symbols = {square: str(number) for square, number in position.numbers.items()}
    sets = (position.flags, position.known_mines, position.known_safe, grid.holes)
    for squares, symbol in zip(sets, (FLAG, KNOWN_MINE, KNOWN_SAFE, HOLE), strict=True):
        symbols |= dict.fromkeys(squares, symbol)
    return ["".join(symbols.get((x, y), COVERED) for x in range(grid.width)) for y in range(grid.height)]


def position_of(game: GameState) -> Position:
    grid = game.rules.grid
    rows = visible_rows(game)
    found_mines, found_safe = findings(game)
    return Position(
        grid,
        game.rules.mines,
        numbers={(x, y): int(rows[y][x]) for x, y in grid.squares(game.opened)},
        flags=frozenset(grid.squares(game.flags)),
        known_mines=frozenset(grid.squares(game.exploded | found_mines)),
        known_safe=frozenset(grid.squares(found_safe)),
    )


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
