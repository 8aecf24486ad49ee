"""What `play` and `serve` share: listening, logging, and stopping cleanly."""

import os
import signal
import socket
from collections.abc import Callable, Sequence
from typing import Any

import uvicorn

from minewise.core.errors import MinewiseError

_GRACE_SECONDS = 5


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, TypeError, ValueError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else "There is no such host"
        raise MinewiseError(f"Cannot listen on port {port} of {host}: {cause}.") from error
    # Accepted connections inherit this. Without it, each answer waits 40 ms for a delayed acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def configure(app: Any, log_level: str, trusted_proxies: Sequence[str] = (), **more: Any) -> uvicorn.Config:
    line = {"format": "%(asctime)s %(levelname)s [%(process)d] %(message)s", "datefmt": "%Y-%m-%dT%H:%M:%S%z"}
    logs = {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"line": line},
        "handlers": {"errors": {"class": "logging.StreamHandler", "formatter": "line"}},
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
