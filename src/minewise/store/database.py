"""Opening a database: finding it, checking that it is ours, and bringing its schema up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import platformdirs
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError

from minewise.core.errors import MinewiseError

Transaction = Connection

_REVISION_PREFIX = "minewise_"
_CHECKED_UP_TO_BYTES = 200_000_000
"""Reading every page of a larger file would hold up the start for seconds."""


class DatabaseError(MinewiseError):
    """The database cannot be opened, read or written. Nothing in it was changed."""


class Database:
    def __init__(self, location: str | None = None) -> None:
        """Open a URL or an SQLite file's path, or by default the file in the user's data folder."""
        url = _parse_location(location)
        self._name = url.database if _is_sqlite(url) else url.render_as_string(hide_password=True)
        try:
            self._engine = _connect(url)
        except (ArgumentError, ImportError, OSError) as error:
            raise self._refusal(str(error)) from error
        try:
            self._prepare()
        except DatabaseError:
            self.close()
            raise

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        """Commit on leaving, or roll back on an error."""
        try:
            with self._engine.begin() as connection:
                yield connection
        except IntegrityError:
            raise
        except DBAPIError as error:
            raise self._refusal(str(error.orig)) from error

    def close(self) -> None:
        self._engine.dispose()

    def _prepare(self) -> None:
        config = Config()
        config.set_main_option("script_location", "minewise.store:migrations")
        known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
        with self.transaction() as connection:
            if fault := _find_fault(connection, known):
                raise self._refusal(fault)
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
        if _is_sqlite(self._engine.url):
            # This rewrites the file's header, so it waits until the file is known to be ours.
            with self._engine.connect() as connection:
                connection.connection.cursor().execute("PRAGMA journal_mode = WAL")

    def _refusal(self, cause: str) -> DatabaseError:
        return DatabaseError(f"Cannot use the database {self._name}: {cause.strip().rstrip('.')}.")


def _is_sqlite(url: URL) -> bool:
    return url.get_backend_name() == "sqlite"


def _parse_location(location: str | None) -> URL:
    location = location or str(platformdirs.user_data_path("minewise", appauthor=False) / "minewise.db")
    try:
        url = make_url(location) if "://" in location else URL.create("sqlite", database=location)
    except (ArgumentError, ValueError) as error:
        raise DatabaseError(
            "The database must be a file's path, or a URL such as sqlite:///games.db."
        ) from error
    if not _is_sqlite(url):
        return url
    if not url.database or url.database == ":memory:":
        raise DatabaseError("An SQLite database needs a file, as in sqlite:///games.db.")
    return url.set(database=str(Path(url.database).expanduser()))


def _connect(url: URL) -> Engine:
    engine = create_engine(url)
    if not _is_sqlite(url):
        return engine
    Path(str(url.database)).parent.mkdir(parents=True, exist_ok=True)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: Any) -> None:
        connection.isolation_level = None
        connection.execute("PRAGMA foreign_keys = ON")
        # A move is acknowledged only once it is on the disk.
        connection.execute("PRAGMA synchronous = FULL")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A transaction that reads first and asks for the write lock later can fail instead of waiting.
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    return engine


def _find_fault(connection: Connection, known_revisions: set[str]) -> str | None:
    url = connection.engine.url
    checkable = _is_sqlite(url) and Path(str(url.database)).stat().st_size <= _CHECKED_UP_TO_BYTES
    if checkable and connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
        return "the file is damaged"
    revisions = set(MigrationContext.configure(connection).get_current_heads())
    if not any(revision.startswith(_REVISION_PREFIX) for revision in revisions):
        return "it holds another program's tables" if inspect(connection).get_table_names() else None
    return None if revisions <= known_revisions else "it was written by a newer Minewise"
