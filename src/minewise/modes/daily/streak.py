"""A streak of Dailies. It follows from the days that were kept, whatever order they were learnt in.

`js/store/dailies.js` repeats `Streak`, for wins that the server has not heard of.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta

DAYS_TO_EARN = 7
"""A missed day is forgiven if this many days in a row were kept just before it."""


@dataclass(frozen=True)
class Streak:
    last: date
    """The latest day that was kept."""
    length: int = 1
    """The days kept. A forgiven day adds nothing."""
    run: int = 1
    """The days kept since one was missed."""

    @property
    def has_spare_day(self) -> bool:
        return self.run >= DAYS_TO_EARN

    @property
    def covered(self) -> list[date]:
        """The days that it accounts for: its last, and the next if that would be forgiven."""
        return [self.last + timedelta(ahead) for ahead in range(1 + self.has_spare_day)]

    def stands_on(self, day: date) -> bool:
        """Whether keeping this day would carry it on."""
        return (day - self.last).days <= 1 + self.has_spare_day

    def extended(self, day: date) -> "Streak":
        """The streak once a later day is kept."""
        if not self.stands_on(day):
            return Streak(day)
        return Streak(day, self.length + 1, self.run + 1 if (day - self.last).days == 1 else 1)


def trace_streaks(kept: Iterable[date]) -> dict[date, Streak]:
    """The streak as it stood after each day that was kept or is forgiven, in order."""
    streaks: dict[date, Streak] = {}
    streak = None
    for day in sorted(kept):
        streak = streak.extended(day) if streak else Streak(day)
        streaks |= dict.fromkeys(streak.covered, streak)
    return streaks


def days_near(today: date) -> list[date]:
    """The days on which a living streak may end, latest first.

    Today's board can still be played, and a player who has flown west may have cleared tomorrow's.
    """
    return [today + timedelta(ahead) for ahead in (1, 0, -1)]
