"""A game's state, and the one function that applies a move to it."""

from dataclasses import dataclass, replace
from enum import StrEnum

from minewise.core.errors import IllegalMoveError
from minewise.core.grid import Bits, Grid, Square, describe
from minewise.core.layout import Layout
from minewise.core.moves import Move, MoveKind


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


@dataclass(frozen=True)
class Rules:
    grid: Grid
    mines: int
    start: Square | None = None
    """The marked square that must be opened first, if there is one."""


@dataclass(frozen=True, slots=True)
class GameState:
    rules: Rules
    layout: Layout | None = None
    """None until the deal."""
    opened: Bits = 0
    flags: Bits = 0
    questions: Bits = 0
    exploded: Bits = 0
    status: Status = Status.PLAYING
    paused: bool = False
    clock_ms: int = 0
    clicks: int = 0
    """Opens, chords and marks, whether or not they changed anything."""
    used_flags: bool = False
    first_open: Square | None = None
    ended_by: MoveKind | None = None

    @property
    def mines_left(self) -> int:
        return self.rules.mines - self.flags.bit_count()

    @property
    def openable(self) -> Bits:
        """Squares that are neither open nor flagged."""
        return self.rules.grid.everything & ~(self.opened | self.flags)


def needs_layout(game: GameState, move: Move) -> bool:
    """Whether this is the open that the mines must be dealt for."""
    if game.layout is not None or move.kind is not MoveKind.OPEN or move.square is None:
        return False
    return bool(game.rules.grid.bit(move.square) & game.openable)


def apply_move(game: GameState, move: Move) -> GameState:
    """The state after a move. A move after the end changes nothing.

    Raises `InvalidBoardError` for a square off the board, and `IllegalMoveError` for a move that turns the
    clock back, is made during a pause, or opens a square before the deal or ahead of the marked start.
    """
    if game.status is not Status.PLAYING:
        return game
    if move.clock_ms < game.clock_ms:
        raise IllegalMoveError(f"The clock cannot go back from {game.clock_ms} ms to {move.clock_ms} ms.")
    if move.square is None:
        return replace(game, paused=move.kind is MoveKind.PAUSE, clock_ms=move.clock_ms)
    if game.paused:
        raise IllegalMoveError("The game is paused: resume it first.")

    game = replace(game, clock_ms=move.clock_ms, clicks=game.clicks + 1)
    if move.kind is MoveKind.OPEN:
        return _open(game, move.square)
    if move.kind is MoveKind.CHORD:
        return _chord(game, move.square)
    return _mark(game, move.square, move.kind)


def _mark(game: GameState, square: Square, kind: MoveKind) -> GameState:
    bit = game.rules.grid.bit(square)
    if bit & game.opened:
        return game
    return replace(
        game,
        flags=game.flags | bit if kind is MoveKind.FLAG else game.flags & ~bit,
        questions=game.questions | bit if kind is MoveKind.QUESTION else game.questions & ~bit,
        used_flags=game.used_flags or kind is MoveKind.FLAG,
    )


def _open(game: GameState, square: Square) -> GameState:
    bit = game.rules.grid.bit(square)
    if not bit & game.openable:
        return game
    if game.layout is None:
        raise IllegalMoveError("No square can be opened before the mines are dealt.")
    start = game.rules.start
    if game.first_open is None and start is not None and square != start:
        raise IllegalMoveError(f"Open the marked square first: {describe(start)}.")
    return _uncover(replace(game, first_open=game.first_open or square), game.layout, bit, MoveKind.OPEN)


def _chord(game: GameState, square: Square) -> GameState:
    bit = game.rules.grid.bit(square)
    if game.layout is None or not bit & game.opened:
        return game
    around = game.rules.grid.spread(bit)
    if (around & game.flags).bit_count() != game.layout.number(square):
        return game
    return _uncover(game, game.layout, around & game.openable, MoveKind.CHORD)


def _uncover(game: GameState, layout: Layout, squares: Bits, kind: MoveKind) -> GameState:
    exploded = squares & layout.mine_bits
    opened = game.opened | layout.flood(squares & layout.safe_bits, game.openable)
    game = replace(game, opened=opened, exploded=exploded, questions=game.questions & ~(opened | exploded))
    if exploded:
        return replace(game, status=Status.LOST, ended_by=kind)
    if opened == layout.safe_bits:
        return replace(game, status=Status.WON, ended_by=kind, flags=layout.mine_bits, questions=0)
    return game
