"""A group's tables of its members' own records, which are taken on trust.

Times and points are of the full Daily alone, so that all are of one board. Either Daily keeps a streak.
"""

from dataclasses import dataclass
from datetime import date, timedelta

from minewise.core.size import PRESETS
from minewise.modes.classic.rules import Classic
from minewise.modes.daily.rules import Daily
from minewise.modes.daily.streak import days_near
from minewise.play.groups.access import GroupAccess, Visit
from minewise.store import dailies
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
_LADDERS = tuple(mode.ladder for mode in _CLASSICS)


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
    daily: DailyTable
    week: list[Score]
    """Points from the Dailies since Monday."""
    best_ms: list[BestTimes]
    ratings: list[Score]


@dataclass(frozen=True)
class _Dailies:
    """What the members did in the Dailies of some days, up to today."""

    today: date
    wins: dict[date, dict[str, Win]]
    standings: dict[tuple[str, date], dailies.Standing]
    """By player and day, for each that was kept or forgiven. They reach a day further each way."""

    def standing(self, player: str, day: date) -> dailies.Standing:
        return self.standings.get((player, day), dailies.Standing(0, False, False))


def read_daily(visit: Visit, day: date) -> DailyTable:
    with visit.reading() as access:
        return _rank_daily(access, _find_dailies(access, day, 1))


def read_tables(visit: Visit, today: date) -> GroupTables:
    with visit.reading() as access:
        week = _find_dailies(access, today, today.isoweekday())
        times = figures.find_best_times(access.transaction, visit.group_id, _LADDERS)
        best = [
            BestTimes(mode.title, _rank(access, by_player, lowest_first=True))
            for mode, by_player in zip(_CLASSICS, times, strict=True)
        ]
        ratings = figures.find_ratings(access.transaction, visit.group_id)
        return GroupTables(
            _rank_daily(access, week), _rank(access, _score(week)), best, _rank(access, ratings)
        )


def has_cleared(access: GroupAccess, day: date) -> bool:
    return dailies.has_cleared(access.transaction, access.me.player_id, day)


def find_first_wins(access: GroupAccess, days: list[date]) -> dict[date, dict[str, Win]]:
    """Each member's first win of each Daily, by day and player."""
    slots = {Daily(day).slot: day for day in days}
    first: dict[date, dict[str, Win]] = {day: {} for day in days}
    for win in figures.find_daily_wins(access.transaction, access.group.id, slots):
        first[slots[win.slot]].setdefault(win.player, win)
    return first


def _is_ranked(win: Win, ladder: str) -> bool:
    return win.ranked_ms is not None and win.ladder == ladder


def _find_dailies(access: GroupAccess, today: date, days: int) -> _Dailies:
    wins = find_first_wins(access, [today - back * _DAY for back in range(days)])
    standings = figures.find_standings(access.transaction, access.group.id, today - days * _DAY, today + _DAY)
    return _Dailies(today, wins, standings)


def _rank_daily(access: GroupAccess, found: _Dailies) -> DailyTable:
    today, rows, others = found.today, [], []
    ladder = Daily(today).ladder
    for member in access.members:
        win = found.wins[today].get(member.player_id)
        streak = max(found.standing(member.player_id, day).streak for day in days_near(today))
        if win and _is_ranked(win, ladder):
            rows.append(DailyRow(member.id, member.name, win.clock_ms, streak))
        elif win or streak:
            others.append(UnrankedRow(member.id, member.name, win is not None, streak))
    rows.sort(key=lambda row: row.time_ms)
    others.sort(key=lambda row: (not row.is_cleared, -row.streak))
    return DailyTable(today, rows, others, has_cleared(access, today))


def _score(found: _Dailies) -> dict[str, int]:
    points: dict[str, int] = {}
    for day, wins in found.wins.items():
        ladder = Daily(day).ladder
        on_time = [win for win in wins.values() if found.standing(win.player, day).is_on_the_day]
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
