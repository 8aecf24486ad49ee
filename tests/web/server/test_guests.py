"""Guests of `minewise play --lan` have a host's limits, and the computer's own player has none."""

from contextlib import closing

from minewise.play.transfer.export_survey import most_uploaded_bytes
from minewise.store import tables
from minewise.store.database import Database
from minewise.web.server.rate_limits import TRANSFERS
from tests.support.api import Tab
from tests.support.groups import answer, join, make_group, refusal
from tests.support.server import Server


def test_a_guest_has_limits_and_the_players_own_devices_do_not(location):
    command = ("play", "--no-browser", "--lan-address", "127.0.0.2", "--storage-mb", "1")
    with (
        Server(location, command=command) as server,
        server.client() as computer,
        server.client() as phone,
        server.client() as guest,
        closing(Database(location)) as database,
    ):
        phone.base_url = guest.base_url = str(guest.base_url).replace("127.0.0.1", "127.0.0.2")
        answer(phone.post("player/join", json={"code": answer(computer.post("player/device-code"))["code"]}))
        answer(join(guest, make_group(computer)[1]["invite"], "B"))

        too_large = bytes(most_uploaded_bytes(1024) + 1)
        assert [device.post("import", content=too_large).status_code for device in (guest, phone)] == [
            413,
            422,
        ]
        with database.transaction() as transaction:
            transaction.execute(tables.players.update().values(stored_kb=2048))
        assert refusal(Tab(guest).claim()) == (403, "limit")
        assert [Tab(device).claim().status_code for device in (computer, phone)] == [200, 200]

        tries = range(TRANSFERS.a_minute[0] + 20)
        assert 429 in {guest.post("import", content=b"").status_code for _ in tries}
        assert 429 not in {phone.post("import", content=b"").status_code for _ in tries}
