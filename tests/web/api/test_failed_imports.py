"""An import whose answer has already begun tells of a failure in its last line."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.support.oversize import write
from tests.support.replays import make_replay
from tests.support.server import host


@pytest.mark.parametrize(
    ("route", "content"),
    [("replays", make_replay(1)), ("import?progress=true", write())],
    ids=["a replay", "an export"],
)
def test_a_database_fault_is_logged_and_its_cause_is_kept_from_the_player(tmp_path, route, content):
    with host(tmp_path / "games.db") as server, server.client() as player:
        with closing(sqlite3.connect(tmp_path / "games.db")) as other:
            other.execute("ALTER TABLE games RENAME TO lost")
        last = json.loads(player.post(route, content=content).text.splitlines()[-1])
        assert last["failure"] == "The server's database is not answering."
        assert f"Cannot use the database {tmp_path}" in server.log
