"""The one thing that would most improve a game."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from minewise.core.game import GameState
from minewise.reviewing.effort import Effort
from minewise.reviewing.hesitations import Hesitation, find_missed_theme
from minewise.reviewing.judging import JudgedMove
from minewise.text.fields import Text
from minewise.text.messages import say
from minewise.training.themes import GUESSES, Theme


@dataclass(frozen=True)
class Advice:
    title: Text
    reason: Text
    path: str
    """Where to train it."""


def advise_on_loss(before: GameState, fatal: JudgedMove) -> Advice | None:
    theme = find_missed_theme(before, fatal.hint)
    if fatal.wrong_flags and theme is Theme.ALL_SAFE:
        # Pressing the number was that very rule. What failed was knowing a mine.
        return Advice(say("advice.flags.title"), say("advice.flags"), f"/train#rated/{Theme.ALL_MINES}")
    reason = say("advice.guess" if theme in GUESSES else "advice.loss")
    return Advice(theme.skill, reason, f"/train#rated/{theme}") if theme else None


def advise_on_time(hesitations: Sequence[Hesitation], effort: Effort, clocks: list[int]) -> Advice | None:
    """Whatever cost the most seconds, in a game whose clicks came at these `clocks`.

    A hesitation costs what it took beyond a usual click, and a needless click costs a usual one.
    """
    gaps = sorted(later - earlier for earlier, later in pairwise(clocks))
    click_ms = gaps[len(gaps) // 2] if gaps else 0
    by_theme: Counter[Theme] = Counter()
    for hesitation in hesitations:
        if hesitation.theme:
            by_theme[hesitation.theme] += hesitation.duration_ms - click_ms
    choices = []
    for theme, lost_ms in by_theme.most_common(1):
        count = sum(hesitation.theme is theme for hesitation in hesitations)
        reason = say("advice.waits", count=count, seconds=f"{lost_ms / 1000:.1f}")
        choices.append((lost_ms, Advice(theme.skill, reason, f"/train#rated/{theme}")))
    for key, clicks, path in (
        ("wasted", len(effort.wasted), "/train#clicks"),
        ("chords", effort.count_unchorded(), "/train#course/chording"),
    ):
        reason = say(f"advice.{key}", count=clicks, seconds=f"{clicks * click_ms / 1000:.1f}")
        choices.append((clicks * click_ms, Advice(say(f"advice.{key}.title"), reason, path)))
    lost_ms, advice = max(choices, key=lambda choice: choice[0])
    return advice if lost_ms >= 100 else None
