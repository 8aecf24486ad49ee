"""Queries on training: a player's progress and mistakes, and the install's corrections to themes."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Text, cast, delete, select, update

from minewise.store.database import Transaction
from minewise.store.engines import put, upsert
from minewise.store.tables import Json, mistakes, outcomes, theme_corrections, training

_MISTAKE = [column for column in mistakes.c if column.name != "player_id"]
_LATEST_FIRST = (mistakes.c.made_ms.desc(), mistakes.c.id)


def find_progress(transaction: Transaction, player: str) -> Json | None:
    return transaction.execute(select(training.c.progress).where(training.c.player_id == player)).scalar()


def save_progress(transaction: Transaction, player: str, progress: Json, rating: int | None) -> None:
    put(transaction, training, {"player_id": player, "progress": progress, "rating": rating})


def find_mistakes(transaction: Transaction, player: str) -> list[Json]:
    """A player's mistakes, latest first."""
    query = select(*_MISTAKE).where(mistakes.c.player_id == player).order_by(*_LATEST_FIRST)
    return list(map(dict, transaction.execute(query).mappings()))


def save_mistakes(transaction: Transaction, player: str, rows: Sequence[Json], most: int) -> None:
    """Save mistakes, in place of any with their ids. Only the player's `most` latest are kept."""
    if not rows:
        return
    put(transaction, mistakes, *({"player_id": player, **row} for row in rows))
    is_theirs = mistakes.c.player_id == player
    kept = select(mistakes.c.id).where(is_theirs).order_by(*_LATEST_FIRST).limit(most)
    transaction.execute(delete(mistakes).where(is_theirs, mistakes.c.id.not_in(kept)))


def delete_mistakes_of(transaction: Transaction, player: str, game_ids: Sequence[str]) -> None:
    transaction.execute(
        delete(mistakes).where(mistakes.c.player_id == player, mistakes.c.game_id.in_(game_ids))
    )


def move_mistakes(transaction: Transaction, player: str, copy_id: str, game_id: str) -> None:
    """Give a game the mistakes of its copy. Of two on one position, the more practised is kept."""
    theirs = (mistakes.c.player_id == player, mistakes.c.game_id.in_([copy_id, game_id]))
    query = select(mistakes.c.id, mistakes.c.theme, cast(mistakes.c.cutting, Text)).where(*theirs)
    found = transaction.execute(query.order_by(mistakes.c.tries, mistakes.c.id))
    kept = {(theme, cutting): mistake_id for mistake_id, theme, cutting in found}
    transaction.execute(delete(mistakes).where(*theirs, mistakes.c.id.not_in(kept.values())))
    transaction.execute(update(mistakes).where(*theirs).values(game_id=game_id))


def list_unstudied(transaction: Transaction, player: str, among_latest: int) -> list[str]:
    """The ids of games, latest first."""
    query = select(outcomes.c.game_id, outcomes.c.studied).where(outcomes.c.player_id == player)
    latest = transaction.execute(query.order_by(outcomes.c.order_ms.desc()).limit(among_latest))
    return [game_id for game_id, studied in latest if not studied]


def mark_studied(transaction: Transaction, game: int) -> None:
    transaction.execute(update(outcomes).where(outcomes.c.game == game).values(studied=True))


def find_corrections(transaction: Transaction) -> dict[str, float]:
    return dict(transaction.execute(select(theme_corrections.c.theme, theme_corrections.c.points)).all())


def add_corrections(transaction: Transaction, points: Mapping[str, float]) -> None:
    """Add to themes' corrections, in one order, so that two players cannot wait for each other."""
    for theme in sorted(points):
        new = upsert(transaction, theme_corrections).values(theme=theme, points=points[theme])
        added = {"points": theme_corrections.c.points + points[theme]}
        transaction.execute(new.on_conflict_do_update(index_elements=["theme"], set_=added))
