"""What a server remembers of itself: its identity, and the port that it last used."""

from minewise.store import players
from minewise.store.database import Database


def read_install(database: Database) -> players.Install:
    with database.reading() as transaction:
        return players.find_install(transaction)


def remember_port(database: Database, port: int) -> None:
    """Browser storage belongs to a port, so the next start needs this one to find unsent moves."""
    with database.transaction() as transaction:
        if players.find_install(transaction).last_port != port:
            players.save_port(transaction, port)
