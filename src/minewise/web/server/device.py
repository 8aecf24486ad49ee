"""The device behind a request: its cookie and its address.

The cookie holds the token and, after a dot, a mark. A stored player's mark is the day on which the cookie was
last sent. Once a device is found to have been signed out, it gets a new token with the mark `out`.
"""

import re
import secrets
import time
from functools import lru_cache
from ipaddress import IPv6Address, IPv6Network, ip_address

from starlette.requests import HTTPConnection

from minewise.play.players.identity import LOCAL_PLAYER, Caller, hash_secret
from minewise.web.server.state import ServerState

_SIGNED_OUT = "out"
_COOKIE = re.compile(rf"([\w-]{{43}})(?:\.(\d{{1,7}}|{_SIGNED_OUT}))?", re.ASCII)
_COOKIE_SECONDS = 400 * 86_400
"""The longest that browsers allow."""


class Device:
    def __init__(self, server: ServerState, connection: HTTPConnection) -> None:
        self.server = server
        # Cookies ignore the port, so two installs on one host need different names.
        self._cookie_name = f"minewise-{server.install[:8]}"
        self._secure = connection.scope["scheme"] == "https"
        self._address = _network_of(connection.client.host) if connection.client else ""
        self._expected_player = connection.headers.get("Minewise-Player")
        self.by_lan = server.local is not None and connection.scope["server"][0] == server.local.lan_address
        self._is_local = server.local is not None and not self.by_lan
        sent = _COOKIE.fullmatch(connection.cookies.get(self._cookie_name, ""))
        self._token, self._mark = sent.groups("") if sent and not self._is_local else (make_token(), "")
        self._sends_cookie = False

    @property
    def caller(self) -> Caller:
        token_hash = LOCAL_PLAYER if self._is_local else hash_secret(self._token)
        return Caller(token_hash, self._address, self._expected_player, self._mark.isdigit())

    @property
    def was_signed_out(self) -> bool:
        """Whether it has yet to play, to enter a code or to choose a new player since it was signed out."""
        return self._mark == _SIGNED_OUT

    @property
    def cookie(self) -> str | None:
        """The Set-Cookie header that the answer should carry."""
        if self._is_local or not self._sends_cookie:
            return None
        # Strict would withhold it from a link on another site, and that visit would then replace it.
        terms = f"Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax{'; Secure' * self._secure}"
        return f"{self._cookie_name}={self._token}{self._mark and f'.{self._mark}'}; {terms}"

    def renew_cookie(self) -> None:
        self._sends_cookie = True

    def note_stored(self) -> None:
        """Renew the cookie, but only once a day, since sending it could undo another tab's join."""
        today = str(int(time.time() // 86_400))
        if self._mark != today:
            self._mark = today
            self.renew_cookie()

    def note_signed_out(self) -> None:
        self.change_token()
        self._mark = _SIGNED_OUT

    def start_afresh(self) -> None:
        """Stop saying that it was signed out. It keeps its token, so its open pages go on working."""
        if self.was_signed_out:
            self.change_token(self._token)

    def change_token(self, token: str | None = None) -> None:
        """Take a new token, by default that of a new player."""
        self._token, self._mark = token or make_token(), ""
        self.renew_cookie()


def make_token() -> str:
    return secrets.token_urlsafe(32)


@lru_cache(4096)
def _network_of(host: str) -> str:
    """What limits count by. One home or phone has a whole /64 of IPv6 addresses."""
    try:
        address = ip_address(host)
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return host
