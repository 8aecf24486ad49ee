import pytest
from playwright.sync_api import expect

from tests.support.clicker import Clicker


def count_kept(player):
    return player.page.evaluate(
        """Object.keys(localStorage).filter((key) => key.includes("training:clicks:"))
            .map((key) => JSON.parse(localStorage[key]).length)"""
    )


def test_a_finger_solves_puzzles_with_no_server_and_they_are_counted_later(phone, server):
    clicker = Clicker(phone, touch=True).visit()
    phone.until(lambda: count_kept(phone) == [6, 6, 6])
    phone.intercept("**/api/**", lambda route: route.abort())
    phone.page.reload()
    phone.page.get_by_role("link", name="Fewest clicks").tap()
    phone.link("Easy 0 solved").press("Enter")
    for onward in ("Next puzzle", "Next puzzle", "Harder"):
        clicker.clear()
        clicker.press(onward)
    expect(phone.page.locator(".detail")).to_have_text("Medium")
    clicker.plan()
    assert phone.cell((0, 0)).bounding_box()["width"] >= 44

    phone.page.unroute("**/api/**")
    clicker.visit()
    phone.until(lambda: server.api("GET", "training")["click_puzzles"]["easy"] == 3)
    expect(phone.page.get_by_role("link", name="Fewest clicks")).to_contain_text("3 solved")


def test_only_right_clicks_count_and_only_the_fewest_solve_it(desktop):
    clicker = Clicker(desktop).visit("#clicks/easy")
    way, start = clicker.plan(), desktop.rows()
    safe = [square for square in desktop.squares("H") if square not in clicker.mines]
    clicker.make("open", min(clicker.mines))
    clicker.is_told("That square is a mine")
    clicker.make("flag", safe[0])
    clicker.is_told("That square is safe")
    clicker.make("chord", desktop.squares("12345678")[0])
    expect(desktop.page.locator(".words p")).to_contain_text("not counted")
    clicker.has_used(f"0 of {len(way)}")
    assert desktop.rows() == start

    # A flag, a question mark, and then no mark.
    for click in [("flag", min(clicker.mines))] * 3 + way:
        clicker.make(*click)
    clicker.is_told(f"That took {len(way) + 3} clicks")
    clicker.press("Undo")
    clicker.has_used(f"{len(way) + 2} of {len(way)}")
    clicker.press("Restart")
    assert desktop.rows() == start
    clicker.clear()
    clicker.is_told(f"Cleared in {len(way)} clicks!")
    expect(desktop.page.locator(".score b")).to_have_text("1")


def test_the_keys_follow_the_best_way_and_then_copy_it_for_no_credit(desktop):
    clicker, speech = Clicker(desktop).visit("#clicks/medium"), desktop.page.locator("#live")
    way = clicker.plan()
    desktop.button("Show me").press("Enter")
    for number, (_, (x, y)) in enumerate(way, 1):
        expect(speech).to_contain_text(f"Click {number} of {len(way)}.")
        expect(speech).to_contain_text(f"row {y + 1}, column {x + 1}", ignore_case=True)
        expect(desktop.cell((x, y))).to_have_attribute("data-note", "pointed")
        desktop.press("Enter")
    clicker.is_told(f"That is {len(way)} clicks")
    assert not desktop.squares("H")

    desktop.button("Try it").press("Enter")
    desktop.walk(min(clicker.mines))
    desktop.press("f")
    expect(speech).to_contain_text(f"You have {len(way) - 1} clicks left")
    desktop.press("u")
    for kind, square in way:
        desktop.walk(square)
        desktop.press("f" if kind == "flag" else "Enter")
    clicker.is_told("You did it")
    expect(desktop.page.locator(".score b")).to_have_text("0")


@pytest.mark.parametrize("click_chords", [True, False])
def test_the_one_and_a_half_click_is_learnt_by_making_it(desktop, server, click_chords):
    def sweep(mine, number, *releases):
        desktop.hover(mine)
        mouse.down(button="right")
        desktop.shows(mine, "flag")
        mouse.move(*desktop.point(number), steps=4)
        mouse.down()
        for button in releases:
            mouse.up(button=button)

    server.api("PATCH", "settings", {"click_chords": click_chords})
    clicker, mouse = Clicker(desktop).visit("#course/one-and-a-half"), desktop.page.mouse
    clicker.make("flag", (3, 0))
    expect(desktop.page.locator(".words p")).to_contain_text("came up too soon")
    clicker.press("Try again")
    desktop.shows((3, 0), "covered")
    sweep((3, 0), (3, 1), "left", "right")
    sweep((0, 3), (1, 3), "right", "left")
    clicker.is_told("4 clicks, not 6")
    clicker.press("Your turn")
    (_, mine), (_, number), last = clicker.plan()
    sweep(mine, number, "left", "right")
    clicker.has_used("2 of 3")
    clicker.make(*last)
    clicker.is_told("Lesson passed")
    desktop.until(lambda: server.api("GET", "training")["lessons"] == ["one-and-a-half"])


def test_a_finger_has_flag_mode_for_the_one_and_a_half_click(phone):
    clicker = Clicker(phone, touch=True).visit("#course/one-and-a-half")
    expect(phone.page.locator(".how")).to_contain_text("Flag mode is on")
    for square in ((3, 0), (3, 1), (0, 3), (1, 3)):
        phone.tap(square)
    clicker.is_told("4 clicks, not 6")
