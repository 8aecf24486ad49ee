"""The moves that make up a game's record."""

from dataclasses import dataclass
from enum import StrEnum

from minewise.core.errors import IllegalMoveError
from minewise.core.grid import Square


class MoveKind(StrEnum):
    """What a move does. A mark names its result, so a record reads the same under any settings."""

    OPEN = "open"
    CHORD = "chord"
    FLAG = "flag"
    QUESTION = "question"
    UNMARK = "unmark"
    SCAN = "scan"
    PAUSE = "pause"
    RESUME = "resume"
    ASSIST = "assist"
    """The player took a hint or looked at the odds."""
    TICK = "tick"
    """Only time passes. It is how a countdown runs out with no input."""
    AUTO_FLAG = "auto_flag"
    """The player had flags placed for them. Those follow as ordinary flags."""


_WITHOUT_SQUARE = {MoveKind.PAUSE, MoveKind.RESUME, MoveKind.ASSIST, MoveKind.TICK, MoveKind.AUTO_FLAG}


@dataclass(frozen=True, slots=True)
class Move:
    kind: MoveKind
    square: Square | None = None
    clock_ms: int = 0
    """The game clock, which stands still during pauses and deals."""

    def __post_init__(self) -> None:
        if (self.kind in _WITHOUT_SQUARE) != (self.square is None):
            raise wrong_square(self.kind)


MoveFields = tuple[MoveKind, Square | None, int]
"""A move as a plain tuple, for a long record, where a `Move` each would be most of the cost."""


def wrong_square(kind: MoveKind) -> IllegalMoveError:
    return IllegalMoveError(f"The move '{kind}' takes {'no' if kind in _WITHOUT_SQUARE else 'a'} square.")
