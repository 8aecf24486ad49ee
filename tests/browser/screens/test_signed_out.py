"""A device that has lost its player says so, and one that could is offered a recovery code."""

from contextlib import nullcontext

import pytest
from playwright.sync_api import expect

from tests.browser.screens.test_player import play_a_little, waiting
from tests.support.groups import make_group
from tests.support.looks import violations
from tests.support.past import begin, clear


def sign_out_from_elsewhere(player, other):
    code = player.page.request.post(f"{player.server.url}/api/v1/player/recovery-code").json()["code"]
    other.post("player/join", json={"code": code}).raise_for_status()
    other.delete("player/other-devices").raise_for_status()
    return code


def notice(player):
    return player.page.get_by_role("alertdialog", name="Signed out")


def test_every_screen_says_so_until_a_code_is_entered(desktop, club, new_device):
    play_a_little(desktop, club)
    page = desktop.page
    page.goto(f"{club.url}/guide")
    code = sign_out_from_elsewhere(desktop, new_device())
    for path in ("/statistics", "/classic/expert", "/train", "/groups", "/"):
        page.goto(club.url + path)
        expect(notice(desktop)).to_contain_text("This device was signed out.")
    desktop.press("Escape")
    expect(notice(desktop)).to_be_visible()
    desktop.link("Enter a code").click()
    expect(page.get_by_role("banner")).to_contain_text("This device was signed out.")
    page.locator("#code").press_sequentially(code)
    page.keyboard.press("Enter")
    expect(waiting(desktop, "Intermediate")).to_be_visible()
    expect(notice(desktop)).to_be_hidden()


@pytest.mark.parametrize("how", ["while open", "under a game", "with no cookie"])
def test_a_new_player_is_chosen_once(desktop, club, new_device, how):
    play_a_little(desktop, club)
    page = desktop.page
    desktop.until(lambda: page.evaluate("localStorage['minewise:owner']"))
    if how == "under a game":
        sign_out_from_elsewhere(desktop, new_device())
        desktop.click(desktop.squares("H")[0], button="right")
        desktop.link("Play as a new player").click()
    else:
        page.goto(f"{club.url}/player")
        if how == "while open":
            sign_out_from_elsewhere(desktop, new_device())
            desktop.button("Show a code").click()
        else:
            page.context.clear_cookies()
            page.reload()
        with page.expect_navigation() if how == "while open" else nullcontext():
            desktop.button("Play as a new player").click()
        desktop.link("Start screen").click()
    desktop.button("Play").click()
    desktop.ready().click((4, 4))
    desktop.until(lambda: page.request.get(f"{club.url}/api/v1/player").json()["games"] == 1)
    expect(notice(desktop)).to_be_hidden()


def test_an_invitation_outlasts_the_choice_of_a_new_player(desktop, club, new_device):
    play_a_little(desktop, club)
    page, owner = desktop.page, new_device()
    page.goto(f"{club.url}/guide")
    sign_out_from_elsewhere(desktop, new_device())
    page.goto(owner.get(f"{make_group(owner)[0]}/invitation").json()["url"])
    desktop.button("Play as a new player").click()
    expect(notice(desktop)).to_be_hidden()
    page.get_by_label("Your name").press_sequentially("B")
    desktop.press("Enter")
    page.wait_for_url("**/groups/*")


def offer_to(player, club, device):
    clear(begin(device))
    player.become(device)
    player.page.goto(club.url)
    return player.link("Get a recovery code")


@pytest.mark.parametrize("choice", ["Keep it", "Cancel"])
def test_the_offer_takes_no_room_and_ends_with_either_answer(phone, club, new_device, choice):
    page = phone.page
    offer = offer_to(phone, club, new_device())
    assert offer.bounding_box()["height"] >= 44
    assert violations(page) == []
    place = page.locator("#preview").bounding_box()
    offer.tap()
    expect(page.locator("#recovery-code")).to_contain_text("-")
    code = page.locator("#recovery-code").text_content()
    phone.button(choice).tap()
    expect(page.get_by_role("status").filter(has_text="recovery code")).to_be_visible()
    assert new_device().post("player/join", json={"code": code}).is_success == (choice == "Keep it")
    page.goto(club.url, wait_until="networkidle")
    expect(page.get_by_role("banner")).to_contain_text("Open every safe square")
    assert page.locator("#preview").bounding_box() == place


def test_an_offer_that_is_ignored_ends_after_five_days_of_play(desktop, club, new_device):
    offer = offer_to(desktop, club, new_device())
    expect(offer).to_be_visible()
    for month in range(1, 6):
        desktop.page.clock.set_fixed_time(f"2100-{month:02}-01T12:00")
        desktop.page.reload(wait_until="networkidle")
        expect(offer).to_have_count(int(month < 5))
