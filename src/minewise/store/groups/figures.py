"""Queries on members' own records. None of them finds a member who hides their figures.

Each goes straight to the rows that it shows, so its cost does not grow with the members' histories.
"""

from collections.abc import Collection
from datetime import date
from functools import cache
from typing import NamedTuple

from sqlalchemy import Executable, bindparam, select

from minewise.store.dailies import Standing
from minewise.store.database import Transaction
from minewise.store.tables import IS_DAILY, cleared_dailies, games, members, outcomes, training


class Win(NamedTuple):
    player: str
    game_id: str
    slot: str
    ladder: str
    clock_ms: int
    ranked_ms: int | None


_IS_SHOWING = (members.c.group_id == bindparam("group")) & ~members.c.hides_figures
_SHOWING = select(members.c.player_id).where(_IS_SHOWING)
_WINS = (
    select(*games.c["player_id", "id", "slot", "ladder"], outcomes.c.clock_ms, games.c.ranked_ms)
    .join(outcomes)
    .where(games.c.player_id.in_(_SHOWING), IS_DAILY, games.c.slot.in_(bindparam("slots", expanding=True)))
    .where(outcomes.c.outcome == "won")
    .order_by(outcomes.c.order_ms)
)
_STANDINGS = select(*cleared_dailies.c["player_id", "day", *Standing._fields]).where(
    cleared_dailies.c.player_id.in_(_SHOWING),
    cleared_dailies.c.day.between(bindparam("first"), bindparam("last")),
    cleared_dailies.c.streak > 0,
)
_RATINGS = select(training.c.player_id, training.c.rating).where(
    training.c.player_id.in_(_SHOWING), training.c.rating.is_not(None)
)


def find_daily_wins(transaction: Transaction, group_id: str, slots: Collection[str]) -> list[Win]:
    """Members' wins of these Dailies, earliest first."""
    return list(map(Win._make, transaction.execute(_WINS, {"group": group_id, "slots": list(slots)}).all()))


def find_standings(
    transaction: Transaction, group_id: str, first: date, last: date
) -> dict[tuple[str, date], Standing]:
    """Each day that was kept or forgiven, by player and day."""
    rows = transaction.execute(_STANDINGS, {"group": group_id, "first": first, "last": last}).all()
    return {(player, day): Standing(*rest) for player, day, *rest in rows}


def find_best_times(
    transaction: Transaction, group_id: str, ladders: tuple[str, ...]
) -> list[dict[str, int]]:
    """The best times on each ladder, by player."""
    rows = transaction.execute(_select_best_times(ladders), {"group": group_id}).all()
    return [{row[0]: row[at] for row in rows if row[at] is not None} for at, _ in enumerate(ladders, 1)]


def find_ratings(transaction: Transaction, group_id: str) -> dict[str, int]:
    """Members' ratings, by player."""
    return dict(transaction.execute(_RATINGS, {"group": group_id}).all())


@cache
def _select_best_times(ladders: tuple[str, ...]) -> Executable:
    is_ranked = games.c.player_id == members.c.player_id, games.c.ranked_ms.is_not(None)
    best = select(games.c.ranked_ms).where(*is_ranked).order_by(games.c.ranked_ms).limit(1)
    columns = (best.where(games.c.ladder == ladder).scalar_subquery() for ladder in ladders)
    return select(members.c.player_id, *columns).where(_IS_SHOWING)
