"""Connections to SQLite and PostgreSQL, and what differs between the two."""

import os
import re
import sqlite3
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError

from minewise.store import files
from minewise.store.errors import DatabaseError

PATIENCE_SECONDS = 10
"""How long anything waits for a lock or a connection."""

_OLDEST_SQLITE = (3, 35)
"""The first with RETURNING."""
LOG_BYTES = 4 << 20
"""How long SQLite's write-ahead log grows before it is copied into the database's file."""

_SHARED: dict[str, Any] = {
    "pool_size": 5,
    "max_overflow": 0,
    "pool_timeout": PATIENCE_SECONDS,
    "hide_parameters": True,
    "json_serializer": lambda value: to_json(value).decode(),
    "json_deserializer": from_json,
}
_POSTGRES_DEFAULTS = {
    "application_name": "minewise",
    "client_encoding": "utf8",
    "connect_timeout": "5",
    "tcp_user_timeout": "15000",
}
# These are set for each transaction, since behind a pooler the session is shared with other programs.
# The second is there so that a host that vanishes in mid-transaction does not keep its players locked.
_POSTGRES_TIMEOUTS = (
    f"SET LOCAL lock_timeout = '{PATIENCE_SECONDS}s';"
    f"SET LOCAL idle_in_transaction_session_timeout = '{3 * PATIENCE_SECONDS}s'"
)


def parse_location(location: str | None) -> URL:
    location = location or str(files.find_data_folder() / "minewise.db")
    try:
        url = make_url(location) if "://" in location else URL.create("sqlite", database=location)
    except (ArgumentError, ValueError) as error:
        raise DatabaseError(
            "The database must be a file's path, or a URL such as sqlite:///games.db."
        ) from error
    if url.get_backend_name() in ("postgres", "postgresql"):
        if re.search(r"://[^:/]*:[^@]*@[^=]*@", location):
            # What follows the first @ is then part of the password, and messages would show it.
            raise DatabaseError("In a database's URL, an @ in the password must be written %40.")
        return url.set(drivername="postgresql")
    if not is_sqlite(url):
        raise DatabaseError(f"The database must be SQLite or PostgreSQL, not {url.get_backend_name()}.")
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise DatabaseError(
            f"Minewise needs SQLite {'.'.join(map(str, _OLDEST_SQLITE))} or newer, and this Python has "
            f"{sqlite3.sqlite_version}. Use a Python with a newer SQLite, or PostgreSQL."
        )
    if not url.database or url.database == ":memory:":
        raise DatabaseError("An SQLite database needs a file, as in sqlite:///games.db.")
    return URL.create("sqlite", database=str(Path(url.database).expanduser()))


def is_sqlite(url: URL) -> bool:
    return url.get_backend_name() == "sqlite"


def describe(url: URL) -> str:
    """A name for messages. A password can also be in the query."""
    return str(url.database) if is_sqlite(url) else url.set(query={}).render_as_string(hide_password=True)


def connect(url: URL, *, writing: bool) -> Engine:
    """A pool of writers or of readers. A reader sees one moment's data and waits for no writer."""
    return _connect_sqlite(url, writing) if is_sqlite(url) else _connect_postgres(url, writing)


def use_write_ahead_log(engine: Engine) -> None:
    """Turn the log on. SQLite does not wait its turn for this, and other workers may be doing it too."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    with engine.connect() as connection:
        while True:
            try:
                connection.connection.cursor().execute("PRAGMA journal_mode = WAL").close()
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)


def checkpoint_if_due(writer: Engine) -> None:
    """Copy a long write-ahead log into the database's file, so that the next write starts it afresh.

    SQLite would do this by itself, but after giving up the write lock. Up to 3.51.2, another process that
    commits at that instant can corrupt the file (the WAL-reset bug), so here the lock is held throughout.
    """
    log = Path(f"{os.path.realpath(str(writer.url.database))}-wal")
    if log.exists() and log.stat().st_size > LOG_BYTES:
        # A connection cannot checkpoint inside its own transaction. One that fails is tried again later.
        with writer.begin(), writer.connect() as other, suppress(sqlite3.OperationalError):
            other.connection.cursor().execute("PRAGMA wal_checkpoint(PASSIVE)").close()


def upsert(connection: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An insert that can say what happens when the row exists."""
    return sqlite.insert(table) if is_sqlite(connection.engine.url) else postgresql.insert(table)


def put(connection: Connection, table: Table, *rows: dict[str, Any]) -> None:
    """Write whole rows, each in place of any with its key."""
    new = upsert(connection, table)
    replaced = {column: new.excluded[column.name] for column in table.c if not column.primary_key}
    connection.execute(new.on_conflict_do_update(index_elements=table.primary_key, set_=replaced), rows)


def _connect_sqlite(url: URL, writing: bool) -> Engine:
    files.create_privately(str(url.database))
    engine = create_engine(url, connect_args={"timeout": PATIENCE_SECONDS}, **_SHARED)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: Any) -> None:
        connection.isolation_level = None
        connection.execute("PRAGMA foreign_keys = ON")
        # On macOS a plain fsync leaves the data in the drive's cache. A reader that closes last also writes.
        connection.execute("PRAGMA fullfsync = ON")
        # See `checkpoint_if_due`, which goes by the log's size.
        connection.execute("PRAGMA wal_autocheckpoint = 0")
        connection.execute(f"PRAGMA journal_size_limit = {LOG_BYTES}")
        # A move is acknowledged only once it is on the disk.
        connection.execute("PRAGMA synchronous = FULL" if writing else "PRAGMA query_only = ON")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A transaction that reads first and asks for the write lock later can fail instead of waiting.
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")

    return engine


def connect_options(url: URL) -> dict[str, Any]:
    """The driver's arguments for a connection to PostgreSQL that is outside the pools."""
    whole = _with_driver(url)
    return {**whole.get_dialect()().create_connect_args(whole)[1], "prepare_threshold": None}


def _with_driver(url: URL) -> URL:
    return url.set(drivername="postgresql+psycopg", query=_POSTGRES_DEFAULTS | _read_options(url))


def _connect_postgres(url: URL, writing: bool) -> Engine:
    try:
        engine = create_engine(
            _with_driver(url),
            # A statement is prepared in one session, and a pooler may run it in another.
            connect_args={"prepare_threshold": None},
            # Writers lock their player's row first, and must then see what the last holder committed.
            isolation_level="READ COMMITTED" if writing else "REPEATABLE READ",
            pool_pre_ping=True,
            **_SHARED,
        )
    except ImportError as error:
        raise DatabaseError(
            "PostgreSQL needs a driver: install Minewise with its postgres extra, as in "
            'pip install ".[postgres]".'
        ) from error

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        connection.exec_driver_sql(_POSTGRES_TIMEOUTS)

    return engine


def _read_options(url: URL) -> dict[str, Any]:
    """A URL's options for libpq. The driver would take others as its own arguments, and fail on them."""
    from psycopg.pq import Conninfo

    options = dict(url.query)
    # Guides to PgBouncer advise this option, to turn off what is always off here.
    if str(options.pop("prepare_threshold", 0)).lower() not in ("0", "none"):
        raise ArgumentError("Minewise prepares no statements, so prepare_threshold can only be 0")
    known = {option.keyword.decode() for option in Conninfo.get_defaults()}
    for name, value in options.items():
        if name not in known:
            raise ArgumentError(f"PostgreSQL has no connection option {name!r}")
        if name not in ("host", "port") and not isinstance(value, str):
            raise ArgumentError(f"the option {name} is given more than once")
    return options
