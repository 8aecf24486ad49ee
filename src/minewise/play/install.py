"""The install that `minewise play` runs: one database, one player, and the port it last used."""

from minewise.store import players
from minewise.store.database import Database

LOCAL_PLAYER = "local"


def open_install(database: Database) -> players.Install:
    with database.transaction() as transaction:
        if players.find_settings(transaction, LOCAL_PLAYER) is None:
            players.add_player(transaction, LOCAL_PLAYER)
        return players.find_install(transaction)


def remember_port(database: Database, port: int) -> None:
    """Browser storage belongs to a port, so the next start needs this one to find unsent moves."""
    with database.transaction() as transaction:
        players.save_port(transaction, port)
