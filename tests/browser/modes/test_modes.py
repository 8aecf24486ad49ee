from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from minewise.modes.daily.board import layout_on
from tests.support.browser import PHONE
from tests.support.careers import unlock
from tests.support.looks import violations

EASY_DAY = "2026-01-05"


def begin(player, path, act=None):
    player.visit(path)
    return player.begin(tuple(player.saved()["start"] or (4, 4)), act)


def assert_survives_a_reload(player):
    before = player.saved()["rows"], player.page.locator("#panel").text_content()
    player.page.reload()
    assert player.ready().rows() == before[0]
    expect(player.page.locator("#panel")).to_have_text(before[1])


def test_daily_lost_then_won_on_a_second_attempt_and_copied(new_player):
    player = new_player(permissions=["clipboard-read", "clipboard-write"])
    layout = begin(player, f"/daily/{EASY_DAY}")
    assert_survives_a_reload(player)
    player.click(min(layout.mines))
    expect(player.page.get_by_role("dialog", name="You hit a mine")).to_contain_text("That was attempt 1.")
    player.button("Try again").click()
    assert player.begin((4, 4)) == layout
    player.clear(layout)
    expect(player.page.get_by_role("dialog")).to_contain_text("Attempt 2. Begun on another day")
    player.button("Copy result").click()
    expect(player.button("Copied")).to_be_visible()
    lines = player.page.evaluate("navigator.clipboard.readText()").splitlines()
    assert lines[0].startswith(f"Minewise Daily {EASY_DAY}")
    assert lines[1].endswith("on attempt 2.")
    assert lines[2:] == [f"{player.server.url}/daily/{EASY_DAY}"]
    assert player.saved()["result"]["unranked"] == "Only a first attempt sets a record."


def test_a_daily_begun_at_2359_counts_for_its_own_day(new_player):
    zone = "Pacific/Kiritimati"
    late = datetime.now(ZoneInfo(zone)).replace(hour=23, minute=59, second=0)
    player = new_player(timezone_id=zone)
    page = player.page
    page.clock.set_fixed_time(late)
    page.goto(player.server.url)
    page.get_by_role("link", name="Daily").click()
    expect(page.locator("#next")).to_have_text("00:01:00")
    page.get_by_role("link", name="Play", exact=True).click()
    layout = layout_on(late.date())
    assert player.ready().begin(layout.grid.middle) == layout
    page.clock.set_fixed_time(late + timedelta(minutes=5))
    player.clear(layout)
    expect(page.get_by_role("dialog")).to_contain_text("Attempt 1. Streak: 1 day.")
    player.link("Calendar").click()
    expect(page.locator("#size")).to_contain_text("not played")
    expect(page.locator("#streak")).to_have_text("1")


def test_the_calendar_turns_over_at_midnight_and_knows_a_short_day(new_player):
    player = new_player(timezone_id="Europe/London")
    page = player.page
    page.clock.set_fixed_time(datetime(2026, 3, 28, 23, 59, 59, tzinfo=UTC))
    page.goto(f"{player.server.url}/daily")
    expect(page.locator("#today")).to_have_text("Saturday 28 March")
    page.clock.set_fixed_time(datetime(2026, 3, 29, 0, 0, 0, tzinfo=UTC))
    expect(page.locator("#next")).to_have_text("23:00:00")
    expect(page.locator("#play")).to_have_attribute("href", "/daily/2026-03-29")
    player.button("Earlier month").click()
    page.get_by_role("link", name="14 February: not played").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Daily 14 February 2026")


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
        expect(page.locator("#tip")).to_contain_text("Choose the middle")
        phone.tap(first)
        expect(page.locator("#tip")).to_contain_text("Sonar shows what")
        phone.saved()
    expect(page.locator("#charges")).to_have_text("2")
    phone.tap(last)
    expect(page.get_by_role("group", name="Slips")).to_have_text("1")
    assert_survives_a_reload(phone)
    expect(phone.cell(first)).to_have_accessible_name(
        f"Row {first[1] + 1}, column {first[0] + 1}: covered, known mine"
    )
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


def test_adventure_from_the_map_to_the_next_level_with_a_life_lost(desktop):
    page = desktop.page
    page.goto(f"{desktop.server.url}/adventure")
    page.get_by_role("link", name="Play level 1").click()
    layout = desktop.ready().begin((3, 3))
    expect(page.locator("[data-note~=lit]").first).to_be_visible()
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
