"""The server behind `minewise play`: one player, on this computer and on devices that have joined."""

import socket
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from ipaddress import IPv4Address

from minewise.core.errors import MinewiseError
from minewise.play.install import note_port, read_install
from minewise.play.players.account import enrol_locally, issue_code
from minewise.play.players.codes import DEVICE_CODE
from minewise.play.players.identity import LOCAL_PLAYER
from minewise.store.database import Database
from minewise.web.app import create_app
from minewise.web.server import ports, running
from minewise.web.server.invitation import join_address
from minewise.web.server.ports import DEFAULT_PORT, HOST
from minewise.web.server.state import LocalAddress, ServerState

_NO_HOST = "192.0.2.1"
"""Reserved for documentation, so it lies along the default route."""


@dataclass(frozen=True)
class Ready:
    """Where the game can now be opened."""

    address: str
    invitation: str | None
    """The link by which a device on the network joins."""
    was_running: bool
    """Whether an earlier `minewise play` serves it, and this one does not."""
    busy_port: int | None = None
    """The usual port, if another program has it."""


def serve_locally(
    location: str | None,
    port: int | None,
    lan_address: str | None,
    guest_kb: int,
    on_ready: Callable[[Ready], None],
) -> None:
    """Serve until interrupted, or return at once if another `minewise play` does what is asked."""
    running.stop_on_hangup()
    hosts = [HOST] if lan_address is None else [HOST, _check_lan_address(lan_address)]
    with closing(Database(location)) as database:
        enrol_locally(database)
        install = read_install(database)
        wanted = (install.last_port or DEFAULT_PORT) if port is None else port
        known = dict.fromkeys((wanted, install.running_port))
        first = next(filter(None, (ports.find_running(database, each) for each in known)), None)
        if first and port in (None, first.port):
            on_ready(_reopen(database, first, lan_address))
            return
        listeners = ports.listen_near(hosts, wanted) if port is None else ports.listen(hosts, port)
        local = LocalAddress(listeners[0].getsockname()[1], lan_address)
        busy_port = wanted if wanted not in (0, local.port) else None
        if not first:
            note_port(database, local.port, for_good=busy_port is None)
        ready = Ready(f"http://{HOST}:{local.port}/", _invite(database, local), False, busy_port)
        config = running.configure(
            create_app(ServerState(database, local=local, storage_kb=guest_kb)), "WARNING"
        )
        running.run(config, listeners, lambda: on_ready(ready))


def find_lan_address() -> str:
    """This computer's address. Connecting a datagram socket only chooses a route, and sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect((_NO_HOST, 9))
        return str(probe.getsockname()[0])
    raise MinewiseError("This computer seems to be on no network. Name its address with --lan-address.")


def _check_lan_address(text: str) -> str:
    # The address that a request arrives at is what tells this computer's browsers from other devices.
    with suppress(ValueError):
        if not IPv4Address(text).is_unspecified and text != HOST:
            return text
    raise MinewiseError(f"'{text}' is not this computer's address on a network, such as 192.168.1.20.")


def _reopen(database: Database, first: ports.Running, lan_address: str | None) -> Ready:
    address = f"http://{HOST}:{first.port}/"
    if lan_address not in (None, first.lan_address):
        raise MinewiseError(
            f"Minewise is already running at {address}, but not on the network at {lan_address}. "
            "Stop it, and run this again."
        )
    return Ready(address, _invite(database, LocalAddress(first.port, lan_address)), True)


def _invite(database: Database, local: LocalAddress) -> str | None:
    if local.lan_address is None:
        return None
    return join_address(local.lan_origin, issue_code(database, LOCAL_PLAYER, DEVICE_CODE))
