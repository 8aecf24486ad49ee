"""That nothing covers the board, and that cards, panels and buttons hold what they say."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.api import Tab, move
from tests.support.browser import DESKTOP, PHONE, TABLET
from tests.support.careers import unlock

SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}
PHONE_ON_ITS_SIDE = PHONE | {"viewport": {"width": 844, "height": 390}}
IPHONE = PHONE | {"viewport": {"width": 390, "height": 664}}
DEVICES = (SMALL_PHONE, IPHONE, PHONE, PHONE_ON_ITS_SIDE, TABLET, DESKTOP)


def overlap(first, second):
    a, b = first.bounding_box(), second.bounding_box()
    return all(
        a[start] < b[start] + b[length] and b[start] < a[start] + a[length]
        for start, length in (("x", "width"), ("y", "height"))
    )


def spilling(boxes):
    """The text of each box that is too small for it."""
    return boxes.evaluate_all(
        """(all) => all
            .filter((one) => one.scrollWidth > one.clientWidth || one.scrollHeight > one.clientHeight)
            .map((one) => one.textContent)"""
    )


@pytest.mark.parametrize(
    "device", DEVICES[1:], ids=lambda device: "{width}x{height}".format(**device["viewport"])
)
def test_neither_a_hint_nor_a_result_covers_expert_and_the_end_moves_nothing(new_player, server, device):
    with server.client() as client:
        tab = Tab(client)
        tab.claim({"width": 30, "height": 16, "mines": 99})
        tab.play(move("open", (15, 8)))
        mine = tab.squares("*")[0]
    player = new_player(device).visit("/classic/expert")
    page = player.page
    board, hint, result = page.locator("#scroller"), page.locator("#advice"), page.get_by_role("dialog")
    before = board.bounding_box()
    player.from_menu("Hint")
    expect(hint).to_be_in_viewport(ratio=1)
    assert (overlap(hint, board), spilling(board)) == (False, [])
    player.press("Escape")
    player.until(lambda: board.bounding_box() == before)

    player.click(mine, click_count=2)
    expect(result).to_contain_text(re.compile("Avoidable|Bad luck"))
    expect(player.button("Play again")).to_be_in_viewport(ratio=1)
    assert (board.bounding_box(), overlap(result, board), spilling(result)) == (before, False, [])


def test_a_win_fits_every_screen_and_all_of_it_is_one_press_away(new_player, layout):
    player = new_player(PHONE).visit("/classic/beginner")
    card, board = player.page.get_by_role("dialog"), player.page.locator("#frame")
    player.clear(layout, player.tap)
    expect(card).to_contain_text("Personal best!")
    for device in DEVICES[::-1]:
        player.page.set_viewport_size(device["viewport"])
        expect(player.link("Start screen")).to_be_in_viewport(ratio=1)
        expect(card).to_be_in_viewport(ratio=1)
        player.until(lambda: not overlap(card, board) and not spilling(card))
        assert spilling(card.locator("button, dl div")) == []
    expect(player.button("Retry board")).to_be_hidden()
    player.button("Details").tap()
    expect(player.button("Retry board")).to_be_in_viewport(ratio=1)
    player.until(lambda: not overlap(card, board))


def test_the_fullest_panels_and_controls_fit_a_phone(phone, database):
    unlock(database, level=36, boss=3)
    for path, device in (("/boss/3", SMALL_PHONE), ("/adventure/36", PHONE_ON_ITS_SIDE)):
        phone.page.set_viewport_size(device["viewport"])
        phone.visit(path)
        assert spilling(phone.page.locator("#panel, #dock .button")) == []
        expect(phone.button("Menu")).to_be_in_viewport(ratio=1)
