import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.careers import unlock
from tests.support.looks import violations
from tests.support.modes import assert_survives_a_reload, begin


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("/daily/2999-01-01", "has not begun anywhere"),
        ("/adventure/2", "is locked"),
        ("/boss/2", "beat Murk first"),
    ],
)
def test_what_cannot_be_played_yet_says_why(desktop, path, message):
    assert desktop.page.goto(desktop.server.url + path).status == 403
    expect(desktop.page.get_by_role("main")).to_contain_text(message)


def test_relax_forgives_a_mine_and_keeps_sonar_findings(phone):
    page = phone.page
    page.goto(phone.server.url)
    page.get_by_role("link", name="Relax").tap()
    phone.button("Play").tap()
    layout = phone.ready().begin(act=phone.tap)
    expect(page.locator("#charges")).to_have_text("3")
    first, *_, last = sorted(layout.mines)
    for _ in range(2):
        page.locator("#sonar").tap()
        expect(page.locator("#tip")).to_contain_text("Choose a square")
        phone.tap(first)
        expect(page.locator("#tip")).to_contain_text("sonar button shows what")
        phone.saved()
    expect(page.locator("#charges")).to_have_text("2")
    phone.tap(last)
    expect(page.get_by_role("group", name="Slips")).to_have_text("1")
    assert_survives_a_reload(phone)
    expect(phone.cell(first)).to_have_accessible_name("covered, known mine")
    expect(page.get_by_role("timer")).to_have_count(0)
    phone.clear(layout, phone.tap)
    expect(page.get_by_role("dialog", name="Board cleared")).to_contain_text("1 slip and 1 scan.")
    expect(page.get_by_text("Time", exact=True)).to_have_count(0)
    phone.link("Change size").tap()
    expect(page.locator("[data-best=beginner]")).to_have_text("1 cleared")


def test_sonar_by_keys_is_read_out(desktop):
    desktop.visit("/relax/beginner").press("r")
    expect(desktop.page.locator("#notice")).to_contain_text("Open a square first.")
    mine = min(desktop.begin().mines)
    desktop.press("ArrowLeft")
    desktop.walk(mine)
    desktop.press("r", "Escape", "r", "Enter")
    expect(desktop.page.locator("#live")).to_contain_text(f"Row {mine[1] + 1}, column {mine[0] + 1}.")
    desktop.shows(mine, "covered")


@pytest.mark.slow
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_in_any_mode(new_player, database, scheme):
    unlock(database, level=26, boss=3)
    player = new_player(PHONE, color_scheme=scheme)
    for path in ("/relax/beginner", "/boss/3", "/adventure/25", "/adventure/3"):
        layout = begin(player, path, player.tap)
        assert violations(player.page) == []
    player.clear(layout, player.tap)
    expect(player.button("Next level")).to_be_enabled()
    assert violations(player.page) == []
    for path in ("/daily", "/relax", "/adventure", "/boss"):
        player.page.goto(player.server.url + path, wait_until="networkidle")
        assert violations(player.page) == []
        assert player.page.evaluate("document.documentElement.scrollWidth") == 390
