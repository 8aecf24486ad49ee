"""Hints, reviews and puzzles, with the fields of their commands' JSON.

Each function loads its own part of the package, so that `import minewise` stays quick.
"""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from operator import index
from random import Random
from typing import TYPE_CHECKING, Literal

from minewise.core.errors import MinewiseError, check_type
from minewise.core.game import GameState
from minewise.core.grid import Square
from minewise.core.position import Position, check_position
from minewise.core.visible import position_of
from minewise.library.playing import Game, history_of
from minewise.solver.sampling import to_random

if TYPE_CHECKING:
    from minewise.coach import hints
    from minewise.reviewing.judging import JudgedMove


@dataclass(frozen=True)
class Hint:
    square: Square
    verdict: Literal["safe", "mine", "guess"]
    risk: float
    because: frozenset[Square]
    """The numbers that prove it."""
    uses_counter: bool
    pattern: str | None
    text: str


@dataclass(frozen=True)
class ReviewedMove:
    """An open or a chord, judged on what could be seen before it."""

    kind: Literal["open", "chord"]
    square: Square
    clock_ms: int
    judgement: Literal["proved_safe", "forced_guess", "needless_guess", "blunder", "not_judged"]
    is_mistake: bool
    hit_mine: bool
    risk: float | None
    best_square: Square | None
    best_risk: float | None
    text: str
    hint: Hint | None
    _before: GameState = field(repr=False, compare=False)

    @cached_property
    def position(self) -> Position:
        """What the player saw before the move."""
        return position_of(self._before)


@dataclass(frozen=True)
class Hesitation:
    """A second or more between two moves that changed something."""

    clock_ms: int
    duration_ms: int
    text: str
    hint: Hint | None


@dataclass(frozen=True)
class Review:
    verdict: str
    cause: Literal["mistake", "bad_luck"] | None
    accuracy: float | None
    survival: float
    moves: tuple[ReviewedMove, ...] = field(repr=False)
    hesitations: tuple[Hesitation, ...] = field(repr=False)


@dataclass(frozen=True)
class Puzzle:
    position: Position
    theme: str
    safe: frozenset[Square]
    mines: frozenset[Square]
    guesses: frozenset[Square]
    """The squares that are right to open, where nothing is safe."""
    rating: int


def hint(position: Position) -> Hint | None:
    """The simplest next move and its reason, or None when every covered square is a marked mine.

    With a cut, a guess is an estimate. A whole board with no mine count gets no guess.
    """
    from minewise.coach.hints import find_hint

    check_position(position)
    return _to_hint(find_hint(position))


def review(game: Game) -> Review:
    """Judge each open and chord of a game so far."""
    from minewise.reviewing import whole_game

    check_type(game, Game, "Pass a game that has been played, or what read(path) gives for a replay.")
    steps = list(whole_game.generate_steps(*history_of(game)))
    found = whole_game.review(steps)
    moves = tuple(_to_move(move, steps[move.index][0]) for move in found.moves)
    hesitations = tuple(
        Hesitation(each.clock_ms, each.duration_ms, each.text, _to_hint(each.hint))
        for each in found.hesitations
    )
    return Review(
        found.text,
        found.cause.value if found.cause else None,
        found.accuracy,
        found.survival,
        moves,
        hesitations,
    )


def puzzles(count: int, *, theme: str | None = None, seed: int | Random | None = None) -> list[Puzzle]:
    """Small positions from real play, with their answers. With no `theme`, the themes take turns."""
    from minewise.training.mining import generate_puzzles
    from minewise.training.themes import Theme

    if index(count) < 0:
        raise MinewiseError(f"The count must be 0 or more, not {count}.")
    random = to_random(seed)
    mined = generate_puzzles(random, list(Theme) if theme is None else [Theme(theme)])
    return [
        Puzzle(
            each.position,
            each.theme.value,
            each.safe,
            each.mines | each.position.known_mines,
            each.guesses,
            each.estimate_rating(),
        )
        for each in islice(mined, count)
    ]


def _to_hint(found: "hints.Hint | None") -> Hint | None:
    if found is None:
        return None
    pattern = found.pattern.value if found.pattern else None
    because = frozenset(found.because)
    return Hint(
        found.square, found.verdict.value, found.risk, because, found.uses_counter, pattern, found.text
    )


def _to_move(move: "JudgedMove", before: GameState) -> ReviewedMove:
    return ReviewedMove(
        "chord" if move.kind == "chord" else "open",
        move.square,
        move.clock_ms,
        move.judgement.value,
        move.is_mistake,
        move.hit_mine,
        move.risk,
        move.best_square,
        move.best_risk,
        move.text,
        _to_hint(move.hint),
        before,
    )
