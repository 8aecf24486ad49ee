"""Moves that the server cannot take, and games that another device has played on."""

import re

import pytest
from playwright.sync_api import expect

from minewise.store import tables
from tests.support.api import BEGINNER_SETUP, Tab, move
from tests.support.groups import answer, clearing_squares, make_group, make_race, racers
from tests.support.network import Network

MINE, SAFE = (3, 4), (3, 5)


def waiting_ids(server):
    return [game["id"] for game in server.api("GET", "overview")["waiting"]]


def unsaved_card(player):
    return player.page.get_by_role("region", name="Not saved")


def play_on_a_phone(server):
    with server.client() as client:
        phone = Tab(client, name="phone")
        phone.claim()
        return phone.play(move("flag", (0, 0)), move("open", (8, 8)) | {"clock_ms": 5})


@pytest.mark.parametrize("keeps", [True, False])
def test_a_result_left_open_abandons_no_game_that_was_played_since(player, server, keeps):
    player.click(MINE)
    player.saved()
    elsewhere = play_on_a_phone(server)
    player.button("Play again").click()
    expect(player.page.get_by_role("heading", name="A game is waiting")).to_be_visible()
    assert waiting_ids(server) == [elsewhere["id"]]
    player.button("Continue it" if keeps else "Abandon it").click()
    expect(player.ready().page.get_by_role("grid")).to_be_visible()
    assert (player.saved()["id"] == elsewhere["id"], player.rows() == elsewhere["rows"]) == (keeps, keeps)


def test_a_start_screen_left_open_abandons_no_game_that_was_played_since(new_player, server):
    laptop = new_player(service_workers="allow")
    laptop.visit("/classic/beginner")
    laptop.until(lambda: laptop.page.evaluate("caches.match('/classic/beginner').then(Boolean)"), seconds=60)
    with laptop.page.expect_response("**/offline/store"):
        laptop.page.goto(server.url)
    elsewhere = play_on_a_phone(server)
    laptop.page.locator("#preview").click()
    laptop.button("Continue it").click()
    laptop.shows((0, 0), "flag")
    assert (laptop.ready().rows(), waiting_ids(server)) == (elsewhere["rows"], [elsewhere["id"]])


def test_a_win_that_finds_no_room_stays_until_there_is_some(desktop, club, club_database):
    desktop.server, page = club, desktop.page
    desktop.visit("/classic/4x4x7").click((0, 0), button="right")
    desktop.until(lambda: page.request.get(f"{club.url}/api/v1/overview").json()["waiting"])
    page.context.set_offline(True)
    desktop.press("F2")
    desktop.click((1, 1))
    won = page.evaluate("history.state.id")

    def fill(stored_kb):
        with club_database.transaction() as transaction:
            [player] = page.evaluate("Object.keys(localStorage).map((key) => key.split(':')[2])")[:1]
            rows = tables.players.update().where(tables.players.c.id == player)
            assert transaction.execute(rows.values(stored_kb=stored_kb)).rowcount

    fill(1024)
    page.context.set_offline(False)
    expect(page.get_by_role("dialog", name="Board cleared")).to_contain_text("Not saved")
    page.goto(f"{club.url}/player")
    expect(unsaved_card(desktop)).to_contain_text("1 MB")
    desktop.button("Leave this device").click()
    expect(page.get_by_text("Save or discard them first")).to_be_visible()
    fill(0)
    page.reload()
    desktop.until(lambda: page.request.get(f"{club.url}/api/v1/games/{won}").json().get("status") == "won")
    expect(unsaved_card(desktop)).to_be_hidden()


def test_a_win_is_saved_though_another_device_took_its_empty_place(desktop, server):
    won = desktop.visit("/classic/4x4x7").saved()["id"]
    desktop.page.context.set_offline(True)
    desktop.click((1, 1))
    desktop.button("Play again").click()
    server.api("PUT", "games/phone", {"tab": "phone", "setup": {"width": 4, "height": 4, "mines": 7}})
    desktop.page.context.set_offline(False)
    desktop.saved()
    assert server.api("GET", f"games/{won}")["status"] == "won"


