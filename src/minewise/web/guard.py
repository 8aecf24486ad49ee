"""Turns away requests that were not meant for this server."""

from fastapi import HTTPException, Request

from minewise.web.context import Here

_LOOPBACK_NAMES = ("127.0.0.1", "localhost")


async def admit(request: Request, here: Here) -> None:
    host = request.headers.get("Host", "")
    # Another site can point its own name at this machine, or post to it from the player's browser.
    if host.partition(":")[0] not in _LOOPBACK_NAMES:
        raise HTTPException(403, "Minewise answers only at 127.0.0.1 or localhost.")
    if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
        raise HTTPException(403, "Requests from other sites are refused.")
    # An open page must keep its unsent moves when another install has taken its server's port.
    if request.headers.get("Minewise-Install", here.install) != here.install:
        raise HTTPException(503, "A Minewise with another database is running at this address.")
