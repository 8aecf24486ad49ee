from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from minewise.modes.daily.board import layout_on
from tests.support.browser import PHONE
from tests.support.modes import assert_survives_a_reload, begin

EASY_DAY = "2026-01-05"
# Chromium has no share sheet on Linux. The player closes this one the first time.
SHARE_SHEET = """window.shared = [];
navigator.share = async ({ text }) => {
    if (shared.push(text) === 1) throw new DOMException("Closed", "AbortError");
};"""


def test_the_quick_daily_takes_one_tap_a_move_on_the_smallest_phone_and_is_shared(new_player):
    zone = "Pacific/Kiritimati"
    player = new_player(PHONE | {"viewport": {"width": 320, "height": 568}}, timezone_id=zone)
    page, now = player.page, datetime.now(ZoneInfo(zone))
    page.clock.set_fixed_time(now)
    page.add_init_script(SHARE_SHEET)
    page.goto(f"{player.server.url}/daily/quick")
    page.wait_for_url(f"**/daily/quick/{now.date()}")
    layout = layout_on(now.date(), quick=True)
    assert player.ready().begin((4, 4), player.tap) == layout
    assert player.cell((0, 0)).bounding_box()["width"] >= 28
    expect(page.get_by_role("heading", level=1)).to_contain_text("easy")
    player.clear(layout, player.tap)
    expect(page.get_by_role("dialog").get_by_text("Streak: 1 day. Win again tomorrow")).to_be_in_viewport(
        ratio=1
    )
    for _ in range(2):
        expect(player.button("Share")).to_be_enabled()
        player.button("Share").press("Enter")
    closed, sent = page.evaluate("shared")
    assert closed == sent
    assert sent.startswith(f"Minewise Quick Daily {now.date()}")
    assert sent.endswith(f"Streak: 1 day.\n{page.url}")


def test_daily_lost_then_won_on_a_second_attempt_and_copied(new_player):
    player = new_player(permissions=["clipboard-read", "clipboard-write"])
    layout = begin(player, f"/daily/{EASY_DAY}")
    assert_survives_a_reload(player)
    player.click(min(layout.mines))
    expect(player.page.get_by_role("dialog", name="You hit a mine")).to_contain_text("you can try again")
    player.button("Try again").click()
    assert player.begin((4, 4)) == layout
    player.clear(layout)
    expect(player.page.get_by_role("dialog")).to_contain_text("Only today's Daily adds to your streak.")
    player.button("Share").click()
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
    page.locator("#full").get_by_role("link", name="Play").click()
    layout = layout_on(late.date())
    assert player.ready().begin(layout.grid.middle) == layout
    page.clock.set_fixed_time(late + timedelta(minutes=5))
    player.clear(layout)
    expect(page.get_by_role("dialog")).to_contain_text("Your streak needs today's Daily too.")
    player.button("Today's Daily").click()
    expect(page.locator("#full")).to_contain_text("Not played")
    expect(page.locator("#streak")).to_have_text("1")


def test_the_calendar_turns_over_at_midnight_and_knows_a_short_day(new_player):
    player = new_player(timezone_id="Europe/London")
    page = player.page
    page.clock.set_fixed_time(datetime(2026, 3, 28, 23, 59, 59, tzinfo=UTC))
    page.goto(f"{player.server.url}/daily")
    expect(page.locator("#today")).to_have_text("Saturday 28 March")
    page.clock.set_fixed_time(datetime(2026, 3, 29, 0, 0, 0, tzinfo=UTC))
    expect(page.locator("#next")).to_have_text("23:00:00")
    expect(page.locator("#quick a")).to_have_attribute("href", "/daily/quick/2026-03-29")
    page.get_by_role("radio", name="Full").check()
    player.button("Earlier month").click()
    page.get_by_role("link", name="14 February: not played").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Daily 14 February 2026")
