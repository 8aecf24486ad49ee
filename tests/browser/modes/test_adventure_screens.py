from playwright.sync_api import expect

from tests.support.careers import unlock
from tests.support.looks import violations
from tests.support.modes import assert_survives_a_reload, begin


def test_adventure_from_the_map_to_the_next_level_with_a_life_lost(desktop):
    page = desktop.page
    page.goto(f"{desktop.server.url}/adventure")
    page.get_by_role("link", name="Play level 1").click()
    layout = desktop.ready().begin((3, 3))
    expect(desktop.link("Show me how")).to_have_attribute("href", "/train#course/rules")
    desktop.click(min(layout.mines))
    expect(page.locator("#mines")).to_have_text("3")
    assert_survives_a_reload(desktop)
    desktop.clear(layout)
    expect(page.get_by_role("dialog", name="Level cleared")).to_contain_text("Hit no mine: missed")
    desktop.button("Next level").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Level 2")
    expect(page.get_by_role("group", name="Lives")).to_have_text("2")
    desktop.ready().button("Pause").click()
    page.get_by_role("link", name="Map").click()
    expect(page.get_by_role("link", name="Level 1: First steps, 2 of 3 stars")).to_be_visible()


def test_a_shaped_level_is_failed_and_tried_again_on_a_fresh_board(phone, database):
    unlock(database, level=9, lives=2)
    layout = begin(phone, "/adventure/9", phone.tap)
    phone.shows((0, 0), "hole")
    for mine in sorted(layout.mines)[:2]:
        phone.tap(mine)
    expect(phone.page.get_by_role("dialog", name="Out of lives")).to_be_visible()
    phone.button("Try again").tap()
    expect(phone.page.get_by_role("group", name="Lives")).to_have_text("3")
    assert phone.layout() != layout


def test_the_last_level_leads_to_the_ending(desktop, database):
    unlock(database, level=40)
    desktop.clear(begin(desktop, "/adventure/40"))
    desktop.button("See the ending").click()
    expect(desktop.page.get_by_role("heading", name="The clock has stopped")).to_be_visible()
    assert violations(desktop.page) == []
