"""The review of a game that may be someone else's."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.blunders import lose_by_a_mistake
from tests.support.bringing import choose
from tests.support.groups import Racer, answer, let_time_pass, make_group, make_race
from tests.support.replays import make_replay


@pytest.fixture
def server(club):
    return club


def assert_impersonal(page):
    """Also what is folded away, and what each moment says when it is chosen."""
    expect(page.locator("#verdict")).not_to_be_empty()
    for summary in page.locator("#spent summary").all():
        summary.click()
    for button in [None, *page.locator("#moments button, #spent button:first-child").all()]:
        if button:
            button.click()
        assert (
            re.findall(r"(?i).{0,30}\byour?s?\b.{0,30}", " ".join(page.locator("main").all_text_contents()))
            == []
        )


def test_a_racers_review_has_their_place_and_penalty(desktop, new_device, club_database):
    slow, quick = new_device(), new_device()
    race = make_race(slow, make_group(slow, quick)[0])
    last, first = Racer(slow, race), Racer(quick, race)
    let_time_pass(club_database, race, 50_000)
    last.open(last.squares[0], last.mines[0])
    last.win(49_900)
    first.win(50_000)
    answer(slow.post(f"{race}/end"))
    page = desktop.page
    page.goto(answer(slow.put(f"{race}/share"))["url"])
    expect(page.locator("#verdict")).to_contain_text(
        re.compile(r"^Finished 2nd of 2 in \d\d\.\d+\ss: .* penalty of 10\ss")
    )
    expect(page.locator(".penalty")).to_have_text("+10 s penalty")
    assert_impersonal(page)
    page.locator("#moments .mistake").first.click()
    expect(page.locator(".penalty")).to_have_text("No penalty")


def test_a_shared_an_opened_and_an_imported_game_are_not_called_the_readers(desktop, new_device, club):
    friend, page = new_device(), desktop.page
    page.goto(answer(friend.put(f"games/{lose_by_a_mistake(friend, 8000).id}/share"))["url"])
    assert_impersonal(page)

    replay = make_replay(4, click_ms=900)
    page.goto(f"{club.url}/analysis")
    choose(desktop, "a.evf", replay)
    page.wait_for_url("**/review")
    page.get_by_text("Figures for speed players").click()
    expect(page.locator(".figures dd").first).to_have_text(re.compile(r"^(\d+) /\s\1$"))
    assert_impersonal(page)

    friend.post("replays", content=replay).raise_for_status()
    [game] = (row.rpartition(",")[2] for row in friend.get("history.csv").text.splitlines() if "2021-" in row)
    page.context.clear_cookies()
    desktop.become(friend)
    page.goto(f"{club.url}/review/{game}")
    expect(page.locator(".figures p")).to_have_text("The first imported win at this size.")
    assert_impersonal(page)
