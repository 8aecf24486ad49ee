"""The mouse state machine that replay programs share: it turns presses and releases into moves."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate

from minewise.core.game import RunningGame, Status
from minewise.core.grid import Bits, Square
from minewise.core.moves import Move, MoveKind
from minewise.formats.limits import check_event_count
from minewise.formats.parsing.events import Event, EventKind, Recording
from minewise.formats.parsing.names import to_plain_name
from minewise.formats.replay import Clicks, MouseTrack, Replay, start_game


def play(recording: Recording) -> Replay:
    """Play the events until the game ends or they run out."""
    check_event_count(len(recording.events))
    mouse = _Mouse(recording)
    mouse.take_all(_keep_in_order(recording.events))

    track, status, stated = mouse.track, mouse.game.status, recording.stated_status
    last_ms = track[-1][0] if track else 0
    start_ms = last_ms if mouse.start_ms is None else mouse.start_ms
    disagrees = stated is not None and stated is not status
    return Replay(
        recording.layout,
        tuple(mouse.moves),
        last_ms - start_ms,
        status,
        Clicks(mouse.left_clicks, mouse.right_clicks, mouse.chords),
        to_plain_name(recording.player),
        to_plain_name(recording.program),
        MouseTrack(
            track,
            start_ms,
            recording.square_size,
            recording.questions,
            frozenset(mouse.clearing_questions),
            frozenset(mouse.skipping_questions),
            frozenset(mouse.blocked_starts),
        ),
        # A right click that turned out to be half of a chord is no move.
        replace(mouse.game.to_state(), clicks=len(mouse.moves)),
        recording.played_at,
        f"The file says that the game was {stated}, but its clicks do not end that way." if disagrees else "",
        recording.mode,
    )


def _keep_in_order(events: Sequence[Event]) -> Sequence[Event]:
    """The events, with any that is dated before the last taken to come with it."""
    times = [event[0] for event in events]
    if times == sorted(times):
        return events
    return [(time_ms, *event[1:]) for time_ms, event in zip(accumulate(times, max), events, strict=True)]


class _Mouse:
    """Plays events, and rewrites them as a track of the few kinds that every format can hold."""

    def __init__(self, recording: Recording) -> None:
        self.game = RunningGame(start_game(recording.layout, recording.mode))
        self.moves: list[Move] = []
        self.track: list[Event] = []
        self.clearing_questions: list[int] = []
        self.skipping_questions: list[int] = []
        self.blocked_starts: list[int] = []
        self.start_ms: int | None = None
        self.left_clicks = self.right_clicks = self.chords = 0

        self._recording = recording
        self._grid = recording.layout.grid
        self._questions = recording.questions
        self._left = self._right = self._middle = self._shift = False
        self._spent = False
        """The held left button has already chorded."""
        self._refund = False
        """The held right button's press changed nothing, so it is no click if a chord follows."""
        self._refunded_move: int | None = None
        self._left_press = 0
        """Where in the track the held left button went down."""
        self._event: Event = (0, EventKind.MOVE, 0, 0)
        self._square: Square | None = None
        self._bit: Bits = 0

    def take_all(self, events: Sequence[Event]) -> None:
        """Play the events. Nine in ten only move the pointer, and are copied in runs."""
        move, playing, game, taken = EventKind.MOVE, Status.PLAYING, self.game, 0
        for index in [index for index, event in enumerate(events) if event[1] is not move]:
            self.track += events[taken:index]
            taken = index + 1
            self._take(events[index])
            if game.status is not playing:
                return
        self.track += events[taken:]

    def _take(self, event: Event) -> None:
        _, kind, x, y = self._event = event
        size, game, grid = self._recording.square_size, self.game, self._grid
        x, y = x // size, y // size
        if 0 <= x < grid.width and 0 <= y < grid.height:
            self._square, self._bit = (x, y), 1 << y * grid.stride + x
        else:
            self._square, self._bit = None, 0
        played = _ACTIONS[kind](self)
        self.track.append(event if played is kind else self._event_as(played))
        if not (game.opened or game.exploded or game.flags or game.questions):
            # To these programs, a board that is blank again is a game that has not begun.
            self.left_clicks = self.right_clicks = self.chords = 0
            self.moves.clear()

    def _event_as(self, kind: EventKind) -> Event:
        time_ms, _, x, y = self._event
        return time_ms, kind, x, y

    def _flag_early(self) -> EventKind:
        self.right_clicks += 1
        self._move(MoveKind.FLAG)
        return EventKind.EARLY_FLAG

    def _toggle_questions(self) -> EventKind:
        self._questions = not self._questions
        return EventKind.TOGGLE_QUESTIONS

    def _press_left(self, *, shift: bool = False) -> EventKind:
        if self._left:
            return EventKind.MOVE
        self._left, self._spent, self._shift = True, False, shift
        self._left_press = len(self.track)
        return EventKind.LEFT_PRESS

    def _release_left(self) -> EventKind:
        if not self._left:
            return EventKind.MOVE
        shift, self._left, self._shift = self._shift, False, False
        if self._right:
            self._chord_step()
        elif self._spent:
            pass
        elif shift or (self._recording.left_chords and self._bit & self.game.opened):
            # Not every format has a chord with the left button alone, but all have the middle button.
            self._chord_step()
            time_ms, _, x, y = self.track[self._left_press]
            self.track[self._left_press] = (time_ms, EventKind.MIDDLE_PRESS, x, y)
            return EventKind.MIDDLE_RELEASE
        else:
            self.left_clicks += 1
            if self.start_ms is None and self._bit & self.game.openable:
                self.start_ms = self._event[0]
            elif self.start_ms is None and self._bit:
                self.blocked_starts.append(len(self.track))
            self._move(MoveKind.OPEN)
        return EventKind.LEFT_RELEASE

    def _press_right(self) -> EventKind:
        if self._right:
            return EventKind.MOVE
        self._right = True
        self._refund = not self._left and (self._square is None or bool(self._bit & self.game.opened))
        if not self._left:
            self.right_clicks += 1
            self._refunded_move = None if self._square is None else len(self.moves)
            self._mark()
        return EventKind.RIGHT_PRESS

    def _release_right(self) -> EventKind:
        if not self._right:
            return EventKind.MOVE
        if self._left:
            self._chord_step()
            self._spent, self._shift = True, False
        self._right = self._refund = False
        return EventKind.RIGHT_RELEASE

    def _press_both(self) -> EventKind:
        if self._right:
            return self._press_left()
        if not self._left:
            # Left goes first, so that the right press marks nothing.
            self.track.append(self._event_as(self._press_left()))
        return self._press_right()

    def _set_middle(self, *, down: bool) -> EventKind:
        self._middle = down
        if down:
            return EventKind.MIDDLE_PRESS
        self._chord()
        return EventKind.MIDDLE_RELEASE

    def _mark(self) -> None:
        if self._bit & self.game.flags and self._questions:
            self._move(MoveKind.QUESTION)
        elif self._bit & self.game.flags:
            self.skipping_questions.append(len(self.track))
            self._move(MoveKind.UNMARK)
        elif self._bit & self.game.questions:
            self.clearing_questions.append(len(self.track))
            self._move(MoveKind.UNMARK)
        else:
            self._move(MoveKind.FLAG)

    def _chord_step(self) -> None:
        if self._refund:
            self._refund = False
            self.right_clicks -= 1
            if self._refunded_move is not None:
                del self.moves[self._refunded_move]
        self._chord()

    def _chord(self) -> None:
        if self._square is not None:
            self.chords += 1
            self._move(MoveKind.CHORD)

    def _move(self, kind: MoveKind) -> None:
        if self._square is not None:
            clock_ms = 0 if self.start_ms is None else self._event[0] - self.start_ms
            self.game.apply(kind, self._square, clock_ms)
            self.moves.append(Move(kind, self._square, clock_ms))


