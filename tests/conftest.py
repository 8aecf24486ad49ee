import gc
import signal
from contextlib import ExitStack, closing
from functools import cache
from itertools import count

import pytest
from hypothesis import settings

from minewise.play.chores import CHORES
from minewise.play.players.identity import LOCAL_CALLER, enrol
from minewise.store import tables
from minewise.store.database import Database
from tests.support.postgres import Postgres
from tests.support.server import Server, host

pytest_plugins = ["tests.support.parts"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# A shell ignores Ctrl-C in a job that it starts in the background, and the programs under test would too.
signal.signal(signal.SIGINT, signal.default_int_handler)
# By default the collector runs many times over the collected tests, which are all in use.
gc.set_threshold(50_000)


class Installs:
    """Databases and servers, each started when a test first needs it, and then shared."""

    def __init__(self, folders, stack):
        self._folders = folders
        self._stack = stack
        self._addresses = count(1)
        self.postgres, self.local, self.club, self.open = map(
            cache, (self._postgres, self._local, self._club, self._open)
        )

    def new_location(self, backend):
        if backend == "postgres":
            return self.postgres().new_database()
        return str(self._folders.mktemp("install") / "games.db")

    def new_address(self):
        number = next(self._addresses)
        return f"198.18.{number // 256}.{number % 256}"

    def _postgres(self):
        return self._stack.enter_context(closing(Postgres()))

    def _local(self, backend):
        server = Server(self.new_location(backend))

        def stop():
            assert server.stop() == (0, "")

        self._stack.callback(stop)
        return server

    def _club(self, backend):
        options = ("--trusted-proxy", "127.0.0.1", "--storage-mb", "1")
        return self._stack.enter_context(host(self.new_location(backend), *options))

    def _open(self, server):
        return self._stack.enter_context(closing(Database(server.database)))


@pytest.fixture(scope="session")
def installs(tmp_path_factory):
    with ExitStack() as stack:
        yield Installs(tmp_path_factory, stack)


@pytest.fixture
def backend():
    """Folders whose tests run on both databases replace this with `each_backend`."""
    return "sqlite"


@pytest.fixture(params=["sqlite", "postgres"])
def each_backend(request):
    return request.param


@pytest.fixture
def location(installs, backend):
    """An empty database."""
    return installs.new_location(backend)


def _finish_chores(database):
    """Do what earlier tests left to a shared server, which would otherwise change rows during this one."""
    for chore in CHORES:
        chore(database)
    return database


@pytest.fixture
def database(installs, backend):
    return installs.open(installs.local(backend))


@pytest.fixture
def server(installs, backend, database):
    """A running `minewise play` whose player has no games, career or settings."""
    with database.transaction() as transaction:
        transaction.execute(tables.players.delete())
    _finish_chores(database)
    enrol(database, LOCAL_CALLER)
    return installs.local(backend)


@pytest.fixture
def club(installs, backend):
    """A running `minewise serve`, with 1 MB a player, that trusts this machine as its proxy."""
    return installs.club(backend)


@pytest.fixture
def club_database(installs, club):
    return _finish_chores(installs.open(club))


@pytest.fixture
def new_device(installs, club):
    """Makes a client of the club with no cookie. A test's devices share an address that no other test has."""
    address = installs.new_address()
    with ExitStack() as stack:
        yield lambda address=address: stack.enter_context(club.client(headers={"X-Forwarded-For": address}))
