import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from minewise.play.players.identity import LOCAL_CALLER, enrol
from minewise.store.database import Database
from tests.support.api import Tab
from tests.support.past import begin, clear, look_around
from tests.support.seeding import seed_game
from tests.support.server import host


@pytest.fixture
def live(run):
    """`games.db`, open, with one game that is still in its write-ahead log."""
    with closing(Database("games.db")) as database:
        enrol(database, LOCAL_CALLER)
        seed_game(database)
        yield database


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def read_folder():
    # Closing a file in this process would drop SQLite's locks on it, so these are not opened.
    return {path.name: (path.lstat().st_ino, path.lstat().st_size) for path in Path().iterdir()}


def test_a_backup_of_a_running_server_restores(run):
    with host("games.db") as server, server.client() as client:
        ids = [clear(begin(client)).id, begin(client).id]
        seen = look_around(client, ids)
        status, printed, _ = run("backup 'my backup?.db' --database games.db")
        size = f"{Path('my backup?.db').stat().st_size / 1e6:.1f} MB"
        assert (status, printed) == (0, f"Backed up 2 games of 1 player to my backup?.db ({size}).\n")
        later = begin(client)
    assert sorted(read_folder()) == ["games.db", "my backup?.db"]
    shutil.copy("my backup?.db", "games.db")
    with host("games.db") as server, server.client(cookies=client.cookies) as client:
        assert look_around(client, ids) == seen
        assert client.get(f"games/{later.id}").status_code == 404
        assert clear(Tab(client, ids[1])).read()["status"] == "won"


def test_it_waits_for_no_writer_and_replaces_an_earlier_backup(run, live):
    Path("copy.db").touch()
    with live.transaction() as transaction:
        transaction.exec_driver_sql("DELETE FROM games")
        made = json.loads(run("backup copy.db --database games.db --json")[1])
    assert made == {"file": "copy.db", "bytes": Path("copy.db").stat().st_size, "players": 1, "games": 1}
    assert json.loads(run("backup copy.db --database games.db --json")[1])["games"] == 0
    assert Path("copy.db").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("games.db --database games.db", "database's own file"),
        ("link --database games.db", "database's own file"),
        ("hard-link --database games.db", "database's own file"),
        ("games.db-wal --database link", "database's own file"),
        ("games.db-journal --database games.db", "database's own file"),
        ("games.db --database copy.db", "not an earlier backup"),
        ("other.db --database games.db", "not an earlier backup"),
        ("copy.db --database other.db", "not an earlier backup"),
        ("notes.txt --database games.db", "not an earlier backup"),
        ("pipe --database games.db", "not an earlier backup"),
        (". --database games.db", "not an earlier backup"),
        ("nowhere/copy.db --database games.db", "No such file or directory"),
        ("- --database games.db", "needs a file's name"),
        ("new.db --database nowhere/games.db", "no such database"),
        ("new.db --database notes.txt", "file is not a database"),
        ("new.db --database recipes.db", "not a Minewise database"),
    ],
)
def test_a_refusal_names_the_cause_and_changes_no_file(run, live, arguments, cause):
    run("backup copy.db --database games.db")
    Database("other.db").close()
    run_sql("recipes.db", "CREATE TABLE recipes (name TEXT)")
    Path("notes.txt").write_text("These notes matter to me.\n" * 50)
    Path("link").symlink_to("games.db")
    Path("hard-link").hardlink_to("games.db")
    os.mkfifo("pipe")
    before = read_folder()
    status, printed, errors = run(f"backup {arguments}")
    assert (status, printed, cause in errors) == (2, "", True), errors
    assert read_folder() == before


def test_a_damaged_database_does_not_replace_a_good_backup(run, live):
    run("backup copy.db --database games.db")
    good = Path("copy.db").read_bytes()
    live.close()
    run_sql(
        "games.db",
        "PRAGMA writable_schema = ON;"
        "UPDATE sqlite_master SET sql = replace(sql, 'ladder, ranked_ms', 'slot, updated_ms')",
    )
    status, _, errors = run("backup copy.db --database games.db")
    assert (status, "damaged" in errors, Path("copy.db").read_bytes() == good) == (2, True, True)


def test_a_write_that_fails_part_way_leaves_the_earlier_backup(run, live):
    run("backup copy.db --database games.db")
    before = read_folder()
    command = ["sh", "-c", 'ulimit -f 64; exec "$0" -m minewise backup copy.db --database games.db']
    done = subprocess.run([*command, sys.executable], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr.startswith("minewise: Cannot back up games.db")) == (2, True)
    assert read_folder() == before


@pytest.mark.slow
def test_for_postgresql_it_names_a_command_that_works_and_holds_no_password(run, installs):
    postgres = installs.postgres()
    location = postgres.new_database()
    Database(location).close()
    given = location.replace("@", ":hunter2@") + "?password=hunter2&sslmode=disable&prepare_threshold=0"
    status, _, errors = run(f"backup 'my club.dump' --database '{given}'")
    assert (status, "hunter2" in errors) == (2, False)
    path = {"PATH": f"{postgres.programs}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run(errors.partition("Run: ")[2], shell=True, env=os.environ | path, umask=0o022, check=True)
    assert Path("my club.dump").stat().st_mode & 0o777 == 0o600
    assert b"CREATE TABLE public.games" in Path("my club.dump").read_bytes()
