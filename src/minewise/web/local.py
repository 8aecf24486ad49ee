"""The server behind `minewise play`: loopback only, with one player."""

import os
import socket
from collections.abc import Callable
from contextlib import closing, suppress

import uvicorn

from minewise.core.errors import MinewiseError
from minewise.play.install import LOCAL_PLAYER, open_install, remember_port
from minewise.store.database import Database
from minewise.web.app import create_app
from minewise.web.context import Context
from minewise.web.workers import Workers

HOST = "127.0.0.1"
DEFAULT_PORT = 8421


def serve_locally(location: str | None, port: int | None, on_ready: Callable[[str], None]) -> None:
    """Serve until interrupted. `on_ready` is given the address once requests to it will be answered."""
    with closing(Database(location)) as database, closing(Workers()) as workers:
        install = open_install(database)
        listener = _listen(port) if port is not None else _listen_anywhere(install.last_port or DEFAULT_PORT)
        with listener, suppress(KeyboardInterrupt):
            port = listener.getsockname()[1]
            remember_port(database, port)
            app = create_app(Context(database, workers, install.id, LOCAL_PLAYER))
            config = uvicorn.Config(
                app,
                log_level="warning",
                lifespan="off",
                server_header=False,
                date_header=False,
                timeout_graceful_shutdown=5,
            )
            _AnnouncingServer(config, lambda: on_ready(f"http://{HOST}:{port}/")).run([listener])


class _AnnouncingServer(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, announce: Callable[[], None]) -> None:
        super().__init__(config)
        self._announce = announce

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._announce()


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        raise MinewiseError(f"Cannot listen on port {port}: {cause}. Choose another with --port.") from error
    # Accepted connections inherit this. Without it, each answer waits 40 ms for a delayed acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _listen_anywhere(preferred: int) -> socket.socket:
    try:
        return _listen(preferred)
    except MinewiseError:
        return _listen(0)
