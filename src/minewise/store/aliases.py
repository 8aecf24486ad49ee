"""Queries on the ids that an imported game's copies had, whose addresses still lead to it."""

from sqlalchemy import select

from minewise.store.database import Transaction
from minewise.store.engines import upsert
from minewise.store.tables import game_aliases, games


def find_game_id(transaction: Transaction, player: str, alias: str) -> str | None:
    query = (
        select(games.c.id)
        .join(game_aliases)
        .where(game_aliases.c.player_id == player, game_aliases.c.id == alias)
    )
    return transaction.execute(query).scalar()


def copy_aliases(transaction: Transaction, source: str, target: str) -> None:
    """Give another player the aliases of the games that they have too."""
    copy = games.alias()
    joined = game_aliases.join(games).join(copy, (copy.c.player_id == target) & (copy.c.id == games.c.id))
    rows = select(copy.c.player_id, game_aliases.c.id, copy.c.number).select_from(joined)
    rows = rows.where(game_aliases.c.player_id == source)
    adding = upsert(transaction, game_aliases).from_select(["player_id", "id", "game"], rows)
    transaction.execute(adding.on_conflict_do_nothing())
