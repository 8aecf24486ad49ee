"""A whole, checked copy of an SQLite database that may be in use."""

import os
import shlex
import sqlite3
import sys
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL

from minewise.core.errors import MinewiseError
from minewise.store import engines
from minewise.store.files import SIDE_FILES

_NOT_FOR_PG_DUMP = ("password", "sslpassword", "oauth_client_secret", "prepare_threshold")


class BackupError(MinewiseError):
    """A backup that was not written. Any earlier one is as it was."""


@dataclass(frozen=True)
class Backup:
    file: str
    bytes: int
    players: int
    games: int


def write_backup(location: str | None, file: str) -> Backup:
    """Back up a database. It is only read: it is not created, and its schema is not upgraded."""
    url = engines.parse_location(location)
    if not engines.is_sqlite(url):
        raise BackupError(f"PostgreSQL has its own backup program. Run: {_pg_dump_command(url, file)}")
    try:
        source, target = (Path(os.path.realpath(name)) for name in (str(url.database), file))
        if not source.is_file():
            raise BackupError("there is no such database. Name yours with --database")
        return Backup(file, *_copy(source, target))
    except (BackupError, sqlite3.Error, OSError) as error:
        cause = getattr(error, "strerror", None) or error
        raise BackupError(f"Cannot back up {url.database} to {file}: {cause}.") from error


def _copy(source: Path, target: Path) -> tuple[int, int, int]:
    """Make the copy, and return its bytes, players and games."""
    is_side_file = any(target == Path(f"{source}{ending}") for ending in SIDE_FILES)
    if is_side_file or (target.exists() and target.samefile(source)):
        raise BackupError("that is the database's own file")
    with TemporaryDirectory(prefix=".minewise-backup-", dir=target.parent) as folder:
        draft = Path(folder) / "draft"
        with closing(_open(source, "mode=rw")) as live:
            if not (install := _find_install(live)):
                raise BackupError("it is not a Minewise database")
            if target.exists() and not _is_replaceable(target, install):
                raise BackupError("that exists, and is not an earlier backup of this database")
            # One read transaction, so writers neither wait for it nor make it start again.
            live.execute("VACUUM INTO ?", [str(draft)])
        with closing(_open(draft, "mode=ro")) as copy:
            if copy.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise BackupError("the database is damaged")
            [players] = copy.execute("SELECT count(*) FROM players").fetchone()
            [games] = copy.execute("SELECT count(*) FROM games WHERE move_count > 0").fetchone()
        size = draft.stat().st_size
        draft.chmod(0o600)
        _flush(draft, os.O_RDWR)
        draft.replace(target)
    # Windows, and some network disks, cannot flush a folder.
    with suppress(OSError):
        _flush(target.parent, os.O_RDONLY)
    return size, players, games


def _open(path: Path, options: str) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.as_uri()}?{options}", engines.PATIENCE_SECONDS, uri=True)


def _find_install(connection: sqlite3.Connection) -> str | None:
    tables = {name for [name] in connection.execute("SELECT name FROM sqlite_master")}
    if not tables >= {"installs", "players", "games"}:
        return None
    return str(connection.execute("SELECT max(id) FROM installs").fetchone()[0])


def _is_replaceable(target: Path, install: str) -> bool:
    """Whether it is an earlier backup. A slip, or a new and empty database, must not cost the only copy."""
    if not target.is_file() or any(Path(f"{target}{ending}").exists() for ending in SIDE_FILES):
        return False
    with target.open("rb") as earlier:
        header = earlier.read(20)
    # Byte 18 is 2 in a file that uses a write-ahead log, as one does once Minewise has served from it.
    if header[18:19] != b"\1":
        return not header
    with suppress(sqlite3.DatabaseError), closing(_open(target, "immutable=1")) as connection:
        return _find_install(connection) == install
    return False


def _flush(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":
            import fcntl

            # There, fsync leaves the data in the drive's cache. Not every kind of disk has this call.
            with suppress(OSError):
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)


def _pg_dump_command(url: URL, file: str) -> str:
    options = {name: value for name, value in url.query.items() if name not in _NOT_FOR_PG_DUMP}
    public = URL.create("postgresql", url.username, None, url.host, url.port, url.database, options)
    command = shlex.join(["pg_dump", "--format=custom", f"--file={file}", public.render_as_string()])
    # Left to itself, it writes a file that anyone can read.
    return f"umask 077 && {command}" if os.name == "posix" else command
