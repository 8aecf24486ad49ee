"""The days that each player has cleared or been forgiven. They repeat the career, so no table decodes one."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from sqlalchemy import bindparam, delete, insert, select

from minewise.store.database import Transaction
from minewise.store.tables import cleared_dailies


class Standing(NamedTuple):
    """How a player stands on one day. The last two fields are of the full board."""

    streak: int
    is_cleared: bool
    is_on_the_day: bool


_columns = cleared_dailies.c
_IS_THEIRS = _columns.player_id == bindparam("player")
_IS_THAT_DAY = _IS_THEIRS & (_columns.day == bindparam("day"))
_STANDINGS = select(*_columns["day", *Standing._fields]).where(_IS_THEIRS)
_IS_CLEARED = select(_columns.is_cleared).where(_IS_THAT_DAY)


def has_cleared(transaction: Transaction, player: str, day: date) -> bool:
    return bool(transaction.scalar(_IS_CLEARED, {"player": player, "day": day}))


def save_standings(transaction: Transaction, player: str, standings: Mapping[date, Standing]) -> None:
    """Make these the player's days, writing only what differs."""
    old = {day: Standing(*rest) for day, *rest in transaction.execute(_STANDINGS, {"player": player})}
    if stale := [{"player": player, "day": day} for day, _ in old.items() - standings.items()]:
        transaction.execute(delete(cleared_dailies).where(_IS_THAT_DAY), stale)
    if new := sorted(standings.items() - old.items()):
        rows = [{"player_id": player, "day": day, **standing._asdict()} for day, standing in new]
        transaction.execute(insert(cleared_dailies), rows)
