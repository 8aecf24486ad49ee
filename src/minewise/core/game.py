"""A game's state, and the one function that applies a move to it."""

from dataclasses import dataclass
from enum import StrEnum

from minewise.core.errors import IllegalMoveError, InvalidBoardError
from minewise.core.grid import Bits, Grid, Square, describe
from minewise.core.layout import Layout
from minewise.core.moves import Move, MoveKind, wrong_square


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


class Guessing(StrEnum):
    """What becomes of a guess. `dealer/fair.py` moves the mines to suit, before the move is applied."""

    CHANCE = "chance"
    FAIR = "fair"
    """A guess that has to be made is safe."""
    STRICT = "strict"
    """As Fair, and any other guess loses."""

    @classmethod
    def of(cls, *, fair: bool, strict: bool, no_guess: bool = False) -> "Guessing":
        """Raises `InvalidBoardError` for options that do not go together."""
        if fair and no_guess:
            raise InvalidBoardError(
                "A game is either fair or no-guess: a no-guess board has no guess to forgive."
            )
        if strict and not (fair or no_guess):
            raise InvalidBoardError("Only a fair or a no-guess game can be strict.")
        return cls.STRICT if strict else cls.FAIR if fair else cls.CHANCE


@dataclass(frozen=True)
class Sonar:
    """The terms of sonar, whose scan shows which squares of a 3x3 are mines, without opening them."""

    charges: int
    recharge: int | None = None
    """How many squares, after the first opening, earn another charge."""


@dataclass(frozen=True)
class Rules:
    grid: Grid
    mines: int
    start: Square | None = None
    """The marked square that must be opened first, if there is one."""
    lives: int | None = 1
    """How many mines it takes to lose the game. None is no limit."""
    sonar: Sonar | None = None
    guessing: Guessing = Guessing.CHANCE


@dataclass(frozen=True, slots=True)
class GameState:
    rules: Rules
    layout: Layout | None = None
    """Where the mines are, or None until the deal."""
    opened: Bits = 0
    flags: Bits = 0
    questions: Bits = 0
    exploded: Bits = 0
    """The mines that were hit. Once survived, they count as flags."""
    scanned: Bits = 0
    scans: int = 0
    treasure: Bits = 0
    """Safe squares that give a life when opened."""
    status: Status = Status.PLAYING
    paused: bool = False
    clock_ms: int = 0
    clicks: int = 0
    """Opens, chords and marks, whether or not they changed anything."""
    used_flags: bool = False
    assisted: bool = False
    first_open: Square | None = None
    ended_by: MoveKind | None = None
    auto_flagged: bool = False
    forgiven: Bits = 0
    """A square for each guess that a mine was moved away from. A replay knows them from its start."""

    @property
    def guesses_forgiven(self) -> int:
        return (self.forgiven & self.opened).bit_count()

    @property
    def mines_left(self) -> int:
        survived = 0 if self.lives_left == 0 else self.exploded
        return self.rules.mines - (self.flags | survived).bit_count()

    @property
    def lives_left(self) -> int | None:
        if self.rules.lives is None:
            return None
        return max(
            0, self.rules.lives + (self.treasure & self.opened).bit_count() - self.exploded.bit_count()
        )

    @property
    def cleared_since_start(self) -> int:
        """How many squares are open beyond those that the first open uncovered."""
        layout = self.layout
        if layout is None or self.first_open is None:
            return 0
        return (self.opened & ~layout.flood(layout.grid.bit(self.first_open), self.opened)).bit_count()

    @property
    def charges_left(self) -> int:
        sonar = self.rules.sonar
        if sonar is None:
            return 0
        earned = self.cleared_since_start // sonar.recharge if sonar.recharge else 0
        return sonar.charges + earned - self.scans

    @property
    def openable(self) -> Bits:
        """Squares that are not open, flagged or exploded."""
        return self.rules.grid.everything & ~(self.opened | self.flags | self.exploded)


def needs_layout(game: GameState, move: Move) -> bool:
    """Whether this is the open that the mines must be dealt for."""
    if game.layout is not None or move.kind is not MoveKind.OPEN or move.square is None:
        return False
    return bool(game.rules.grid.bit(move.square) & game.openable)


def find_targets(game: GameState, move: Move) -> Bits:
    """The squares that an open or a chord would uncover itself, without those that an opening spreads to."""
    if move.square is None or game.layout is None or game.status is not Status.PLAYING:
        return 0
    grid = game.rules.grid
    bit = grid.bit(move.square)
    if move.kind is MoveKind.OPEN:
        return bit & game.openable
    if move.kind is not MoveKind.CHORD or not bit & game.opened:
        return 0
    return _find_chorded(grid.spread(bit), game.layout, game.opened, game.flags | game.exploded)


def _find_chorded(around: Bits, layout: Layout, opened: Bits, marked: Bits) -> Bits:
    """What a chord uncovers of the squares around its number: none, unless it has as many marks as mines."""
    is_met = (around & marked).bit_count() == (around & layout.mine_bits).bit_count()
    return around ^ around & (opened | marked) if is_met else 0


def rewind(game: GameState) -> GameState:
    """The game before its first move, with the layout that it has now."""
    return GameState(game.rules, game.layout, treasure=game.treasure, forgiven=game.forgiven)


