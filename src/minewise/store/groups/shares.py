"""Queries on the links that open a player's own games to anyone."""

from sqlalchemy import Row, delete, func, insert, select, update

from minewise.store.database import Transaction
from minewise.store.tables import games, shares


def find_token(transaction: Transaction, game: int) -> str | None:
    return transaction.execute(select(func.min(shares.c.token)).where(shares.c.game == game)).scalar()


def find_shared(transaction: Transaction, token: str) -> Row[str, str] | None:
    """A shared game's player and id."""
    query = select(games.c.player_id, games.c.id).join(shares).where(shares.c.token == token)
    return transaction.execute(query).first()


def replace_token(transaction: Transaction, game: int, token: str | None) -> None:
    """Give a game this link, or none, in place of all that it had."""
    transaction.execute(delete(shares).where(shares.c.game == game))
    if token:
        transaction.execute(insert(shares).values(game=game, token=token))


def move_shares(transaction: Transaction, source: str, target: str) -> None:
    """Point links to one player's games at another's copies of them."""
    copy = games.alias()
    is_same_play = (copy.c.created_ms == games.c.created_ms) & (copy.c.move_count == games.c.move_count)
    # An imported game's id is made from its play, whatever its date.
    is_imported = games.c.slot.startswith("imported/") & copy.c.slot.startswith("imported/")
    is_copy = (copy.c.player_id == target) & (copy.c.id == games.c.id) & (is_same_play | is_imported)
    query = select(games.c.number, copy.c.number).select_from(shares.join(games).join(copy, is_copy))
    for old, new in transaction.execute(query.where(games.c.player_id == source)).all():
        transaction.execute(update(shares).where(shares.c.game == old).values(game=new))
