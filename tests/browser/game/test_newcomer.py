"""The game screen as someone who has never played meets it."""

import re

from playwright.sync_api import expect

from tests.support.browser import PHONE

LEARN = "Learn to play in a minute"


def test_the_offer_takes_no_room_from_the_board_and_one_press_ends_it_on_every_device(phone, new_player):
    board = phone.visit("/classic/beginner").page.locator("#board")
    expect(phone.link(LEARN)).to_be_in_viewport(ratio=1)
    expect(phone.button("Hint")).to_be_in_viewport(ratio=1)
    before = board.bounding_box()
    with phone.page.expect_response("**/settings"):
        phone.button("No thanks").tap()
    expect(phone.link(LEARN)).to_be_hidden()
    assert board.bounding_box() == before
    expect(new_player(PHONE).visit("/classic/beginner").link(LEARN)).to_be_hidden()


def test_a_first_win_is_plain_and_ends_the_offer_and_details_stay_once_opened(phone, layout):
    result = phone.visit("/classic/beginner").page.get_by_role("dialog")
    phone.clear(layout, phone.tap)
    expect(phone.button("See today's Daily boards")).to_be_enabled()
    assert re.fullmatch(
        r"Board cleared Time \d+\.\d s Personal best! See today's Daily boards Play again Review Details",
        " ".join(result.inner_text().split()),
    )
    phone.button("Details").tap()
    expect(result).to_contain_text(re.compile(r"NF.*\d\.\d{3}\ss.*3BV", re.DOTALL), use_inner_text=True)
    phone.button("Play again").tap()
    expect(result).to_be_hidden()
    expect(phone.link(LEARN)).to_be_hidden()
    phone.tap(min(phone.visit("/classic/beginner").begin(act=phone.tap).mines))
    expect(result).to_contain_text("3BV", use_inner_text=True)


def test_a_loss_on_a_phones_expert_board_keeps_both_its_lesson_and_another_game(phone):
    def choose_and_open(square):
        phone.tap(square)
        phone.button("Open").tap()

    layout = phone.visit("/classic/expert").begin(act=choose_and_open)
    choose_and_open(min(layout.mines))
    expect(phone.page.locator("#onward")).to_be_in_viewport(ratio=1)
    phone.until(phone.page.locator("#onward").is_enabled)
    phone.button("Play again").tap()
    expect(phone.page.get_by_role("dialog")).to_be_hidden()
