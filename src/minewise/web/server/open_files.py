"""The limit on a process's open files, and how many connections and event streams it leaves room for.

A process at the limit can neither answer a new connection nor open its database, so it refuses short of it.
"""

import logging
import sys
from contextlib import suppress
from functools import cache

from minewise.web.server.repeated_logs import log_sparingly

_WANTED = (65_536, 10_240)
"""The second is the most that some releases of macOS allow, whatever they give as the hard limit."""
_KEPT_BACK = 128
"""For the database, the workers' pipes, uploads, and the connections that are being refused."""


@cache
def raise_limit() -> int:
    """Raise the limit, and return it. Systems set it low for select(), and let a program raise its own."""
    if sys.platform == "win32":
        return _WANTED[0]
    import resource

    soft, hard = (
        sys.maxsize if limit == resource.RLIM_INFINITY else limit
        for limit in resource.getrlimit(resource.RLIMIT_NOFILE)
    )
    for wanted in (min(limit, hard) for limit in _WANTED):
        if wanted > soft:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return wanted
    return soft


def most_connections() -> int:
    limit = raise_limit()
    return limit - min(_KEPT_BACK, limit // 2)


def most_streams() -> int:
    """Half of the connections, since a page that holds a stream needs a second for its moves."""
    return most_connections() // 2


def log_shortage() -> None:
    log_sparingly(
        logging.WARNING,
        f"This process may open only {raise_limit()} files, so it refuses more than {most_connections()} "
        f"connections, or {most_streams()} pages with live updates. "
        "Raise LimitNOFILE in its systemd unit, or the hard limit of ulimit -n.",
    )
