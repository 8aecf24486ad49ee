"""Checking that a database is ours, and bringing its schema up to date."""

import threading
from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect

from minewise.store.engines import is_sqlite

_REVISION_PREFIX = "minewise_"
_CHECKED_UP_TO_BYTES = 200_000_000
"""Reading every page of a larger file would hold up the start for seconds."""
_MIGRATION_LOCK = int.from_bytes(b"minewise")
_ALEMBIC_GLOBALS = threading.Lock()


def upgrade(connection: Connection) -> str | None:
    """Migrate within the caller's transaction, or return why this database must be left alone.

    Workers that start together take turns: on SQLite, the transaction itself holds the only write lock.
    """
    if not is_sqlite(connection.engine.url):
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
    if fault := _find_fault(connection):
        return fault
    config = _configure()
    config.attributes["connection"] = connection
    with _ALEMBIC_GLOBALS:
        command.upgrade(config, "head")
    return None


def is_current(connection: Connection) -> bool:
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar() == _revisions()[0]


def _configure() -> Config:
    config = Config()
    config.set_main_option("script_location", "minewise.store:migrations")
    return config


@cache
def _revisions() -> list[str]:
    """This release's migrations, latest first."""
    return [script.revision for script in ScriptDirectory.from_config(_configure()).walk_revisions()]


def _find_fault(connection: Connection) -> str | None:
    url = connection.engine.url
    checkable = is_sqlite(url) and Path(str(url.database)).stat().st_size <= _CHECKED_UP_TO_BYTES
    if checkable and connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
        return "the file is damaged"
    revisions = set(MigrationContext.configure(connection).get_current_heads())
    if not any(revision.startswith(_REVISION_PREFIX) for revision in revisions):
        return "it holds another program's tables" if inspect(connection).get_table_names() else None
    return None if revisions.issubset(_revisions()) else "it was written by a newer Minewise"
