"""The Settings dialog, and the settings that change what a press does."""

import re

import pytest
from playwright.sync_api import expect

from minewise.play.players.settings import shown_settings
from tests.support.browser import DESKTOP, PHONE

# On the known board, this 1 has one covered neighbour, the mine.
NUMBER, MINE = (2, 3), (3, 4)
DIALOG_FILES = re.compile(r"/static/.*(settings\.html|settings\.css|account/settings/)")


def switch(player, name):
    return player.page.get_by_role("switch", name=name)


def small_square(player, x, y):
    return player.page.locator(".trial i").nth(y * 9 + x)


def turn(player, name, *, on):
    player.open_settings("Mouse")
    switch(player, name).set_checked(on)
    player.button("Done").click()
    player.button("Resume").click()


@pytest.mark.parametrize("missing", ["settings.html", "settings.css", "dialog.js"])
def test_the_dialog_is_fetched_when_it_is_opened_and_a_failure_is_told(desktop, missing):
    page, asked = desktop.page, []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(desktop.server.url, wait_until="networkidle")
    desktop.visit("/classic/beginner")
    assert not any(map(DIALOG_FILES.search, asked))
    desktop.intercept(f"**/{missing}", lambda route: route.abort(), times=1)
    desktop.button("Settings").click()
    expect(page.get_by_role("alertdialog")).to_contain_text("Settings could not be loaded")
    desktop.button("Close").click()
    desktop.button("Settings").click()
    expect(page.get_by_role("dialog", name="Settings")).to_be_visible()


@pytest.mark.parametrize(
    ("device", "first"), [(DESKTOP, "Mouse"), (PHONE, "Touch")], ids=["desktop", "phone"]
)
def test_the_devices_group_comes_first_and_the_keyboard_reaches_every_setting(
    new_player, server, device, first
):
    page = new_player(device).page
    page.goto(server.url)
    page.get_by_role("button", name="Settings").press("Enter")
    expect(page.get_by_role("tab").first).to_be_focused()
    expect(page.get_by_role("tabpanel")).to_have_accessible_name(first)
    names = {"keys"}
    for _ in range(4):
        names |= set(page.locator("#settings input:visible").evaluate_all("all => all.map(one => one.name)"))
        page.keyboard.press("ArrowRight")
    assert names == set(shown_settings())


def test_the_small_board_follows_the_settings(desktop):
    desktop.page.goto(desktop.server.url)
    desktop.open_settings("Mouse")
    switch(desktop, "Click a number to open around it").uncheck()
    small_square(desktop, 5, 2).click()
    expect(small_square(desktop, 6, 2)).to_have_attribute("data-state", "covered")
    small_square(desktop, 5, 2).click(button="middle")
    expect(small_square(desktop, 6, 2)).to_have_attribute("data-state", "open")
    switch(desktop, "Auto-flag").check()
    small_square(desktop, 4, 4).click()
    expect(small_square(desktop, 5, 4)).to_have_attribute("data-state", "flag")
    desktop.page.get_by_role("slider", name="Square size").fill("20")
    expect(small_square(desktop, 0, 0)).to_have_css("width", "20px")
    desktop.page.get_by_role("radio", name="Is only safe").check()
    expect(desktop.page.locator(".trial [data-state=open]")).to_have_count(1)


def test_a_hold_can_be_tried_on_the_small_board(phone):
    phone.page.goto(phone.server.url)
    phone.open_settings("Touch")
    box = small_square(phone, 7, 2).bounding_box()
    phone.fingers("start", (box["x"] + 8, box["y"] + 8))
    expect(small_square(phone, 7, 2)).to_have_attribute("data-state", "flag")


def test_a_devices_own_square_size_wins_and_a_new_device_takes_the_saved_one(new_player, server):
    def saves(size):
        return lambda: server.api("GET", "settings")["square_px"] == size

    def side(player):
        return player.visit("/classic/beginner").cell((0, 0)).bounding_box()["width"]

    first, second = new_player(), new_player()
    fitted = side(first)
    first.open_settings("Look")
    first.page.get_by_role("slider", name="Square size").fill("24")
    first.until(saves(24))
    assert side(second) == 24
    second.open_settings("Look")
    second.button("Fit").click()
    second.until(saves(None))
    assert side(first) == 24
    server.api("PATCH", "settings", {"square_px": 30})
    assert side(second) == fitted > 30


def test_without_left_click_chords_only_a_chord_gesture_chords(player):
    turn(player, "Click a number to open around it", on=False)
    player.click(MINE, button="right")
    player.click((2, 4))
    assert (player.saved()["clicks"], player.rows()[5][2]) == (3, "H")
    player.click((2, 4), button="middle")
    player.shows((2, 5), "open")


def test_a_game_stays_auto_flagged_when_the_setting_is_turned_off(player, layout):
    player.click(NUMBER)
    assert player.squares("F") == []
    turn(player, "Auto-flag", on=True)
    player.click((2, 4))
    assert (player.squares("F"), player.saved()["auto_flagged"]) == ([], False)
    player.click(NUMBER)
    assert player.squares("F") == [MINE]
    turn(player, "Auto-flag", on=False)
    player.clear(layout)
    player.button("Details").click()
    expect(player.page.get_by_title("Auto-flagged")).to_be_visible()
    player.saved()
    assert list(player.server.api("GET", "overview")["best_ms"]) == ["classic/beginner/auto-flag"]


def test_the_first_open_changes_for_an_untouched_game_and_not_for_one_under_way(desktop):
    def choose(name):
        desktop.open_settings("Mouse")
        desktop.page.get_by_role("radio", name=name).check()
        desktop.button("Done").click()

    desktop.visit("/classic/expert")
    choose("Is only safe")
    desktop.begin()
    expect(desktop.page.get_by_role("heading", level=1)).to_have_text("Expert safe start")
    choose("Opens an area")
    assert desktop.saved()["setup"]["first_open"] == "safe"
    desktop.press("F2")
    desktop.begin()
    assert desktop.saved()["setup"]["first_open"] == "opening"


def test_a_no_guess_game_ignores_the_first_open_setting(desktop):
    desktop.server.api("PATCH", "settings", {"first_open": "safe"})
    desktop.visit("/no-guess/beginner").begin()
    assert desktop.saved()["setup"]["first_open"] == "opening"
