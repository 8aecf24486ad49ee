"""The Dailies that each player has cleared. They repeat the career, so that no table has to decode one."""

from collections.abc import Mapping
from datetime import date

from sqlalchemy import bindparam, delete, insert, select

from minewise.store.database import Transaction
from minewise.store.tables import cleared_dailies

_columns = cleared_dailies.c
_IS_THEIRS = _columns.player_id == bindparam("player")
_IS_THAT_DAY = _IS_THEIRS & (_columns.day == bindparam("day"))
_STREAKS = select(_columns.day, _columns.streak).where(_IS_THEIRS)
_STREAK = select(_columns.streak).where(_IS_THAT_DAY)


def has_cleared(transaction: Transaction, player: str, day: date) -> bool:
    return transaction.scalar(_STREAK, {"player": player, "day": day}) is not None


def save_streaks(transaction: Transaction, player: str, streaks: Mapping[date, int]) -> None:
    """Make these the player's cleared days, writing only what differs."""
    old = dict(transaction.execute(_STREAKS, {"player": player}).all())
    if stale := [{"player": player, "day": day} for day, _ in old.items() - streaks.items()]:
        transaction.execute(delete(cleared_dailies).where(_IS_THAT_DAY), stale)
    if new := sorted(streaks.items() - old.items()):
        rows = [{"player_id": player, "day": day, "streak": streak} for day, streak in new]
        transaction.execute(insert(cleared_dailies), rows)
