"""The migration that folds together the copies of imported games which release 0.2.0's merges made."""

from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic import command

from minewise.play.errors import NotFoundError
from minewise.play.games.records import read_record
from minewise.play.history.deleting import delete_game
from minewise.play.history.table import read_history
from minewise.play.players.identity import LOCAL_PLAYER, Caller, enrol
from minewise.play.sharing import read_shared, share_game
from minewise.play.transfer.merging import copy_player
from minewise.store import schema, tables
from minewise.store.database import Database
from tests.formats.builders import GAME, avf
from tests.support.replays import make_replay, send, zip_up

HOUR_MS = 3_600_000
MISTAKE = {"player_id": LOCAL_PLAYER, "made_ms": 0, "lost_game": True, "waited_ms": 0, "run": 0}
FILES = {"long": make_replay(1, "expert"), "won": avf(), "left": avf([*GAME[:5], (7770, "mv", 9, 9)])}
"""In the order in which they are imported, and so numbered."""


class OldDatabase:
    """A database with release 0.2.0's schema, filled with copies of the games in a current one."""

    def __init__(self, connection, source):
        self.connection, self.source, self.count = connection, source, 0
        config = schema._configure()
        config.attributes["connection"] = connection
        command.upgrade(config, "minewise_006")
        self.tables = sa.MetaData()
        self.tables.reflect(connection)
        self.add("players", id=LOCAL_PLAYER, settings={}, stored_kb=0, created_ms=0)

    def add(self, name, **row):
        table = self.tables.tables[name]
        kept = {key: value for key, value in row.items() if key in table.c and value is not None}
        self.connection.execute(table.insert(), kept)

    def copy(self, record, game_id, *, token=None, has_path=True):
        self.count += 1
        number, shift = 1000 + self.count, self.count * HOUR_MS
        with self.source.reading() as source:
            row = (
                source.execute(tables.games.select().where(tables.games.c.id == record.game.id))
                .one()
                ._asdict()
            )
            dates = {key: row[key] + shift for key in ("created_ms", "updated_ms")}
            self.add("games", **row | dates | {"number": number, "id": game_id})
            for table in (tables.moves, tables.outcomes, *[tables.pointer_paths] * has_path):
                for part in source.execute(
                    table.select().where(table.c.game == record.row.number)
                ).mappings():
                    self.add(table.name, **{**part, "game": number, "game_id": game_id})
        if token:
            self.add("shares", game=number, token=token)
        added_kb = record.row.stored_kb - record.row.pointer_kb * (not has_path)
        self.connection.exec_driver_sql(f"UPDATE players SET stored_kb = stored_kb + {added_kb}")


def read_column(database, column):
    with database.reading() as transaction:
        return sorted(transaction.scalars(sa.select(column)))


def test_copies_become_one_game_that_every_link_leads_to(server, database, location, backend):
    with server.client() as client:
        send(client, zip_up(FILES))
    records = (
        read_record(database, LOCAL_PLAYER, game.game_id) for game in read_history(database, LOCAL_PLAYER)
    )
    long, won, left = sorted(records, key=lambda record: record.row.number)
    assert len(long.moves) > 128

    url = (
        f"sqlite:///{location}"
        if backend == "sqlite"
        else sa.make_url(location).set(drivername="postgresql+psycopg")
    )
    engine = sa.create_engine(url)
    with engine.begin() as connection:
        old = OldDatabase(connection, database)
        old.copy(long, "long-copy", token="of-the-copy")
        old.copy(long, long.game.id, token="of-the-original", has_path=False)
        old.copy(won, won.game.id)
        old.copy(left, "left-copy")
        old.copy(left, "left-copy-2")
        old.add("mistakes", **MISTAKE, id="a", game_id=long.game.id, theme="hole", tries=0)
        old.add("mistakes", **MISTAKE, id="b", game_id="long-copy", theme="hole", tries=2)
        old.add("mistakes", **MISTAKE, id="c", game_id="left-copy", theme="hole", tries=0)
    engine.dispose()

    with closing(Database(location)) as new:
        for column in (tables.games.c.id, tables.outcomes.c.game_id, tables.players.c.stored_kb):
            assert read_column(new, column) == read_column(database, column)
        assert read_column(new, tables.moves.c.packed) == read_column(database, tables.moves.c.packed)
        assert read_column(new, tables.mistakes.c.id + tables.mistakes.c.game_id) == [
            f"b{long.game.id}",
            f"c{left.game.id}",
        ]
        for token in ("of-the-copy", "of-the-original"):
            assert (read_shared(new, token).game.id, read_shared(new, token).pointer) == (
                long.game.id,
                long.pointer,
            )

        other = Caller("b" * 64)
        enrol(new, other)
        copy_player(new, LOCAL_PLAYER, other.own_player)
        for player in (LOCAL_PLAYER, other.own_player):
            found = [
                read_record(new, player, alias).game.id for alias in ("long-copy", "left-copy", "left-copy-2")
            ]
            assert found == [long.game.id, left.game.id, left.game.id]

        share_game(new, LOCAL_PLAYER, "long-copy", "withdraw")
        for token in ("of-the-copy", "of-the-original"):
            with pytest.raises(NotFoundError):
                read_shared(new, token)
        delete_game(new, LOCAL_PLAYER, "left-copy")
        with pytest.raises(NotFoundError, match="no such game"):
            read_record(new, LOCAL_PLAYER, "left-copy-2")
