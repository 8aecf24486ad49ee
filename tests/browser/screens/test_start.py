"""The start screen's board, and its cards."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE
from tests.support.careers import unlock


def shown(player):
    return player.page.locator("#preview i")


def moves(player):
    game = player.saved()
    return game["clicks"], game["rows"]


@pytest.mark.parametrize(
    ("device", "path", "size", "place", "square"),
    [
        (DESKTOP, "/", "Beginner", 2 * 9 + 7, (7, 2)),
        (DESKTOP, "/relax", "Intermediate", 0, (0, 0)),
        # Expert lies turned on a phone, with 16 squares in a row.
        (PHONE, "/", "Expert", 25 * 16 + 1, (25, 14)),
    ],
    ids=["classic", "relax", "turned"],
)
def test_a_press_on_the_shown_board_opens_that_square_once(new_player, device, path, size, place, square):
    player = new_player(device)
    page = player.page
    page.goto(player.server.url + path)
    page.get_by_role("radio", name=size).check()
    shown(player).nth(place).click()
    player.shows(square, "open")
    expect(player.cell(square)).to_have_attribute("data-number", "0")
    assert "#" not in page.url
    before = moves(player)
    page.reload()
    assert moves(player.ready()) == before
    assert before[0] == 1


def test_a_large_board_is_shown_with_no_element_for_each_square(desktop):
    page = desktop.page
    page.goto(desktop.server.url)
    page.get_by_role("radio", name="Custom").check()
    page.get_by_label("Width").fill("100")
    page.get_by_label("Height").fill("40")
    page.get_by_label("Mines").fill("1200")
    expect(desktop.button("Start at Row 21, column 51")).to_be_visible()
    assert page.locator("#preview *").count() < 5
    side = page.locator("#preview").bounding_box()["width"] / 100
    page.locator("#preview").click(position={"x": 70.5 * side, "y": 3.5 * side})
    expect(desktop.cell((70, 3))).to_have_attribute("data-number", "0")


def test_the_keyboard_chooses_the_first_square(desktop):
    desktop.page.goto(desktop.server.url)
    desktop.button("Start at Row 5, column 5").focus()
    desktop.press(*["ArrowUp"] * 6, "ArrowRight")
    expect(desktop.button("Start at Row 1, column 6")).to_be_focused()
    desktop.press("Enter")
    expect(desktop.cell((5, 0))).to_have_attribute("data-number", "0")


def test_a_waiting_game_is_shown_and_continued_without_a_move(player, layout):
    mine = min(layout.mines)
    player.click(max(layout.mines), button="right")
    before = moves(player)
    player.page.goto(player.server.url)
    expect(player.button("Return to this game").locator("[data-state=flag]")).to_have_count(1)
    numbers = [symbol if symbol in "12345678" else "" for symbol in "".join(before[1])]
    assert shown(player).evaluate_all("(cells) => cells.map((cell) => cell.dataset.text ?? '')") == numbers
    shown(player).nth(mine[1] * 9 + mine[0]).click()
    assert moves(player.ready()) == before


def test_a_square_in_the_address_is_ignored_in_a_game_under_way(desktop, layout):
    x, y = min(layout.mines)
    desktop.visit(f"/classic/beginner#open={y * 9 + x}")
    assert desktop.saved()["clicks"] == 1
    desktop.shows((x, y), "covered")


@pytest.mark.parametrize("square", ["81", "-1", "1.5", "x"])
def test_a_square_that_the_board_lacks_is_ignored(desktop, square):
    desktop.visit(f"/classic/beginner#open={square}")
    assert moves(desktop) == (0, ["H" * 9] * 9)


def test_the_board_and_play_are_in_view_on_a_small_phone(new_player):
    player = new_player(PHONE | {"viewport": {"width": 390, "height": 664}})
    player.page.goto(player.server.url)
    for part in (shown(player).first, shown(player).nth(80), player.button("Play")):
        expect(part).to_be_in_viewport(ratio=1)


def test_cards_draw_the_players_progress(desktop, database):
    unlock(database, level=11, boss=3)
    desktop.page.goto(desktop.server.url)
    card = desktop.page.get_by_role("link", name="Adventure")
    expect(card.locator("[pathLength]")).to_have_attribute("stroke-dasharray", "0.25 2")
    expect(desktop.page.get_by_role("link", name="Bosses").locator(".torch:visible")).to_have_count(2)


def test_the_players_own_keys_choose_the_square_and_a_redraw_keeps_it(desktop, server):
    server.api("PATCH", "settings", {"keys": {"open": ["z"]}})
    desktop.page.goto(server.url)
    desktop.button("Start at Row 5, column 5").focus()
    desktop.press("w", "Home")
    width = shown(desktop).first.bounding_box()["width"]
    desktop.page.set_viewport_size({"width": 800, "height": 500})
    desktop.until(lambda: shown(desktop).first.bounding_box()["width"] < width)
    desktop.press("z")
    expect(desktop.cell((0, 3))).to_have_attribute("data-number", "0")


def test_space_twice_keeps_the_game_that_space_began(desktop):
    desktop.page.goto(desktop.server.url)
    desktop.page.get_by_role("radio", name="Expert").check()
    desktop.page.locator("#preview").press("Space")
    desktop.shows((15, 8), "open")
    rows = desktop.rows()
    desktop.press("Space", "Space")
    assert (desktop.rows(), desktop.cursor()) == (rows, (15, 8))


def test_space_restarts_a_game_that_a_click_began(desktop):
    desktop.page.goto(desktop.server.url)
    desktop.page.get_by_role("radio", name="Expert").check()
    shown(desktop).first.click()
    desktop.shows((0, 0), "open")
    desktop.press("Space")
    desktop.shows((0, 0), "covered")


@pytest.mark.parametrize(
    ("device", "square"), [(DESKTOP, (29, 15)), (PHONE, (29, 0))], ids=["wide", "turned"]
)
def test_the_chosen_square_is_in_view_on_a_board_that_scrolls(new_player, server, device, square):
    server.api("PATCH", "settings", {"square_px": 56, "board": "expert", "whole_result": True})
    player = new_player(device)
    player.page.goto(server.url)
    shown(player).nth(479).click()
    player.shows(square, "open")
    expect(player.page.locator("#map")).to_be_visible()
    expect(player.cell(square)).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize("choice", ["New easy game", "Continue it"])
def test_the_chosen_square_waits_for_the_choice_between_two_games(desktop, server, choice):
    desktop.visit("/no-guess/intermediate?grade=medium").begin()
    before = moves(desktop)
    server.api("PATCH", "settings", {"board": "intermediate", "no_guess": True, "grade": "easy"})
    desktop.page.goto(server.url)
    shown(desktop).nth(15 * 16 + 14).click()
    expect(desktop.button(choice)).to_be_visible()
    desktop.page.reload()
    desktop.button(choice).press("Enter")
    if choice == "Continue it":
        assert moves(desktop) == before
    else:
        expect(desktop.cell((14, 15))).to_have_attribute("data-number", "0")
        assert (desktop.saved()["grade"], desktop.saved()["clicks"]) == ("easy", 1)
    assert "#" not in desktop.page.url
