"""An open database and its transactions."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import TypeVar, TypeVarTuple

from sqlalchemy import ColumnElement, Connection, exc

from minewise.core.errors import MinewiseError
from minewise.store import engines, files, schema
from minewise.store.errors import DatabaseError

Transaction = Connection
Terms = TypeVarTuple("Terms")
Found = TypeVar("Found")
_CLOCKS_DIFFER_MS = 60_000
"""Between hosts that share a database."""
_LONGEST_REST_SECONDS = 0.1
"""A writer in another process looks at least this often."""


class Database:
    def __init__(self, location: str | None = None, *, must_be_current: bool = False) -> None:
        """Open a URL or an SQLite file's path, or by default the file in the user's data folder.

        With `must_be_current` it is neither made nor upgraded, as an older server may be running on it.
        """
        self.url = url = engines.parse_location(location)
        self.name = engines.describe(url)
        self.is_sqlite = engines.is_sqlite(url)
        if must_be_current and self.is_sqlite and not Path(self.name).is_file():
            raise self._refusal("there is no such file")
        # SQLite makes waiting writers poll, which is slow and unfair, so this process's writers queue here.
        self._write_turn = threading.Lock()
        with self._translating_errors():
            self._writer = engines.connect(url, writing=True)
            self._reader = engines.connect(url, writing=False)
        try:
            if must_be_current:
                self.check("this version of Minewise has not served from it")
            else:
                self._prepare()
        except DatabaseError:
            self.close()
            raise

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        """Commit on leaving, or roll back on an error."""
        with self._waiting() if self.is_sqlite else nullcontext(), self._translating_errors():
            if self.is_sqlite:
                engines.checkpoint_if_due(self._writer)
            with self._writer.begin() as connection:
                yield connection

    def in_steps(self) -> Iterator[AbstractContextManager[Transaction]]:
        """One transaction after another, for a long job, until the caller stops asking.

        SQLite has one writer at a time and keeps no queue, so others get a turn only if the job rests.
        """
        while True:
            began = time.monotonic()
            yield self.transaction()
            if self.is_sqlite:
                time.sleep(min(time.monotonic() - began, _LONGEST_REST_SECONDS))

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        with self._translating_errors(), self._reader.begin() as connection:
            yield connection

    def read(self, query: Callable[[Transaction, *Terms], Found], *terms: *Terms) -> Found:
        with self.reading() as transaction:
            return query(transaction, *terms)

    def check(self, cause: str = "it was upgraded by a newer Minewise") -> None:
        """Raise `DatabaseError` unless the database answers, and no newer release has upgraded it."""
        if not self.read(schema.is_current):
            raise self._refusal(cause)

    def close(self) -> None:
        self._reader.dispose()
        self._writer.dispose()

    def _prepare(self) -> None:
        with self.transaction() as connection:
            if fault := schema.upgrade(connection):
                raise self._refusal(fault)
        if self.is_sqlite:
            # These change the file, so they wait until it is known to be ours.
            files.make_private(self.name)
            with self._translating_errors():
                engines.use_write_ahead_log(self._writer)

    @contextmanager
    def _waiting(self) -> Iterator[None]:
        if not self._write_turn.acquire(timeout=engines.PATIENCE_SECONDS):
            raise self._refusal("database is locked")
        try:
            yield
        finally:
            self._write_turn.release()

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        try:
            yield
        except exc.DBAPIError as error:
            raise self._refusal(str(error.orig)) from error
        except exc.TimeoutError as error:
            raise self._refusal("every connection is busy") from error
        except (exc.ArgumentError, sqlite3.Error, OSError) as error:
            raise self._refusal(str(error)) from error

    def _refusal(self, cause: str) -> DatabaseError:
        # PostgreSQL's further lines are hints, and can quote the row.
        summary = cause.strip().partition("\n")[0].rstrip(".")
        return DatabaseError(f"Cannot use the database {self.name}: {summary}.")


@contextmanager
def undoing_on_error(transaction: Transaction) -> Iterator[None]:
    """Take back the block's writes if it refuses. `begin_nested` would compile a new statement each time."""
    transaction.exec_driver_sql("SAVEPOINT part")
    try:
        yield
    except MinewiseError:
        transaction.exec_driver_sql("ROLLBACK TO part")
        raise


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def is_in_future(moment_ms: ColumnElement[int]) -> ColumnElement[bool]:
    """A test for what was stamped before the clock was put back."""
    return moment_ms > now_ms() + _CLOCKS_DIFFER_MS
