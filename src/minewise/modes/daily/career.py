"""What is remembered of a player's Dailies."""

from dataclasses import dataclass, field, replace
from datetime import date

from minewise.modes.daily.streak import Streak, days_near, trace_streaks
from minewise.text.fields import Text


@dataclass(frozen=True)
class Day:
    """What a player has done on one board."""

    attempts: int = 0
    cleared: bool = False
    on_the_day: bool = False
    """Cleared in a game begun on its own date, so that it counts for streaks."""
    assisted: bool = False
    share: Text | None = None
    """The result to share, from the first clearing."""

    def merged_with(self, other: "Day") -> "Day":
        return Day(
            max(self.attempts, other.attempts),
            self.cleared or other.cleared,
            self.on_the_day or other.on_the_day,
            self.assisted or other.assisted,
            self.share or other.share,
        )


@dataclass(frozen=True)
class DailyCareer:
    days: dict[date, Day] = field(default_factory=dict)
    """Of the full boards."""
    quick_days: dict[date, Day] = field(default_factory=dict)

    def days_of(self, quick: bool) -> dict[date, Day]:
        return self.quick_days if quick else self.days

    def with_days(self, quick: bool, changed: dict[date, Day]) -> "DailyCareer":
        days = self.days_of(quick) | changed
        return replace(self, quick_days=days) if quick else replace(self, days=days)

    @property
    def streaks(self) -> dict[date, Streak]:
        """By each day that was kept, with either board, or is forgiven."""
        tables = self.days, self.quick_days
        return trace_streaks({when for days in tables for when, day in days.items() if day.on_the_day})

    def streak_on(self, today: date) -> Streak | None:
        streaks = self.streaks
        living = (streaks[day] for day in days_near(today) if day in streaks)
        return max(living, key=lambda streak: streak.length, default=None)

    def current_streak(self, today: date) -> int:
        streak = self.streak_on(today)
        return streak.length if streak else 0

    @property
    def best_streak(self) -> int:
        return max((streak.length for streak in self.streaks.values()), default=0)
