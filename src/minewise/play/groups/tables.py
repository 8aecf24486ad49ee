"""A group's tables of its members' own records, which are taken on trust."""

from dataclasses import dataclass
from datetime import date, timedelta

from minewise.core.size import PRESETS
from minewise.modes.classic.rules import Classic
from minewise.modes.daily.rules import Daily
from minewise.play.groups.access import GroupAccess, reading_group
from minewise.store import dailies
from minewise.store.database import Database
from minewise.store.groups import figures
from minewise.store.groups.figures import Win
from minewise.text.fields import Text

_BONUSES = (3, 2, 1)
"""For the day's fastest, on top of one point for clearing it."""
_DAY = timedelta(1)
_CLASSICS = [
    Classic(size.width, size.height, size.mines, no_guess)
    for no_guess in (False, True)
    for size in PRESETS.values()
]


@dataclass(frozen=True)
class DailyRow:
    id: str
    name: str
    time_ms: int
    streak: int


@dataclass(frozen=True)
class UnrankedRow:
    id: str
    name: str
    is_cleared: bool
    streak: int


@dataclass(frozen=True)
class DailyTable:
    day: date
    rows: list[DailyRow]
    """First attempts without help, fastest first."""
    others: list[UnrankedRow]
    """Those who cleared it otherwise, or have a streak to keep."""
    can_watch: bool
    """Whether the caller has cleared it, and so may open the replays."""


@dataclass(frozen=True)
class Score:
    id: str
    name: str
    value: int


@dataclass(frozen=True)
class BestTimes:
    title: Text
    rows: list[Score]


@dataclass(frozen=True)
class GroupTables:
    week: list[Score]
    """Points from the Dailies since Monday."""
    best_ms: list[BestTimes]
    ratings: list[Score]


def read_daily(database: Database, player: str, group_id: str, day: date) -> DailyTable:
    with reading_group(database, player, group_id) as access:
        streaks, wins = _find_current_streaks(access, day), find_first_wins(access, [day])[day]
        can_watch = has_cleared(access, day)
    rows, others, ladder = [], [], Daily(day).ladder
    for member in access.members:
        win, streak = wins.get(member.player_id), streaks.get(member.player_id, 0)
        if win and _is_ranked(win, ladder):
            rows.append(DailyRow(member.id, member.name, win.clock_ms, streak))
        elif win or streak:
            others.append(UnrankedRow(member.id, member.name, win is not None, streak))
    rows.sort(key=lambda row: row.time_ms)
    others.sort(key=lambda row: (not row.is_cleared, -row.streak))
    return DailyTable(day, rows, others, can_watch)


def read_tables(database: Database, player: str, group_id: str, today: date) -> GroupTables:
    with reading_group(database, player, group_id) as access:
        times = figures.find_best_times(access.transaction, group_id, [mode.ladder for mode in _CLASSICS])
        best = [
            BestTimes(mode.title, _rank(access, by_player, lowest_first=True))
            for mode, by_player in zip(_CLASSICS, times, strict=True)
        ]
        ratings = figures.find_ratings(access.transaction, group_id)
        return GroupTables(_rank(access, _score_week(access, today)), best, _rank(access, ratings))


def has_cleared(access: GroupAccess, day: date) -> bool:
    return dailies.has_cleared(access.transaction, access.me.player_id, day)


def find_first_wins(access: GroupAccess, days: list[date]) -> dict[date, dict[str, Win]]:
    """By day and player."""
    slots = {Daily(day).slot: day for day in days}
    first: dict[date, dict[str, Win]] = {day: {} for day in days}
    for win in figures.find_daily_wins(access.transaction, access.group.id, slots):
        first[slots[win.slot]].setdefault(win.player, win)
    return first


def _is_ranked(win: Win, ladder: str) -> bool:
    return win.ranked_ms is not None and win.ladder == ladder


def _find_current_streaks(access: GroupAccess, today: date) -> dict[str, int]:
    """By player, as `DailyCareer.current_streak` counts them: the longest that ends within a day of today."""
    near = figures.find_streaks(access.transaction, access.group.id, today - _DAY, today + _DAY)
    longest: dict[str, int] = {}
    for (player, _), streak in near.items():
        longest[player] = max(streak, longest.get(player, 0))
    return longest


def _score_week(access: GroupAccess, today: date) -> dict[str, int]:
    days, points = [today - back * _DAY for back in range(today.weekday() + 1)], dict[str, int]()
    on_the_day = figures.find_streaks(access.transaction, access.group.id, days[-1], today)
    for day, wins in find_first_wins(access, days).items():
        on_time, ladder = [win for win in wins.values() if (win.player, day) in on_the_day], Daily(day).ladder
        times = sorted(win.clock_ms for win in on_time if _is_ranked(win, ladder))[: len(_BONUSES)]
        for win in on_time:
            is_placed = _is_ranked(win, ladder) and win.clock_ms in times
            bonus = _BONUSES[times.index(win.clock_ms)] if is_placed else 0
            points[win.player] = points.get(win.player, 0) + 1 + bonus
    return points


def _rank(access: GroupAccess, values: dict[str, int], *, lowest_first: bool = False) -> list[Score]:
    scores = [
        Score(one.id, one.name, values[one.player_id]) for one in access.members if one.player_id in values
    ]
    return sorted(scores, key=lambda score: score.value, reverse=not lowest_first)
