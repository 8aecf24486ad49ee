"""A replay once it has been played through the rules."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from minewise.core.figures import Pace, Units
from minewise.core.game import GameState, Rules, Status
from minewise.core.layout import Layout
from minewise.core.moves import Move, MoveKind
from minewise.formats.parsing.events import Event
from minewise.formats.replay_mode import ReplayMode

UNRANKED = "Ranking sites will not accept it: they need the checksum of a program that they trust."


@dataclass(frozen=True)
class Clicks:
    """Clicks as replay programs count them: wasted ones too, and left and right ones off the board."""

    left: int = 0
    right: int = 0
    chord: int = 0

    @property
    def total(self) -> int:
        return self.left + self.right + self.chord


@dataclass(frozen=True)
class MouseTrack:
    """The pointer's path and buttons, kept so that a converted replay still shows them."""

    raw_events: list[Event]
    """The events: only moves, plain presses and releases, early flags and toggles."""
    start_ms: int
    """The time of the first open."""
    square_size: int
    questions: bool
    """Whether question marks are on at the start."""
    clearing_questions: frozenset[int]
    """The indexes of the right presses that clear a question mark."""
    skipping_questions: frozenset[int]
    """The indexes of the right presses that take a flag off while question marks are off."""
    blocked_starts: frozenset[int]
    """The indexes of the left releases that a flag stopped from being the first open."""

    @cached_property
    def events(self) -> list[Event]:
        """The events, timed from the first open."""
        return [(time_ms - self.start_ms, kind, x, y) for time_ms, kind, x, y in self.raw_events]


@dataclass(frozen=True)
class Replay:
    layout: Layout
    moves: tuple[Move, ...] = field(repr=False)
    """Every click on the board, wasted or not. The clock starts at the first open, and is 0 before it."""
    time_ms: int
    status: Status
    """How the game ended: `PLAYING` if the events ran out first."""
    clicks: Clicks
    player: str
    program: str
    track: MouseTrack = field(repr=False, compare=False)
    final_state: GameState = field(repr=False, compare=False)
    played_at: datetime | None = field(default=None, compare=False)
    """When it began. It has no time zone if the file gives the time on the player's own clock."""
    warning: str = field(default="", compare=False)
    """A sentence, if the file states an outcome that its clicks do not give."""
    mode: ReplayMode = ReplayMode.CLASSIC

    @property
    def start(self) -> GameState:
        """The state that its moves apply to."""
        return start_game(self.layout, self.mode)

    @property
    def won(self) -> bool:
        return self.status is Status.WON

    @property
    def is_ranked(self) -> bool:
        """Whether it counts for records: a win of more than one click, in a mode that ranks."""
        return self.won and self.mode.is_ranked and self.final_state.cleared_since_start > 0

    @property
    def outcome(self) -> str:
        """`won`, `lost` or `unfinished`."""
        return "unfinished" if self.status is Status.PLAYING else self.status.value

    @property
    def result(self) -> str:
        """The outcome in words, such as "won in 2.500 s"."""
        return f"{self.outcome} {'in' if self.won else 'after'} {self.time_ms / 1000:.3f} s"

    @property
    def has_questions(self) -> bool:
        """Whether a question mark is ever placed, even before the game begins."""
        placed = any(move.kind is MoveKind.QUESTION for move in self.moves)
        return placed or bool(self.track.clearing_questions)

    def measure_pace(self) -> Pace:
        units = Units(self.layout)
        return Pace(units.total, units.count_solved(self.final_state.opened), self.time_ms, self.clicks.total)


def start_game(layout: Layout, mode: ReplayMode = ReplayMode.CLASSIC) -> GameState:
    """The state that a replay's moves apply to. Its first open may be anywhere, even on a mine."""
    return GameState(Rules(layout.grid, layout.mine_bits.bit_count(), guessing=mode.guessing), layout)