def test_moves_of_a_deleted_game_stay_until_they_are_discarded(player, server):
    game, page = player.saved()["id"], player.page
    page.context.set_offline(True)
    player.click(SAFE)
    player.press("F2")
    server.api("PUT", "games/phone", {"tab": "phone", "setup": BEGINNER_SETUP})
    with server.client() as client:
        client.delete(f"games/{game}").raise_for_status()
    page.context.set_offline(False)
    expect(unsaved_card(player)).to_contain_text("The game has been deleted.")
    page.goto(server.url)
    page.once("dialog", lambda question: question.accept())
    player.button("Discard").click()
    expect(unsaved_card(player)).to_be_hidden()
    player.saved()


def test_a_move_made_after_a_takeover_can_be_kept(player, server):
    original = player.saved()["id"]
    server.api("POST", "games/resume", {"tab": "phone", "setup": BEGINNER_SETUP})
    player.click(SAFE)
    player.button("Keep both").click()
    expect(player.page.locator("#notice")).to_contain_text("Both versions are kept")
    copy = player.ready().saved()
    assert (copy["rows"][5][3], server.api("GET", f"games/{original}")["rows"][5][3]) == ("1", "H")


def test_taking_a_game_back_says_that_it_waits_for_the_server(player, new_player):
    new_player(beside=player).visit("/classic/beginner").saved()
    network = Network(player).go_down()
    player.button("Take it back").click()
    expect(player.page.get_by_role("heading", name="Waiting for the server")).to_be_visible()
    network.recover()
    expect(player.ready().page.get_by_role("grid")).to_be_visible()


def test_a_deal_is_cancelled_with_no_server(desktop):
    desktop.visit("/no-guess/beginner").click((8, 8), button="right")
    desktop.saved()
    network = Network(desktop).hold()
    desktop.click((0, 0))
    desktop.button("Cancel").click()
    expect(desktop.ready().page.get_by_role("grid")).to_be_visible()
    assert desktop.squares("F") == [(8, 8)]
    network.recover()
    assert desktop.saved()["rows"] == desktop.rows()


def test_a_scan_says_that_it_waits_for_the_server(desktop):
    layout = desktop.visit("/relax/beginner").begin()
    network = Network(desktop).go_down()
    desktop.press("r")
    desktop.click(min(layout.mines))
    expect(desktop.page.locator("#tip")).to_have_text("The scan is waiting for the server.")
    network.recover()
    expect(desktop.cell(min(layout.mines))).to_have_accessible_name(re.compile("known mine"))


@pytest.fixture
def racer(desktop, club, new_device):
    """A racer who has cleared the board with no network. Gives their client, and the race's path."""
    desktop.server, owner = club, new_device()
    race = make_race(owner, make_group(owner)[0])
    desktop.become(owner)
    desktop.page.goto(f"{club.url}/{race}/play")
    with desktop.page.expect_response("**/attempt") as attempt:
        desktop.button("Start my attempt").click()
    desktop.ready().page.context.set_offline(True)
    for square in clearing_squares(attempt.value.json()["game"]):
        desktop.click(square)
    expect(desktop.page.get_by_role("dialog", name="Board cleared")).to_be_visible()
    return owner, race


def test_a_race_cleared_during_an_outage_is_sent_from_any_screen(desktop, new_player, club, racer):
    desktop.page.close()
    desktop.page.context.set_offline(False)
    later = new_player(beside=desktop)
    later.page.goto(f"{club.url}/player")
    later.until(lambda: racers(*racer, "status") == [("finished",)])


def test_a_race_that_arrives_too_late_says_so(desktop, racer):
    owner, race = racer
    answer(owner.post(f"{race}/end"))
    desktop.page.context.set_offline(False)
    expect(desktop.page.locator("#verdict")).to_have_text("Not saved. The race is over.")
