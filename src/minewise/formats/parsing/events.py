"""What every replay format comes down to: a layout and timed mouse events."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from minewise.core.game import Status
from minewise.core.grid import Square
from minewise.core.layout import Layout
from minewise.formats.replay_mode import ReplayMode

STANDARD_SQUARE_SIZE = 16


class EventKind(StrEnum):
    """What the mouse did. The values are RAWVF's names, where it has one."""

    MOVE = "mv"
    LEFT_PRESS = "lc"
    LEFT_RELEASE = "lr"
    RIGHT_PRESS = "rc"
    RIGHT_RELEASE = "rr"
    MIDDLE_PRESS = "mc"
    MIDDLE_RELEASE = "mr"
    SHIFT_PRESS = "sc"
    TOGGLE_QUESTIONS = "mt"
    EARLY_FLAG = "pf"
    BOTH_PRESS = "cc"
    LEFT_CHANGE = "l"
    RIGHT_CHANGE = "r"
    MIDDLE_CHANGE = "m"


Event = tuple[int, EventKind, int, int]
"""A time, a kind, and pixels from the board's left and top edges.

A replay has thousands, and plain tuples are made ten times as fast as named ones.
"""


@dataclass(frozen=True)
class Recording:
    """A replay as its file gives it, not yet played."""

    layout: Layout
    events: Sequence[Event]
    square_size: int = STANDARD_SQUARE_SIZE
    questions: bool = False
    """Whether question marks are on at the start."""
    left_chords: bool = False
    """Whether a left click on an open square is a chord."""
    player: str = ""
    program: str = ""
    stated_status: Status | None = None
    """How the file says that the game ended, if it does."""
    played_at: datetime | None = None
    mode: ReplayMode = ReplayMode.CLASSIC


def event_on(square: Square, time_ms: int, kind: EventKind, square_size: int = STANDARD_SQUARE_SIZE) -> Event:
    """An event at the centre of a square."""
    x, y = (index * square_size + square_size // 2 for index in square)
    return time_ms, kind, x, y