def apply_move(game: GameState, move: Move) -> GameState:
    """The state after a move. A move after the end changes nothing.

    Raises `InvalidBoardError` for a square off the board, and `IllegalMoveError` for a move that turns the
    clock back, is made during a pause, or opens a square before the deal or ahead of the marked start.
    """
    if game.status is not Status.PLAYING:
        return game
    running = RunningGame(game)
    running.apply(move.kind, move.square, move.clock_ms)
    return running.to_state()


class RunningGame:
    """The rules, on a state that changes in place. Playing a whole record needs no state but the last."""

    def __init__(self, game: GameState) -> None:
        self._began = game
        self._grid = game.rules.grid
        self.opened, self.flags, self.questions = game.opened, game.flags, game.questions
        self.exploded, self.scanned, self.scans = game.exploded, game.scanned, game.scans
        self.status, self.paused, self.clock_ms = game.status, game.paused, game.clock_ms
        self.clicks, self.used_flags, self.assisted = game.clicks, game.used_flags, game.assisted
        self.first_open, self.ended_by, self.auto_flagged = game.first_open, game.ended_by, game.auto_flagged

    def to_state(self) -> GameState:
        began = self._began
        return GameState(
            *(began.rules, began.layout, self.opened, self.flags, self.questions, self.exploded),
            *(self.scanned, self.scans, began.treasure, self.status, self.paused, self.clock_ms),
            *(self.clicks, self.used_flags, self.assisted, self.first_open, self.ended_by, self.auto_flagged),
            began.forgiven,
        )

    @property
    def openable(self) -> Bits:
        return self._grid.everything & ~(self.opened | self.flags | self.exploded)

    def apply(self, kind: MoveKind, square: Square | None, clock_ms: int) -> None:
        """As `apply_move`, for a game that is not over."""
        if clock_ms < self.clock_ms:
            raise IllegalMoveError(f"The clock cannot go back from {self.clock_ms} ms to {clock_ms} ms.")
        self.clock_ms = clock_ms
        action = _ACTIONS.get(kind)
        if action is None or square is None:
            if action or square:
                raise wrong_square(kind)
            self._note(kind)
        elif self.paused:
            raise IllegalMoveError("The game is paused: resume it first.")
        else:
            action(self, 1 << self._grid.index(square), square, kind)

    def _note(self, kind: MoveKind) -> None:
        self.assisted |= kind is MoveKind.ASSIST
        self.auto_flagged |= kind is MoveKind.AUTO_FLAG
        if kind in (MoveKind.PAUSE, MoveKind.RESUME):
            self.paused = kind is MoveKind.PAUSE

    def _scan(self, bit: Bits, _square: Square, _kind: MoveKind) -> None:
        unknown = self._grid.spread(bit) & ~(self.opened | self.exploded | self.scanned)
        if unknown and self.opened and self.to_state().charges_left:
            self.scanned |= unknown
            self.scans += 1

    def _flag(self, bit: Bits, _square: Square, _kind: MoveKind) -> None:
        self.clicks += 1
        if not bit & (self.opened | self.exploded):
            self.flags |= bit
            self.questions ^= self.questions & bit
            self.used_flags = True

    def _unflag(self, bit: Bits, _square: Square, kind: MoveKind) -> None:
        self.clicks += 1
        if not bit & (self.opened | self.exploded):
            self.flags &= ~bit
            self.questions = self.questions | bit if kind is MoveKind.QUESTION else self.questions & ~bit

    def _open(self, bit: Bits, square: Square, kind: MoveKind) -> None:
        self.clicks += 1
        if bit & (self.opened | self.flags | self.exploded):
            return
        if (layout := self._began.layout) is None:
            raise IllegalMoveError("No square can be opened before the mines are dealt.")
        if self.first_open is None:
            if (start := self._began.rules.start) is not None and square != start:
                raise IllegalMoveError(f"Open the marked square first: {describe(start)}.")
            self.first_open = square
        self._uncover(layout, bit, kind)

    def _chord(self, bit: Bits, _square: Square, kind: MoveKind) -> None:
        self.clicks += 1
        if (layout := self._began.layout) is None or not bit & self.opened:
            return
        if squares := _find_chorded(self._grid.spread(bit), layout, self.opened, self.flags | self.exploded):
            self._uncover(layout, squares, kind)

    def _uncover(self, layout: Layout, squares: Bits, kind: MoveKind) -> None:
        hit = squares & layout.mine_bits
        safe = squares ^ hit
        self.opened |= layout.flood(safe, self.openable) if safe & layout.zero_bits else safe
        self.exploded |= hit
        if self.questions:
            self.questions &= ~(self.opened | self.exploded)
        if self.exploded and self.to_state().lives_left == 0:
            self.status, self.ended_by = Status.LOST, kind
        elif self.opened == layout.safe_bits:
            self.status, self.ended_by = Status.WON, kind
            self.flags, self.questions = layout.mine_bits & ~self.exploded, 0


_ACTIONS = {
    MoveKind.OPEN: RunningGame._open,
    MoveKind.CHORD: RunningGame._chord,
    MoveKind.FLAG: RunningGame._flag,
    MoveKind.QUESTION: RunningGame._unflag,
    MoveKind.UNMARK: RunningGame._unflag,
    MoveKind.SCAN: RunningGame._scan,
}
