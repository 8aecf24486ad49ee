"""Queries on the pointer's paths, of which a game has one at most."""

from collections.abc import Collection, Sequence

from sqlalchemy import bindparam, delete, func, insert, select

from minewise.store.database import Transaction
from minewise.store.tables import Json, pointer_paths

_columns = pointer_paths.c
_ADD = insert(pointer_paths)
_SUM_KB = select(func.sum(_columns.kb)).where(_columns.game.in_(bindparam("games", expanding=True)))
_LAPSING = select(_columns.game).where(_columns.player_id == bindparam("player"), _columns.lapses)
_LAPSED = _LAPSING.order_by(_columns.game.desc()).offset(bindparam("keeping"))
_DELETE_LAPSED = delete(pointer_paths).where(_columns.game.in_(_LAPSED)).returning(_columns.kb)


def add_paths(transaction: Transaction, rows: Sequence[Json]) -> None:
    if rows:
        transaction.execute(_ADD, rows)


def find_paths(transaction: Transaction, games: Collection[int]) -> dict[int, bytes]:
    query = select(_columns.game, _columns.packed).where(_columns.game.in_(games))
    return dict(transaction.execute(query).all())


def sum_kb(transaction: Transaction, games: Collection[int]) -> int:
    return transaction.scalar(_SUM_KB, {"games": list(games)}) or 0


def delete_lapsed(transaction: Transaction, player: str, keeping: int) -> int:
    """Delete all but the latest of the paths that lapse, and return the KB that they took."""
    return sum(transaction.scalars(_DELETE_LAPSED, {"player": player, "keeping": keeping}))
