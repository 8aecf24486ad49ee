"""How one server process learns that another has changed a group.

The counters on a group's row are the truth. PostgreSQL's NOTIFY only says that it is time to read them.
"""

import threading
from collections.abc import Callable, Collection
from contextlib import suppress

from sqlalchemy import URL, bindparam, func, select, update

from minewise.store import engines
from minewise.store.database import Transaction
from minewise.store.tables import groups

_CHANNEL = "minewise_groups"
_RETRY_SECONDS = 2
_WAIT_SECONDS = 0.5

_IS_WANTED = groups.c.id.in_(bindparam("ids", expanding=True))
_COUNT = update(groups).where(_IS_WANTED)
_COUNT = _COUNT.values(
    changes=groups.c.changes + 1, major_changes=groups.c.major_changes + bindparam("major")
)
_COUNTS = select(groups.c.id, groups.c.changes, groups.c.major_changes).where(_IS_WANTED)
_NOTIFY = select(func.pg_notify(_CHANNEL, ""))


def announce(transaction: Transaction, group_ids: Collection[str], *, is_major: bool = True) -> None:
    if group_ids:
        transaction.execute(_COUNT, {"ids": list(group_ids), "major": int(is_major)})
        if not engines.is_sqlite(transaction.engine.url):
            transaction.execute(_NOTIFY)


def count_changes(transaction: Transaction, group_ids: Collection[str]) -> dict[str, tuple[int, int]]:
    """All changes and major ones, for each group that exists."""
    rows = transaction.execute(_COUNTS, {"ids": list(group_ids)})
    return {group_id: (changes, major) for group_id, changes, major in rows}


class Listener:
    """A thread that calls `on_change` whenever PostgreSQL says that some group has changed."""

    def __init__(self, url: URL, on_change: Callable[[], object]) -> None:
        self.is_listening = False
        """False with SQLite, behind a pooler and during an outage. The counters must then be polled."""
        self._url = url
        self._on_change = on_change
        self._closed = threading.Event()
        if not engines.is_sqlite(url):
            threading.Thread(target=self._run, name="listener", daemon=True).start()

    def close(self) -> None:
        self._closed.set()

    def _run(self) -> None:
        import psycopg

        options = engines.connect_options(self._url)
        while not self._closed.is_set():
            with suppress(psycopg.Error), psycopg.connect(autocommit=True, **options) as connection:
                # A pooler makes up the process id that it gives its client. LISTEN would stay behind in a
                # session that it then lends to others.
                if connection.execute("SELECT pg_backend_pid()").fetchone() != (connection.info.backend_pid,):
                    return
                connection.execute(f"LISTEN {_CHANNEL}")
                self.is_listening = True
                while not self._closed.is_set():
                    for _ in connection.notifies(timeout=_WAIT_SECONDS):
                        self._on_change()
            self.is_listening = False
            self._closed.wait(_RETRY_SECONDS)
