from contextlib import closing

import pytest
from hypothesis import settings

from minewise.store import tables
from minewise.store.database import Database
from tests.support.server import Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("install") / "games.db")
    yield server
    assert server.stop() == (0, "")


@pytest.fixture(scope="session")
def database(shared_server):
    with closing(Database(str(shared_server.database))) as opened:
        yield opened


@pytest.fixture
def server(shared_server, database):
    """A running server whose player has no games, career or settings."""
    with database.transaction() as transaction:
        transaction.execute(tables.games.delete())
        transaction.execute(tables.careers.delete())
        transaction.execute(tables.players.update().values(settings={}))
    return shared_server
