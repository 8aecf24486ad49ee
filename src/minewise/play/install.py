"""What a server remembers of itself: its identity, and the ports of `minewise play`."""

from dataclasses import replace

from minewise.store import players
from minewise.store.database import Database


def read_install(database: Database) -> players.Install:
    return database.read(players.find_install)


def note_port(database: Database, port: int, *, for_good: bool) -> None:
    """Remember the port. Browser storage belongs to one, so later starts need it to find unsent moves."""
    with database.transaction() as transaction:
        old = players.find_install(transaction)
        new = replace(old, running_port=port, last_port=port if for_good else old.last_port)
        if new != old:
            players.save_install(transaction, new)
