"""What needs no service worker: the page's own deal, the stock, and catching up."""

import gzip
import json
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.support.api import Tab, move
from tests.support.network import Network

STOCK = "(name) => Object.entries(localStorage).find(([key]) => key.endsWith(`:stock:${name}`))?.[1]"


def history(player):
    return player.page.request.get(f"{player.server.url}/api/v1/history.csv").text().splitlines()[1:]


def stock_of(player, slot, grade=""):
    """A slot has a stock for each grade, and the browser lists them in no fixed order."""
    return json.loads(player.until(lambda: player.page.evaluate(STOCK, f"{slot}:{grade}"), seconds=60))


def test_ten_restarts_and_opens_wait_for_no_answer_and_are_all_saved(desktop, server):
    desktop.visit("/classic/10x10x35").saved()
    network, games = Network(desktop).hold(), {}
    for x in range(10):
        desktop.press("F2")
        desktop.click((x, 4))
        rows = desktop.rows()
        assert rows[4][x] == "0"
        games[desktop.page.evaluate("history.state.id")] = rows
    network.recover()
    assert desktop.saved()["rows"] == rows
    assert {game: server.api("GET", f"games/{game}")["rows"] for game in games} == games
    assert (len(games), ["abandoned" in row for row in history(desktop)]) == (10, [True] * 9)


@pytest.mark.parametrize(("rule", "shown"), [("opening", "0"), ("safe", "12345678")])
def test_the_page_honours_the_rule_for_the_first_open(desktop, server, rule, shown):
    server.api("PATCH", "settings", {"first_open": rule})
    desktop.visit("/classic/20x20x390").click((9, 9))
    assert desktop.rows()[9][9] in shown
    assert desktop.saved()["rows"] == desktop.rows()


def test_a_marked_start_comes_from_stock_which_is_then_refilled(desktop):
    desktop.visit("/no-guess/beginner?marked_start=true&grade=medium").begin()
    medium = partial(stock_of, desktop, "no-guess/beginner", "medium")
    board = medium()[0]
    assert (len(medium()), len(stock_of(desktop, "no-guess/beginner"))) == (8, 2)
    network = Network(desktop).hold()
    desktop.press("F2")
    desktop.click((4, 4))
    assert desktop.rows()[4][4] == "0"
    network.recover()
    game = desktop.saved()
    assert (game["layout"], game["grade"], game["rows"]) == (board["layout"], "medium", desktop.rows())
    desktop.until(lambda: board not in (now := medium()) and len(now) == 8)


@pytest.mark.parametrize("square", [(4, 4), (0, 0)])
def test_relax_marks_a_stocked_start_and_still_opens_anywhere(desktop, square):
    [board, *_] = stock_of(desktop.visit("/relax/beginner"), "relax/beginner")
    desktop.click((8, 8), button="right")
    desktop.press("F2")
    expect(desktop.cell((4, 4))).to_contain_class("start")
    desktop.click(square)
    game = desktop.saved()
    assert (game["layout"] == board["layout"]) == (square == (4, 4))
    assert (game["rows"], game["rows"][square[1]][square[0]]) == (desktop.rows(), "0")


def test_a_hundred_games_catch_up_in_order_and_are_never_told_to_wait(desktop, club):
    desktop.server, page = club, desktop.page
    desktop.visit("/classic/4x4x6")
    page.context.set_offline(True)
    statuses, point = [], desktop.point((0, 0))
    for _ in range(100):
        page.mouse.click(*point)
        desktop.press("F2")
    read = (
        "Object.keys(localStorage).filter((key) => key.includes(':outbox:')).map((key) => localStorage[key])"
    )
    parcels = sorted(map(json.loads, page.evaluate(read)), key=lambda parcel: parcel["queued"])
    page.on("response", lambda response: statuses.append(response.status))
    page.context.set_offline(False)
    desktop.until(lambda: not page.evaluate(read), seconds=90)
    assert set(statuses) == {200}
    listed = page.request.get(f"{club.url}/api/v1/export")
    games = [json.loads(line) for line in gzip.decompress(listed.body()).splitlines()[1:-1]]
    assert [game["id"] for game in games] == [parcel["id"] for parcel in parcels if parcel["moves"]]
    assert len(games) == 100


def test_a_game_that_another_device_played_on_meanwhile_is_kept_both_ways(player, layout, server):
    original = player.saved()
    player.page.context.set_offline(True)
    player.clear(layout)
    expect(player.page.get_by_text("Not saved yet")).to_be_visible()
    with server.client() as client:
        elsewhere = Tab(client, original["id"], "other")
        elsewhere.claim()
        elsewhere.play(move("open", min(layout.mines), 60_000))
    player.page.context.set_offline(False)
    expect(player.page.get_by_role("dialog", name="Board cleared")).to_contain_text("Personal best!")
    assert sorted(("won" in row, "lost" in row) for row in history(player)) == [(False, True), (True, False)]


def test_a_device_that_is_signed_out_keeps_only_what_is_unsent(desktop, club, new_device):
    desktop.server, page = club, desktop.page
    stock_of(desktop.visit("/relax/beginner"), "relax/beginner")
    code = page.request.post(f"{club.url}/api/v1/player/recovery-code").json()["code"]
    other = new_device()
    other.post("player/join", json={"code": code}).raise_for_status()
    other.delete("player/other-devices").raise_for_status()
    desktop.click((0, 0), button="right")
    expect(page.get_by_role("heading", name="Signed out")).to_be_visible()
    desktop.until(lambda: "player" not in page.evaluate("localStorage['minewise:owner']"))
    kinds = {
        key.split(":")[3] for key in page.evaluate("Object.keys(localStorage)") if key != "minewise:owner"
    }
    assert kinds == {"outbox"}


@pytest.mark.parametrize(("name", "words"), [("QuotaExceededError", "is full"), ("SecurityError", "refuses")])
def test_the_page_says_when_storage_fails(desktop, name, words):
    desktop.page.add_init_script(
        f"Storage.prototype.setItem = () => {{ throw new DOMException('', '{name}') }}"
    )
    expect(desktop.visit("/classic/beginner").page.locator("#notice")).to_contain_text(words)
