from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from minewise.modes.daily.board import layout_on
from tests.support.modes import assert_survives_a_reload, begin

EASY_DAY = "2026-01-05"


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
