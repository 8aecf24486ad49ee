"""Which port `minewise play` takes, and how it finds one that is running on the same database."""

import os
import socket
from contextlib import ExitStack, closing, suppress
from hashlib import sha256
from http.client import HTTPConnection, HTTPException

from pydantic import BaseModel, ValidationError

from minewise.core.errors import MinewiseError
from minewise.play.install import read_install
from minewise.store.database import Database
from minewise.web.server import running

HOST = "127.0.0.1"
DEFAULT_PORT = 8421
_LAST_PORT = 65535
_SPARE_PORTS = 10
_PATIENCE_SECONDS = 5
"""One that was started a moment ago listens before it can answer."""
_LONGEST_ANSWER = 1000


class Running(BaseModel):
    """What a running `minewise play` says of itself."""

    database: str
    port: int
    lan_address: str | None


def name_database(database: Database) -> str:
    """A name for this very database. A backup has its original's id, so where it lies counts too."""
    place = os.path.realpath(database.name) if database.is_sqlite else database.name
    return sha256(os.fsencode(f"{read_install(database).id} {place}")).hexdigest()


def find_running(database: Database, port: int | None) -> Running | None:
    """The `minewise play` on this database that has `port`, if there is one."""
    if not port:
        return None
    # Windows takes seconds to refuse a connection, so a free port is found by taking it.
    with suppress(MinewiseError), running.listen(HOST, port):
        return None
    with (
        suppress(OSError, HTTPException, ValidationError),
        closing(HTTPConnection(HOST, port, timeout=_PATIENCE_SECONDS)) as connection,
    ):
        connection.request("GET", "/api/v1/running")
        found = Running.model_validate_json(connection.getresponse().read(_LONGEST_ANSWER))
        return found if (found.database, found.port) == (name_database(database), port) else None
    return None


def listen(hosts: list[str], port: int) -> list[socket.socket]:
    with ExitStack() as opened:
        first = opened.enter_context(running.listen(hosts[0], port))
        others = [opened.enter_context(running.listen(host, first.getsockname()[1])) for host in hosts[1:]]
        opened.pop_all()
    return [first, *others]


def listen_near(hosts: list[str], usual: int) -> list[socket.socket]:
    """Listen on the usual port, or else on the same spare each time, for the same browser storage."""
    for port in range(usual, min(usual + _SPARE_PORTS, _LAST_PORT) + 1):
        with suppress(MinewiseError):
            return listen(hosts, port)
    return listen(hosts, 0)
