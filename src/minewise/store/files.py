"""Keeping an SQLite database from the computer's other users. On Windows, the folder's own rights decide."""

import os
import stat
from contextlib import suppress
from pathlib import Path

import platformdirs

SIDE_FILES = ("-wal", "-shm", "-journal")
"""What SQLite adds to a database's name for its other files, which it makes with the database's mode."""


def find_data_folder() -> Path:
    return platformdirs.user_data_path("minewise", appauthor=False)


def create_privately(name: str) -> None:
    """Make the file and its folder, unless they exist."""
    path = Path(os.path.realpath(name))
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    # One that exists is not opened, since closing it would drop the locks that SQLite holds in this process.
    with suppress(FileExistsError):
        path.touch(0o600, exist_ok=False)


def make_private(name: str) -> None:
    """Shut others out of a database that anyone can read. Of folders, only Minewise's own is changed."""
    path = Path(os.path.realpath(name))
    for ending in ("", *SIDE_FILES):
        _shut_others_out(Path(f"{path}{ending}"))
    if path.parent == Path(os.path.realpath(find_data_folder())):
        _shut_others_out(path.parent)


def _shut_others_out(path: Path) -> None:
    # Some disks have no modes. One that lets in only a group was chosen, and so stays.
    with suppress(OSError):
        found = path.stat()
        if os.name == "posix" and found.st_uid == os.geteuid() and found.st_mode & stat.S_IRWXO:
            path.chmod(found.st_mode & stat.S_IRWXU)
