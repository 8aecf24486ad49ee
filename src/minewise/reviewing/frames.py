"""A game as frames that the page can show in any order, with its review."""

import pickle
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain

from minewise.core.game import GameState, Status, apply_move
from minewise.core.grid import Square
from minewise.core.moves import Move, MoveKind
from minewise.core.visible import known_rows, known_symbol
from minewise.reviewing.judging import JudgedMove
from minewise.reviewing.whole_game import Review, Reviewer

_MOVES_A_BATCH = 200


@dataclass(frozen=True)
class Frame:
    kind: MoveKind
    square: Square | None
    clock_ms: int
    changes: tuple[tuple[int, str], ...]
    """Squares, as `y * width + x`, with their new symbols."""
    mines_left: int
    layout: list[str] | None
    """The new layout, where the board changes."""


@dataclass(frozen=True)
class ReplayFrames:
    rows: list[str]
    """The board before the first move."""
    layout: list[str]
    mines: int
    frames: list[Frame]
    finished: bool
    review: Review


class FrameBuilder:
    """Builds the frames a slice at a time. Between slices it can be pickled, and sent to another process.

    The moves to come and the frames already made are kept pickled, so that sending them is only a copy.
    """

    def __init__(
        self,
        start: GameState,
        moves: Sequence[Move],
        apply: Callable[[GameState, Move], GameState] = apply_move,
        watch: Callable[[GameState, Move, GameState], None] | None = None,
    ) -> None:
        """`watch` is shown each move, between the states before and after it."""
        self._watch = watch
        self._start = self._game = start
        self._apply = apply
        self._reviewer = Reviewer()
        self._next_moves: deque[Move] = deque()
        self._later_moves = deque(
            pickle.dumps(moves[first : first + _MOVES_A_BATCH])
            for first in range(0, len(moves), _MOVES_A_BATCH)
        )
        self._slices: list[bytes] = []

    def work(self, is_time_up: Callable[[], bool]) -> ReplayFrames | None:
        """Go on for one move or more. Returns all the frames, or None if the time was up first."""
        played: list[tuple[Frame, JudgedMove | None]] = []
        while self._next_moves or self._later_moves:
            if played and is_time_up():
                self._slices.append(pickle.dumps(played))
                return None
            if not self._next_moves:
                self._next_moves = deque(pickle.loads(self._later_moves.popleft()))
            played.append(self._play(self._next_moves.popleft()))
        played = [*chain.from_iterable(map(pickle.loads, self._slices)), *played]
        start = self._start
        assert start.layout is not None
        return ReplayFrames(
            known_rows(start),
            start.layout.rows,
            start.rules.mines,
            frames=[frame for frame, _ in played],
            finished=self._game.status is not Status.PLAYING,
            review=self._reviewer.sum_up([judged for _, judged in played if judged]),
        )

    def _play(self, move: Move) -> tuple[Frame, JudgedMove | None]:
        before = self._game
        after = self._game = self._apply(before, move)
        if self._watch:
            self._watch(before, move, after)
        layout = after.layout.rows if after.layout and after.layout != before.layout else None
        frame = Frame(
            move.kind, move.square, after.clock_ms, _changes(before, after), after.mines_left, layout
        )
        return frame, self._reviewer.judge(before, move, after)


def _changes(before: GameState, after: GameState) -> tuple[tuple[int, str], ...]:
    if before.status is not after.status or before.layout != after.layout:
        old, new = ("".join(known_rows(game)) for game in (before, after))
        return tuple((index, symbol) for index, symbol in enumerate(new) if symbol != old[index])
    touched = 0
    for name in ("opened", "flags", "questions", "exploded", "scanned"):
        touched |= getattr(before, name) ^ getattr(after, name)
    grid = after.rules.grid
    return tuple((y * grid.width + x, known_symbol(after, (x, y))) for x, y in grid.squares(touched))
