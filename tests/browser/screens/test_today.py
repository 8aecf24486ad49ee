"""What the start screen leads with."""

from datetime import UTC, date, datetime

from playwright.sync_api import expect

from tests.support.api import Tab, move
from tests.support.browser import PHONE
from tests.support.careers import keep_streak

SMALL_PHONE = PHONE | {"viewport": {"width": 390, "height": 664}}


def test_a_newcomer_has_the_offer_and_no_today(new_player):
    player = new_player(SMALL_PHONE)
    page = player.page
    page.goto(player.server.url)
    expect(page.get_by_role("link", name="Learn to play")).to_be_in_viewport(ratio=1)
    expect(player.button("Play")).to_be_in_viewport(ratio=1)
    player.button("No thanks").click()
    expect(page.locator(".lead")).to_be_hidden()
    page.reload()
    expect(player.button("Start at Row 5, column 5")).to_be_visible()
    expect(page.locator(".lead")).to_be_hidden()


def test_today_is_ticked_and_turns_over_at_the_players_midnight(new_player, server, database):
    day = date(2026, 3, 10)
    keep_streak(database, day, 7)
    lesson = {"id": "lesson01", "kind": "lesson", "lesson": "numbers", "day": str(day)}
    server.api("POST", "training/results", {"results": [lesson]})
    player = new_player(SMALL_PHONE, timezone_id="Asia/Tokyo")
    page = player.page
    page.clock.set_fixed_time(datetime(2026, 3, 10, 14, 59, 59, tzinfo=UTC))
    page.goto(server.url)
    today = page.get_by_role("region", name="Today")
    expect(today.locator(".done")).to_have_text(["DailyCleared", "MistakesNone due", "LessonDone"])
    expect(page.locator("#offer, [data-card=daily]:visible")).to_have_count(0)
    expect(player.button("Play")).to_be_in_viewport(ratio=1)
    place = player.button("Play").bounding_box()

    page.clock.set_fixed_time(datetime(2026, 3, 10, 15, tzinfo=UTC))
    expect(today.get_by_role("link", name="Quick Daily Easy")).to_have_attribute(
        "href", "/daily/quick/2026-03-11"
    )
    expect(today.locator(".done")).to_have_text(["MistakesNone due"])
    assert player.button("Play").bounding_box() == place
    for date_in_march, words in ((12, "Daily streak: 7 days"), (13, "All Dailies")):
        page.clock.set_fixed_time(datetime(2026, 3, date_in_march, 3, tzinfo=UTC))
        expect(page.locator("#today-daily")).to_have_attribute(
            "href", f"/daily/quick/2026-03-{date_in_march}"
        )
        expect(page.locator("#calendar")).to_have_text(words)


def test_a_games_mistakes_are_due_without_a_visit_to_train(desktop, server):
    desktop.visit("/daily/quick/2026-01-05")
    layout = desktop.begin((4, 4))
    desktop.click(min(layout.mines))
    desktop.button("Try again").click()
    desktop.clear(desktop.begin((4, 4)))
    expect(desktop.page.get_by_role("dialog", name="Board cleared")).to_be_visible()
    desktop.saved()
    desktop.page.goto(server.url)
    desktop.until(lambda: server.api("GET", "training")["unstudied_games"] == 0, seconds=90)
    due = server.api("GET", "training")["mistakes_due"]
    assert due
    expect(desktop.page.locator("#today-mistakes:not(.done)")).to_contain_text(f"{due} due")


def test_a_daily_under_way_is_offered_though_the_other_is_cleared(desktop, server):
    today = date.today()
    with server.client() as client:
        for quick in (False, True):
            tab = Tab(client)
            tab.claim({"mode": "daily", "day": f"{today}", "quick": quick}).raise_for_status()
            tab.play(move("open", tab.read()["start"]))
        tab.win(9000)
    desktop.page.goto(server.url)
    expect(desktop.page.locator("#today-daily")).to_contain_text("Cleared")
    expect(desktop.page.locator("#waiting a")).to_have_attribute("href", f"/daily/{today}")
