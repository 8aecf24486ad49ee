"""Other users of the computer cannot read an SQLite database."""

import os
import sqlite3
from contextlib import closing

import pytest

from minewise.store import files
from minewise.store.backup import write_backup
from minewise.store.database import Database
from minewise.store.errors import DatabaseError

PRIVATE = {"games.db": 0o600, "games.db-wal": 0o600, "games.db-shm": 0o600}


@pytest.fixture(autouse=True)
def open_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def mode_of(path):
    return path.stat().st_mode & 0o777


def modes_in(folder):
    return {path.name: mode_of(path) for path in folder.iterdir()}


def use(path):
    database = Database(str(path))
    database.check()
    return closing(database)


def test_a_new_database_its_folder_and_its_backup_are_private(tmp_path):
    folder = tmp_path / "new"
    with use(folder / "games.db"):
        write_backup(str(folder / "games.db"), str(folder / "backup.db"))
        assert (mode_of(folder), modes_in(folder)) == (0o700, PRIVATE | {"backup.db": 0o600})


@pytest.mark.parametrize("is_the_data_folder", [True, False])
def test_one_that_anyone_can_read_is_shut_even_while_it_is_in_use(tmp_path, monkeypatch, is_the_data_folder):
    if is_the_data_folder:
        monkeypatch.setattr(files, "find_data_folder", lambda: tmp_path)
    with use(tmp_path / "games.db"):
        tmp_path.chmod(0o755)
        for path in tmp_path.iterdir():
            path.chmod(0o644)
        with use(tmp_path / "games.db"):
            assert modes_in(tmp_path) == PRIVATE
    assert mode_of(tmp_path) == (0o700 if is_the_data_folder else 0o755)


def test_a_link_leads_to_the_file_that_is_made_private(tmp_path):
    (tmp_path / "link.db").symlink_to(tmp_path / "real/games.db")
    with use(tmp_path / "link.db"):
        assert modes_in(tmp_path / "real") == PRIVATE


def test_a_file_that_was_opened_to_one_group_stays_so(tmp_path):
    (tmp_path / "games.db").touch(0o640)
    with use(tmp_path / "games.db"):
        assert set(modes_in(tmp_path).values()) == {0o640}


def test_another_programs_file_keeps_its_mode(tmp_path):
    with closing(sqlite3.connect(tmp_path / "recipes.db")) as other:
        other.execute("CREATE TABLE recipes (name TEXT)")
    with pytest.raises(DatabaseError, match="another program"):
        use(tmp_path / "recipes.db")
    assert modes_in(tmp_path) == {"recipes.db": 0o644}
