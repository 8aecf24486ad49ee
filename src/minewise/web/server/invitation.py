"""The links and QR codes that bring another device, or another person, to this server."""

import io
from typing import Literal

import segno

from minewise.web.server.dependencies import PlayerRequest
from minewise.web.server.guard import origin_of

_MARGIN = 3

Audience = Literal["anyone", "network", "computer"]
"""Who can open a link: anyone who can reach the server, those on the home network, or this computer alone."""


def find_public_address(current: PlayerRequest) -> tuple[str, Audience]:
    """What a link for someone else begins with."""
    local = current.server.local
    if local and local.lan_address:
        return local.lan_origin, "network"
    return current.server.public_url or origin_of(current.request), "computer" if local else "anyone"


def join_address(origin: str, code: str) -> str:
    """The link for a code. Browsers keep what follows the # to themselves, so no proxy logs it."""
    return f"{origin}/join#{code}"


def draw_qr(address: str) -> str:
    return segno.make_qr(address, error="m").svg_data_uri(border=_MARGIN, light="#fff", omitsize=True)


def spell_qr(address: str) -> str:
    """A QR code for a terminal. The colours are set, since scanners want dark on light in any theme."""
    text = io.StringIO()
    segno.make_qr(address, error="m").terminal(text, border=_MARGIN, compact=True)
    return "\n".join(f"\x1b[97;40m{line}\x1b[0m" for line in text.getvalue().splitlines())
