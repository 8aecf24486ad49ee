"""What `play` and `serve` share: listening, logging, and stopping cleanly."""

import asyncio
import errno
import logging
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import uvicorn
from starlette.responses import JSONResponse
from starlette.types import Receive, Scope, Send
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from minewise.core.errors import MinewiseError
from minewise.web.server import open_files

_GRACE_SECONDS = 5
_LARGEST_HEAD = 128 << 10
_REFUSAL_SECONDS = 2
"""How long a connection that there is no room for may take to send the request that is refused."""
_BUSY = "Address already in use"
_FORBIDDEN = "Permission denied, as the port is reserved or needs special rights"
_FOREIGN = "That is not an address of this computer"
# Windows numbers its socket errors from 10000, and `os.strerror` knows none of them.
_LISTENING_FAULTS = {
    errno.EADDRINUSE: _BUSY,
    10048: _BUSY,
    errno.EACCES: _FORBIDDEN,
    10013: _FORBIDDEN,
    errno.EADDRNOTAVAIL: _FOREIGN,
    10049: _FOREIGN,
}


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, TypeError, ValueError) as error:
        raise MinewiseError(f"Cannot listen on port {port} of {host}: {_explain(error)}.") from error
    # Accepted connections inherit this. Without it, each answer waits 40 ms for a delayed acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _explain(error: Exception) -> str:
    # A failed look-up has numbers of its own, which on macOS are also those of other errors.
    if not isinstance(error, OSError) or isinstance(error.__context__, socket.gaierror):
        return "There is no such host"
    return _LISTENING_FAULTS.get(error.errno or 0) or str(error.strerror).partition(" (while ")[0].rstrip(".")


def stop_on_hangup() -> None:
    """Treat a closed terminal as SIGTERM. Call this before any other thread or process is started.

    The signal reaches the whole process group. Children inherit the block, so that they go on with the
    requests under way until the server stops them.
    """
    if sys.platform == "win32":
        return

    def wait() -> None:
        signal.sigwait({signal.SIGHUP})
        os.kill(os.getpid(), signal.SIGTERM)

    signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGHUP})
    # Under nohup it is ignored, and must stay so.
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        threading.Thread(target=wait, daemon=True).start()


class _StandardErrorHandler(logging.Handler):
    """A log that drops a line that cannot be written, as when the terminal has gone.

    In `sys.stderr` it would stay buffered, and then fail the flush that comes before starting any process.
    """

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):
            os.write(2, f"{self.format(record)}\n".encode(errors="backslashreplace"))


async def _refuse_connection(scope: Scope, receive: Receive, send: Send) -> None:
    open_files.log_shortage()
    message = "The server has as many connections as it can hold. Try again in a moment."
    refusal = {"error": "unavailable", "message": message}
    await JSONResponse(refusal, 503, {"Connection": "close", "Retry-After": "2"})(scope, receive, send)


class _BoundedHttp(HttpToolsProtocol):
    """HTTP with a limit on the connections held, and on the size of a request's address and headers."""

    _head_bytes: int | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if len(self.connections) > open_files.most_connections():
            self.app = _refuse_connection
            self.loop.call_later(_REFUSAL_SECONDS, transport.close)

    def on_message_begin(self) -> None:
        self._head_bytes = 0
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        super().on_headers_complete()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self._head_bytes is not None:
            self._head_bytes += len(data)
            if self._head_bytes > _LARGEST_HEAD and not self.transport.is_closing():
                self.send_400_response(
                    f"The headers are larger than {_LARGEST_HEAD >> 10} KB, which is the limit."
                )


def configure(app: Any, log_level: str, trusted_proxies: Sequence[str] = (), **more: Any) -> uvicorn.Config:
    open_files.raise_limit()
    line = {"format": "%(asctime)s %(levelname)s [%(process)d] %(message)s", "datefmt": "%Y-%m-%dT%H:%M:%S%z"}
    logs = {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"line": line},
        "handlers": {"errors": {"()": _StandardErrorHandler, "formatter": "line"}},
        "loggers": {name: {"handlers": ["errors"], "level": log_level} for name in ("minewise", "uvicorn")},
    }
    return uvicorn.Config(
        app,
        log_config=logs,
        # Its lines hold whole addresses, and so links and file names. The guard writes ours.
        access_log=False,
        # By default uvicorn believes any forwarded address that comes from this machine.
        proxy_headers=bool(trusted_proxies),
        forwarded_allow_ips=list(trusted_proxies),
        http=_BoundedHttp,
        ws="none",
        server_header=False,
        date_header=False,
        timeout_graceful_shutdown=_GRACE_SECONDS,
        **more,
    )


def run(config: uvicorn.Config, listeners: list[socket.socket], on_ready: Callable[[], None]) -> None:
    """Serve until Ctrl-C or SIGTERM, then finish the requests under way and return."""

    class AnnouncingServer(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            on_ready()

    server = AnnouncingServer(config)
    # uvicorn raises the signal again once it has stopped, which would otherwise end the process as killed.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, server.handle_exit)
    server.run(listeners)
