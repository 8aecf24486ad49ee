"""Why a stretch took more clicks than its short way."""

from dataclasses import dataclass
from typing import Literal

from minewise.core.moves import MoveKind
from minewise.reviewing.efficiency.stretches import Stretch
from minewise.text.fields import Text
from minewise.text.messages import say

Habit = Literal["wasted", "idle_marks", "before_blank", "single_opens", "thin_chords"]

_LESSONS: dict[Habit, str] = {
    "idle_marks": "flag-payoff",
    "thin_chords": "flag-payoff",
    "single_opens": "chording",
}


@dataclass(frozen=True)
class LessonLink:
    title: Text
    path: str


@dataclass(frozen=True)
class Reason:
    habit: Habit
    clicks: int
    """How many of the player's clicks it is about."""
    text: Text
    lesson: LessonLink | None


def list_reasons(stretch: Stretch) -> list[Reason]:
    """The habits that cost clicks, the costliest first. No click is told of twice."""
    layout, tidied, way = stretch.log.layout, stretch.tidied, stretch.way
    wasted = sum(click.is_wasted for click in stretch.clicks)
    idle = len(stretch) - wasted - len(tidied)
    # A flag that the short way places too was a good one. The fault was in not using it.
    placed = {(click.kind, click.square) for click in stretch.clicks if not click.is_wasted}
    unused = sum(move[0] is MoveKind.FLAG for move in placed.intersection(way.moves).difference(tidied.moves))

    opens = [square for kind, square in tidied.moves if kind is MoveKind.OPEN]
    shore = layout.grid.spread(stretch.opened & layout.zero_bits) & ~layout.zero_bits
    early = sum(
        bool(layout.grid.bit(each) & shore) and (MoveKind.OPEN, each) not in way.moves for each in opens
    )
    singles, way_opens = len(opens) - early, way.count(MoveKind.OPEN)
    chording = len(tidied) - len(opens)
    chords = tidied.count(MoveKind.CHORD)
    more_chording = chording - (len(way) - way_opens)

    # Each habit's cost, and the clicks that show it.
    found: dict[Habit, tuple[int, int]] = {
        "wasted": (wasted, wasted),
        "idle_marks": (idle - unused, idle - unused),
        "before_blank": (early, early),
        "single_opens": (singles - way_opens + min(0, more_chording + unused), singles),
        "thin_chords": (more_chording + min(0, singles - way_opens), chording),
    }
    return [
        Reason(habit, clicks, say(f"habit.{habit}", count=clicks, chords=chords), _link(habit, chords))
        for habit, (cost, clicks) in sorted(found.items(), key=lambda entry: -entry[1][0])
        if cost > 0 and (habit != "single_opens" or way.count(MoveKind.CHORD))
    ]


def _link(habit: Habit, chords: int) -> LessonLink | None:
    # A player who chords knows how, and may do it more once it is quicker.
    name = "one-and-a-half" if habit == "single_opens" and chords else _LESSONS.get(habit)
    return LessonLink(say(f"way.lesson.{name}"), f"/train#course/{name}") if name else None
