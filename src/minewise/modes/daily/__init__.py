"""Daily."""

from dataclasses import dataclass
from datetime import date, timedelta

from minewise.modes.base.package import ModePackage, Progress, Screen
from minewise.modes.base.sizes import title_of
from minewise.modes.daily.board import size_on
from minewise.modes.daily.rules import DAYS_AHEAD, FIRST_DAY, Daily, DailyCareer, Day
from minewise.text.fields import Text


@dataclass(frozen=True)
class Calendar:
    """`size` is of today's board, and `best_ms` the best first attempt on today's weekday."""

    days: dict[date, Day]
    waiting: list[date]
    current_streak: int
    best_streak: int
    size: Text
    best_ms: int | None
    first_day: date = FIRST_DAY


def read_calendar(progress: Progress[DailyCareer]) -> Calendar:
    career, today = progress.career, progress.today
    return Calendar(
        career.days,
        [daily.day for daily, _ in progress.waiting],
        career.current_streak(today),
        career.best_streak,
        title_of(size_on(today)),
        progress.best_ms.get(Daily(today).ladder),
    )


def _game(day: date) -> Daily:
    return Daily(day)


def _share_of_a_week(progress: Progress[DailyCareer]) -> float:
    return min(1, progress.career.current_streak(progress.today) / 7)


PACKAGE = ModePackage(
    Daily,
    10,
    {"/daily/{day}": _game},
    {"/daily": Screen("calendar.html", works_offline=True)},
    _share_of_a_week,
    lambda progress: [Daily(progress.today + timedelta(ahead)) for ahead in range(DAYS_AHEAD + 1)],
    read_calendar,
    "/calendar",
)
