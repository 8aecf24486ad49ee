"""How a device learns that it was signed out, keeps its cookie, and is offered a recovery code."""

import json
import re
from datetime import date

import pytest

from tests.play.players.test_devices import code_of, games_of, join
from tests.support.api import move
from tests.support.groups import answer, make_group
from tests.support.past import begin, clear


def boot_of(device, path="/"):
    page = device.get(device.base_url.join(path)).raise_for_status().text
    return json.loads(re.search(r'id="boot">(.*?)</script>', page)[1])


def ask_for_store(device):
    return device.post("offline/store", json={"today": str(date.today()), "recent": []})


@pytest.mark.parametrize("gone", ["first", "joined"])
@pytest.mark.parametrize("route", ["player/other-devices", "player"])
def test_every_page_of_a_signed_out_device_says_so_until_it_chooses(new_device, gone, route):
    first, joined = new_device(), new_device()
    begin(first)
    answer(join(joined, code_of(first)))
    lost, other = (first, joined) if gone == "first" else (joined, first)
    answer(other.delete(route))
    assert ask_for_store(lost).status_code == 401
    for path in ("/", "/statistics", "/train", "/groups", "/classic/expert", "/player"):
        assert boot_of(lost, path)["signed_out"]
    answer(lost.post("player/afresh"))
    assert ["signed_out" in boot_of(device) for device in (lost, other, new_device())] == [False] * 3


def test_leaving_and_coming_back_is_not_being_signed_out(new_device):
    device = new_device()
    begin(device)
    code = code_of(device, "recovery")
    answer(device.post("player/leave"))
    assert "signed_out" not in boot_of(device)
    answer(join(device, code))
    answer(device.post("player/afresh"))
    assert ("signed_out" in boot_of(device), games_of(device)) == (False, 1)


def test_a_stale_page_that_tries_to_join_signs_nobody_out(new_device):
    device = new_device()
    begin(device)
    stale = device.post("player/join", json={"code": "0" * 8}, headers={"Minewise-Player": "another"})
    assert (stale.status_code, games_of(device)) == (401, 1)


@pytest.mark.parametrize("mark", [".20000", ""])
def test_a_visit_from_the_cache_renews_the_cookie_once_a_day(new_device, mark):
    device = new_device()
    begin(device)
    [cookie] = device.cookies.jar
    today = cookie.value
    cookie.value = today.partition(".")[0] + mark
    assert f"={today}; Max-Age={400 * 86_400};" in ask_for_store(device).headers["Set-Cookie"]
    assert "Set-Cookie" not in ask_for_store(device).headers


def give_up_five_games(device):
    for _ in range(6):
        begin(device).play(move("pause"))


@pytest.mark.parametrize("earn", [lambda device: clear(begin(device)), give_up_five_games, make_group])
def test_a_code_is_offered_from_when_there_is_something_to_lose_until_there_is_one(new_device, earn):
    def offers():
        return {boot_of(device)["store"]["offers_code"], ask_for_store(device).json()["offers_code"]}

    device = new_device()
    begin(device)
    assert offers() == {False}
    earn(device)
    assert offers() == {True}
    code_of(device, "recovery")
    assert offers() == {False}


def test_the_local_player_is_offered_no_code(client):
    clear(begin(client))
    assert not boot_of(client)["store"]["offers_code"]
