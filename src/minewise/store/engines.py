"""Connections to SQLite and PostgreSQL, and what differs between the two."""

import sqlite3
import time
from pathlib import Path
from typing import Any

import platformdirs
from pydantic_core import from_json, to_json
from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError

from minewise.store.errors import DatabaseError

PATIENCE_SECONDS = 10
"""How long anything waits for a lock or a connection."""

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


def parse_location(location: str | None) -> URL:
    location = location or str(platformdirs.user_data_path("minewise", appauthor=False) / "minewise.db")
    try:
        url = make_url(location) if "://" in location else URL.create("sqlite", database=location)
    except (ArgumentError, ValueError) as error:
        raise DatabaseError(
            "The database must be a file's path, or a URL such as sqlite:///games.db."
        ) from error
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql")
    if not is_sqlite(url):
        raise DatabaseError(f"The database must be SQLite or PostgreSQL, not {url.get_backend_name()}.")
    if not url.database or url.database == ":memory:":
        raise DatabaseError("An SQLite database needs a file, as in sqlite:///games.db.")
    return URL.create("sqlite", database=str(Path(url.database).expanduser()))


def is_sqlite(url: URL) -> bool:
    return url.get_backend_name() == "sqlite"


def describe(url: URL) -> str:
    """A name for messages. A password can also be in the query."""
    return str(url.database) if is_sqlite(url) else url.set(query={}).render_as_string(hide_password=True)


def connect(url: URL, *, writing: bool) -> Engine:
    """A reader sees one moment's data and waits for no writer."""
    return _connect_sqlite(url, writing) if is_sqlite(url) else _connect_postgres(url, writing)


def use_write_ahead_log(engine: Engine) -> None:
    """SQLite does not wait its turn for this change, and other workers may be making it too."""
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


def upsert(connection: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An insert that can say what happens when the row exists."""
    return sqlite.insert(table) if is_sqlite(connection.engine.url) else postgresql.insert(table)


def _connect_sqlite(url: URL, writing: bool) -> Engine:
    Path(str(url.database)).parent.mkdir(parents=True, exist_ok=True)
    engine = create_engine(url, connect_args={"timeout": PATIENCE_SECONDS}, **_SHARED)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: Any) -> None:
        connection.isolation_level = None
        connection.execute("PRAGMA foreign_keys = ON")
        # A move is acknowledged only once it is on the disk.
        connection.execute("PRAGMA synchronous = FULL" if writing else "PRAGMA query_only = ON")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A transaction that reads first and asks for the write lock later can fail instead of waiting.
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")

    return engine


def _connect_postgres(url: URL, writing: bool) -> Engine:
    try:
        engine = create_engine(
            url.set(drivername="postgresql+psycopg", query=_POSTGRES_DEFAULTS | dict(url.query)),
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

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _record: Any) -> None:
        connection.execute(f"SET lock_timeout = '{PATIENCE_SECONDS}s'")
        # A host that vanishes in mid-transaction must not keep its players locked.
        connection.execute(f"SET idle_in_transaction_session_timeout = '{3 * PATIENCE_SECONDS}s'")
        connection.commit()

    return engine
