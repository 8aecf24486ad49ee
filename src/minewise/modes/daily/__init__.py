"""Daily."""

from dataclasses import dataclass
from datetime import date, timedelta

from minewise.dealer.grade import Grade
from minewise.modes.base.package import ModePackage, Progress, Screen
from minewise.modes.base.sizes import measures_of, title_of
from minewise.modes.daily.board import grade_on, size_on
from minewise.modes.daily.career import DailyCareer, Day
from minewise.modes.daily.rules import DAYS_AHEAD, FIRST_DAY, Daily
from minewise.text.fields import Text


@dataclass(frozen=True)
class DailyBoard:
    measures: Text
    grade: Grade
    best_ms: int | None
    """The best first attempt on a board of its size."""


@dataclass(frozen=True)
class Calendar:
    """A player's Dailies. `days`, `waiting`, `size` and `best_ms` are of the full boards.

    `size` is of today's board, and `best_ms` the best first attempt on today's weekday. `boards` describes
    both boards of today and of the next seven days, by slot.
    """

    days: dict[date, Day]
    quick_days: dict[date, Day]
    waiting: list[date]
    current_streak: int
    best_streak: int
    size: Text
    best_ms: int | None
    boards: dict[str, DailyBoard]
    first_day: date = FIRST_DAY


def read_calendar(progress: Progress[DailyCareer]) -> Calendar:
    career, today = progress.career, progress.today
    boards = {
        daily.slot: DailyBoard(
            measures_of(size_on(daily.day, daily.quick)),
            grade_on(daily.day, daily.quick),
            progress.best_ms.get(daily.ladder),
        )
        for daily in _coming_games(progress)
    }
    return Calendar(
        career.days,
        career.quick_days,
        [daily.day for daily, _ in progress.waiting if not daily.quick],
        career.current_streak(today),
        career.best_streak,
        title_of(size_on(today)),
        progress.best_ms.get(Daily(today).ladder),
        boards,
    )


def _coming_games(progress: Progress[DailyCareer]) -> list[Daily]:
    days = (progress.today + timedelta(ahead) for ahead in range(DAYS_AHEAD + 1))
    return [Daily(day, quick=quick) for day in days for quick in (True, False)]


def _full_game(day: date) -> Daily:
    return Daily(day)


def _quick_game(day: date) -> Daily:
    return Daily(day, quick=True)


PACKAGE = ModePackage(
    Daily,
    10,
    {"/daily/{day}": _full_game, "/daily/quick/{day}": _quick_game},
    {
        "/daily": Screen("calendar.html", works_offline=True),
        "/daily/quick": Screen("quick.html", works_offline=True),
    },
    likely_games=_coming_games,
    hub=read_calendar,
    hub_route="/calendar",
)
