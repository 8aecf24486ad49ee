import re
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest

from minewise.play.players import account
from minewise.play.players.identity import Caller
from minewise.store import tables
from tests.support.api import Tab, move
from tests.support.past import INTERMEDIATE, begin, clear
from tests.support.rows import dump


def code_of(device, kind="device"):
    return device.post(f"player/{kind}-code").raise_for_status().json()["code"]


def join(device, code, **more):
    return device.post("player/join", json={"code": code, **more})


def games_of(device):
    return device.get("player").json()["games"]


def test_a_device_code_joins_once_and_the_game_moves_across(new_device, club):
    laptop, phone, late = new_device(), new_device(), new_device()
    tab = begin(laptop)
    invitation = laptop.post("player/device-code").json()
    assert invitation["url"] == f"{club.url}/join#{invitation['code']}"
    assert join(phone, invitation["code"]).status_code == 204
    assert phone.post("games/resume", json={"tab": "phone", "setup": INTERMEDIATE}).json()["id"] == tab.id
    assert tab.send(move("pause")).json()["error"] == "taken_over"
    assert (
        join(late, invitation["code"]).json()["message"]
        == "That code is wrong, used or too old. Show a new one."
    )


def test_of_devices_that_race_for_a_code_one_gets_it(new_device):
    code, rivals = code_of(new_device()), [new_device(f"198.19.0.{number}") for number in range(6)]
    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(lambda rival: join(rival, code).status_code, rivals)) == [204] + [422] * 5


def test_a_device_code_ends_after_five_minutes_or_with_the_next(new_device, club_database):
    laptop = new_device()
    replaced, code = code_of(laptop), code_of(laptop)
    assert join(new_device(), replaced).status_code == 422
    with club_database.transaction() as transaction:
        transaction.execute(tables.codes.update().values(expires_ms=tables.codes.c.expires_ms - 300_000))
    assert join(new_device(), code).status_code == 422


def test_a_code_is_read_however_it_is_typed(new_device):
    code = code_of(new_device(), "recovery")
    lookalikes = code.replace("0", "o").replace("1", "l")
    for typed in (
        f" {code.lower()}\n",
        code.replace("-", " \N{EN DASH} "),
        f"\ufeff'{lookalikes}'",
        f"http://a/join#{code}",
    ):
        assert join(new_device(), typed).status_code == 204
    assert "That has 19." in join(new_device(), code[1:]).json()["message"]
    assert "never has the character É" in join(new_device(), "ABCD-éFGH").json()["message"]


def test_games_already_on_a_device_are_added_or_kept_apart_but_never_stranded(new_device, club_database):
    laptop, phone, shared = new_device(), new_device(), new_device()
    for device, clock_ms in ((laptop, 9000), (phone, 7000), (shared, 5000)):
        clear(begin(device, game_id="same"), clock_ms)
    players = len(dump(club_database)["players"])
    assert join(phone, code_of(laptop), bring_games=True).status_code == 204
    assert games_of(laptop) == 2
    assert laptop.get("overview").json()["best_ms"] == {"classic/intermediate": 7000}
    assert len(dump(club_database)["players"]) == players - 1

    code = code_of(laptop)
    assert "recovery code first" in join(shared, code).json()["message"]
    way_back = code_of(shared, "recovery")
    assert join(shared, code).status_code == 204
    assert games_of(shared) == 2
    join(shared, way_back)
    assert shared.get("overview").json()["best_ms"] == {"classic/intermediate": 5000}


def test_a_player_leaves_and_comes_back_and_the_old_token_is_dead(new_device, club):
    shared, copied = new_device(), new_device()
    tab = begin(shared)
    assert shared.post("player/leave").status_code == 409
    replaced, code = code_of(shared, "recovery"), code_of(shared, "recovery")
    copied.cookies = shared.cookies
    assert shared.post("player/leave").status_code == 204
    assert (games_of(shared), tab.read()["error"]) == (0, "not_found")
    assert Tab(copied, tab.id).read()["error"] == "signed_out"
    assert Tab(copied, tab.id).send(move("pause"), first=1).status_code == 401
    assert copied.get(club.url).status_code == 200
    assert games_of(copied) == 0
    assert join(shared, replaced).status_code == 422
    for device in (shared, copied):
        join(device, code)
        assert games_of(device) == 1


def test_other_devices_can_be_signed_out(new_device):
    laptop, lost = new_device(), new_device()
    begin(laptop)
    join(lost, code_of(laptop))
    unused = code_of(lost)
    assert laptop.get("player").json()["other_devices"] == 1
    laptop.delete("player/other-devices").raise_for_status()
    assert lost.get("player").json()["error"] == "signed_out"
    assert join(lost, unused).status_code == 422
    assert (games_of(laptop), games_of(lost)) == (1, 0)


def test_a_page_left_open_cannot_write_as_the_next_player(new_device, club):
    shared, next_player = new_device(), new_device()
    first = re.search(r'"player": "(\w+)"', shared.get(club.url).text)[1]
    tab = begin(shared)
    code_of(shared, "recovery")
    begin(next_player, game_id=tab.id)
    join(shared, code_of(next_player))
    shared.headers["Minewise-Player"] = first
    answers = [tab.send(move("pause"), first=1), tab.claim(), shared.patch("settings", json={"sound": False})]
    assert [answer.status_code for answer in answers] == [401] * 3


@pytest.mark.parametrize("route", ["leave", "device-code"])
def test_play_on_its_own_has_no_other_devices(server, route):
    with server.client() as client:
        assert client.post(f"player/{route}").status_code == 409


def test_past_the_most_devices_the_one_unused_for_longest_goes(new_device, club_database):
    phone, idle = new_device(), new_device()
    code = code_of(phone, "recovery")
    join(idle, code)
    with club_database.transaction() as transaction:
        transaction.execute(tables.devices.update().values(seen_ms=0))
    begin(phone)
    for _ in range(account.MOST_DEVICES - 1):
        account.join(club_database, Caller(uuid4().hex), code, uuid4().hex, False, None)
    assert (games_of(phone), idle.get("player").status_code) == (1, 401)
