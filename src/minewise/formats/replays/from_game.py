"""Turns a game played in Minewise into a replay, by making up the mouse events that would play it."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

from minewise.core.game import GameState, Status, apply_move
from minewise.core.grid import Square
from minewise.core.layout import Layout
from minewise.core.moves import Move, MoveKind
from minewise.formats.errors import UnwritableFileError
from minewise.formats.parsing.events import STANDARD_SQUARE_SIZE, Event, EventKind, Recording, event_on
from minewise.formats.parsing.playback import play
from minewise.formats.replay import Replay, start_game
from minewise.formats.replay_mode import ReplayMode

_BUTTONS = {
    MoveKind.OPEN: (EventKind.LEFT_PRESS, EventKind.LEFT_RELEASE),
    MoveKind.CHORD: (EventKind.MIDDLE_PRESS, EventKind.MIDDLE_RELEASE),
}
_RIGHT_CLICK = (EventKind.RIGHT_PRESS, EventKind.RIGHT_RELEASE)
_PRESSES = (EventKind.LEFT_PRESS, EventKind.RIGHT_PRESS, EventKind.MIDDLE_PRESS)
_OFF_THE_BOARD = (-1, -1)


def replay_game(
    layout: Layout,
    moves: Iterable[Move],
    *,
    player: str = "",
    path: Sequence[Event] = (),
    played_at: datetime | None = None,
    mode: ReplayMode = ReplayMode.CLASSIC,
) -> Replay:
    """The replay of a Classic game, timed from its first open. Pauses and ticks leave no trace.

    The moves decide the clicks. The pointer's `path`, if it was recorded, fills the time between them,
    and after the last if the game is unfinished.
    Raises `UnwritableFileError` for holes and scans, and what `apply_move` raises for an illegal move.
    """
    if layout.grid.holes:
        raise UnwritableFileError("A replay file cannot hold a board with holes.")
    moves = list(moves)
    questions = any(move.kind is MoveKind.QUESTION for move in moves)
    events = list(_generate_events(layout, moves, questions, deque(path)))
    return play(
        Recording(
            layout,
            events,
            questions=questions,
            player=player,
            program="Minewise",
            played_at=played_at,
            mode=mode,
        )
    )


def _generate_events(
    layout: Layout, moves: list[Move], questions: bool, path: deque[Event]
) -> Iterator[Event]:
    game = start_game(layout)
    for move in moves:
        if game.status is not Status.PLAYING:
            return
        if move.kind is MoveKind.SCAN:
            raise UnwritableFileError("A replay file cannot hold a sonar scan.")
        before, game = game, apply_move(game, move)
        if move.square is None:
            continue
        square = move.square
        kinds: tuple[EventKind, ...] | None = _BUTTONS.get(move.kind)
        if kinds is None:
            square, kinds, questions = _plan_mark(before, square, move.kind, questions)
        yield from _generate_click(_take_approach(path, move.clock_ms), square, move.clock_ms, kinds)
    yield from ((time_ms, EventKind.MOVE, x, y) for time_ms, _, x, y in path)


def _take_approach(path: deque[Event], clock_ms: int) -> list[Event]:
    approach = []
    while path and path[0][0] <= clock_ms:
        approach.append(path.popleft())
    return approach


def _generate_click(
    approach: list[Event], square: Square, clock_ms: int, kinds: tuple[EventKind, ...]
) -> Iterator[Event]:
    """A click's events. An open or a chord happens on the release, so its press can keep its real time."""
    presses = [index for index, event in enumerate(approach) if event[1] in _PRESSES]
    pressed = presses[-1] if presses and kinds in _BUTTONS.values() else None
    _, _, x, y = event_on(square, clock_ms, EventKind.MOVE)
    if approach and tuple(pixel // STANDARD_SQUARE_SIZE for pixel in approach[-1][2:]) == square:
        x, y = approach[-1][2:]
    for index, (time_ms, _, *place) in enumerate(approach):
        yield time_ms, kinds[0] if index == pressed else EventKind.MOVE, place[0], place[1]
    for kind in (EventKind.MOVE, *kinds[pressed is not None :]):
        yield clock_ms, kind, x, y


def _plan_mark(
    game: GameState, square: Square, wanted: MoveKind, questions: bool
) -> tuple[Square, tuple[EventKind, ...], bool]:
    """Where to click and how, to reach a mark by the right button's cycle, and the setting after."""
    bit = game.rules.grid.bit(square)
    if bit & game.opened:
        return square, _RIGHT_CLICK, questions
    cycle = [MoveKind.UNMARK, MoveKind.FLAG, MoveKind.QUESTION]
    present = MoveKind.FLAG if bit & game.flags else MoveKind.QUESTION if bit & game.questions else cycle[0]
    if present is wanted:
        # On the square, this wasted click would change its mark.
        return _OFF_THE_BOARD, _RIGHT_CLICK, questions
    if (present, wanted) == (MoveKind.FLAG, MoveKind.UNMARK):
        needed, clicks = False, 1
    else:
        needed = questions or wanted is MoveKind.QUESTION
        clicks = (cycle.index(wanted) - cycle.index(present)) % len(cycle)
    toggle = (EventKind.TOGGLE_QUESTIONS,) if needed != questions else ()
    return square, toggle + _RIGHT_CLICK * clicks, needed
