"""Where a game's time went, and the one thing that would save the most of it."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise

from minewise.coach.hints import Hint, find_hint
from minewise.core.game import GameState, apply_move
from minewise.core.moves import Move
from minewise.core.visible import position_of
from minewise.reviewing.effort import Effort, MissedChord
from minewise.reviewing.frames import FrameBuilder, ReplayFrames
from minewise.solver.errors import WorkLimitError
from minewise.text.fields import Text
from minewise.text.messages import say
from minewise.training.mistakes import cut_out
from minewise.training.themes import GUESSES, Theme

MOST_MISSED_CHORDS = 200


@dataclass(frozen=True)
class Wait:
    index: int
    """The move that ended it."""
    clock_ms: int
    """When it began."""
    duration_ms: int
    theme: Theme | None
    """Of the easiest deduction on the board. None if the position was too tangled."""
    title: Text


@dataclass(frozen=True)
class Advice:
    title: Text
    reason: Text
    path: str
    """Where to train it."""


@dataclass(frozen=True)
class Timing:
    bbbv: int
    progress: list[int]
    """The clock at which each unit of 3BV was solved."""
    waits: list[Wait]
    """In the order played."""
    wasted: list[int]
    """The clicks that changed nothing, by their place among the moves."""
    missed_chords: list[MissedChord]
    advice: Advice | None


class TimedFrameBuilder:
    """As `FrameBuilder`, and then names the theme of each wait."""

    def __init__(
        self,
        start: GameState,
        moves: Sequence[Move],
        apply: Callable[[GameState, Move], GameState] = apply_move,
        *,
        is_timed: bool = True,
    ) -> None:
        self._effort = Effort(start)
        self._builder = FrameBuilder(start, moves, apply, self._see)
        self._is_timed = is_timed
        self._frames: ReplayFrames | None = None
        self._before_last = start
        self._waits: list[Wait] = []

    def work(self, is_time_up: Callable[[], bool]) -> tuple[ReplayFrames, Timing] | None:
        frames = self._frames = self._frames or self._builder.work(is_time_up)
        if frames is None:
            return None
        effort = self._effort
        while effort.waits and self._is_timed:
            self._waits.append(_name_wait(*effort.waits.pop()))
            if is_time_up():
                return None
        waits, chords = sorted(self._waits, key=lambda wait: wait.index), effort.list_missed_chords()
        advice = self._advise_on_loss(frames)
        if advice is None and self._is_timed:
            advice = _advise_on_time(waits, len(effort.wasted), chords, _measure_click_ms(frames))
        chords = chords[:MOST_MISSED_CHORDS]
        return frames, Timing(effort.bbbv, effort.progress, waits, effort.wasted, chords, advice)

    def _see(self, before: GameState, move: Move, after: GameState) -> None:
        self._before_last = before
        self._effort.see(before, move, after)

    def _advise_on_loss(self, frames: ReplayFrames) -> Advice | None:
        """No saving of seconds is worth as much as the game."""
        if frames.review.cause != "mistake":
            return None
        fatal = frames.review.moves[-1]
        theme = _name_theme(self._before_last, fatal.hint)
        reason = say("advice.guess" if theme in GUESSES else "advice.loss")
        return Advice(theme.label, reason, f"/train#rated/{theme}") if theme else None


def _name_wait(duration_ms: int, index: int, before: GameState, move: Move) -> Wait:
    theme = None
    assert before.layout is not None
    # A hint would point out a wrong flag first, however hard that is to see.
    before = replace(before, flags=before.flags & before.layout.mine_bits)
    with suppress(WorkLimitError):
        hint = find_hint(position_of(before), move.square)
        theme = _name_theme(before, hint if hint and not hint.steps[-1].guess else None)
    title = theme.label if theme else say("wait.unnamed")
    return Wait(index, move.clock_ms - duration_ms, duration_ms, theme, title)


def _name_theme(game: GameState, hint: Hint | None) -> Theme | None:
    with suppress(WorkLimitError):
        return cut_out(position_of(game), hint)[0]
    return None


def _measure_click_ms(frames: ReplayFrames) -> int:
    """The player's usual time from one click to the next."""
    clocks = [frame.clock_ms for frame in frames.frames if frame.square]
    gaps = sorted(later - earlier for earlier, later in pairwise(clocks))
    return gaps[len(gaps) // 2] if gaps else 0


def _advise_on_time(
    waits: list[Wait], wasted: int, chords: list[MissedChord], click_ms: int
) -> Advice | None:
    """A wait costs what it took beyond a usual click, and a needless click costs a usual one."""
    by_theme: Counter[Theme] = Counter()
    for wait in waits:
        if wait.theme:
            by_theme[wait.theme] += wait.duration_ms - click_ms
    choices = []
    for theme, lost_ms in by_theme.most_common(1):
        count = sum(wait.theme is theme for wait in waits)
        reason = say("advice.waits", count=count, seconds=f"{lost_ms / 1000:.1f}")
        choices.append((lost_ms, Advice(theme.label, reason, f"/train#rated/{theme}")))
    for key, clicks in (("wasted", wasted), ("chords", sum(chord.saves for chord in chords))):
        reason = say(f"advice.{key}", count=clicks, seconds=f"{clicks * click_ms / 1000:.1f}")
        choices.append((clicks * click_ms, Advice(say(f"advice.{key}.title"), reason, "/train#sprint")))
    lost_ms, advice = max(choices, key=lambda choice: choice[0])
    return advice if lost_ms >= 100 else None
