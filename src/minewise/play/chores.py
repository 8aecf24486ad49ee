"""Finishing the long jobs that nobody waits for, and those that a kill or an outage cut short."""

import threading

from minewise.play.groups.deleting import finish_deleting_groups
from minewise.play.later import or_later
from minewise.play.players.ending import finish_players
from minewise.store.database import Database

CHORES = (finish_players, finish_deleting_groups)
"""Each finds its work in the database, writes nothing if there is none, and can run twice at once."""
_EVERY_SECONDS = 60


class Chores:
    """The thread that does the chores, when it is started and then at intervals."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._closed = threading.Event()
        self._due = threading.Event()

    def start(self) -> None:
        # A chore can be cut short at any point, so a server that is stopping does not wait for it.
        threading.Thread(target=self._run, name="chores", daemon=True).start()

    def hurry(self) -> None:
        """Do new work now, without waiting for the interval."""
        self._due.set()

    def close(self) -> None:
        self._closed.set()
        self._due.set()

    def _run(self) -> None:
        while not self._closed.is_set():
            for chore in CHORES:
                with or_later():
                    chore(self._database)
            self._due.wait(_EVERY_SECONDS)
            self._due.clear()