_ACTIONS: dict[EventKind, Callable[[_Mouse], EventKind]] = {
    EventKind.LEFT_PRESS: _Mouse._press_left,
    EventKind.SHIFT_PRESS: lambda mouse: mouse._press_left(shift=True),
    EventKind.LEFT_RELEASE: _Mouse._release_left,
    EventKind.LEFT_CHANGE: lambda mouse: mouse._release_left() if mouse._left else mouse._press_left(),
    EventKind.RIGHT_PRESS: _Mouse._press_right,
    EventKind.RIGHT_RELEASE: _Mouse._release_right,
    EventKind.RIGHT_CHANGE: lambda mouse: mouse._release_right() if mouse._right else mouse._press_right(),
    EventKind.BOTH_PRESS: _Mouse._press_both,
    EventKind.MIDDLE_PRESS: lambda mouse: mouse._set_middle(down=True),
    EventKind.MIDDLE_RELEASE: lambda mouse: mouse._set_middle(down=False),
    EventKind.MIDDLE_CHANGE: lambda mouse: mouse._set_middle(down=not mouse._middle),
    EventKind.EARLY_FLAG: _Mouse._flag_early,
    EventKind.TOGGLE_QUESTIONS: _Mouse._toggle_questions,
}
"""The action for each kind of event. It returns the kind that stands for the event in the track."""
