"""With no server, a figure is right or is marked as waiting."""

from datetime import date, datetime, timedelta

import pytest
from playwright.sync_api import expect

from minewise.modes.adventure.levels import all_levels
from tests.browser.offline.test_app import visited_once
from tests.browser.offline.test_updates import reach_level
from tests.support.installed import READY

PAR_LEVEL = next(level.number for level in all_levels() if level.goal == "par")
# Where Play is as the page's markup ends, before any module has run, and in each frame after that.
NOTE_PLACES = """window.places = new Set();
function note() {
    if (document.readyState !== "loading")
        places.add(document.querySelector("#play")?.getBoundingClientRect().y);
}
document.addEventListener("readystatechange", note);
requestAnimationFrame(function each() { note(); requestAnimationFrame(each); });"""


@pytest.fixture
def device(browser, tmp_path):
    with visited_once(browser, tmp_path) as device:
        yield device


def test_adventures_clicks_lives_and_wins(device):
    server, page = device.server, device.page
    reach_level(server, PAR_LEVEL)
    device.get_ready()
    server.kill()
    device.visit(f"/adventure/{PAR_LEVEL}").open_start()
    layout = device.peek()
    device.click(min(layout.mines))
    expect(page.get_by_role("group", name="Moves and move limit")).to_contain_text("2/")
    device.link("Map").click()
    stars = f"{PAR_LEVEL - 1}/120stars"
    expect(page.locator(".standing")).to_have_text(f"1life {stars} Continue level {PAR_LEVEL}")

    device.link(f"Continue level {PAR_LEVEL}").click()
    device.ready().clear(layout)
    lives = page.get_by_role("group", name="Lives").inner_text()
    page.goto(f"{server.url}/adventure")
    expect(page.locator(".standing")).to_contain_text(f"…/120stars Play level {PAR_LEVEL + 1}")
    expect(page.get_by_text("waiting for the server")).to_be_visible()
    expect(page.get_by_role("link", name="cleared, with its stars waiting")).to_have_text(str(PAR_LEVEL))
    expect(page.locator("#lives")).to_have_text(lives)

    server.start()
    expect(page.get_by_text("waiting for the server")).to_be_hidden(timeout=30_000)
    expect(page.locator(".standing")).not_to_contain_text("…")
    expect(page.locator("#lives")).to_have_text(lives)


def test_the_dailys_attempts_and_streak(device):
    server, page = device.server, device.get_ready().page
    server.kill()
    attempt, quick = page.get_by_role("group", name="Attempt"), page.get_by_role("region", name="Quick Daily")
    page.goto(f"{server.url}/daily/quick")
    page.wait_for_url(f"**/{date.today()}")
    device.open_start()
    expect(attempt).to_have_text("1")
    device.click(min(device.peek().mines))
    device.button("Try again").click()
    expect(attempt).to_have_text("2")
    device.link("Calendar").click()
    expect(quick).to_contain_text("1 attempt")
    expect(page.locator("#streak")).to_have_text("0")

    device.link("Play again").click()
    device.open_start()
    expect(attempt).to_have_text("2")
    expect(device.win()).to_contain_text("Streak: 1 day.")
    device.link("Calendar").click()
    expect(page.locator("#streak")).to_have_text("1")
    page.add_init_script(NOTE_PLACES)
    page.goto(server.url)
    expect(page.locator("#today-daily.done")).to_contain_text("Cleared")
    expect(page.locator("#calendar")).to_have_text("Daily streak: 1 day")
    assert len(page.evaluate("[...places]")) == 1

    server.start()
    device.until(lambda: device.keys(":cleared") == [], seconds=30)
    expect(page.locator("#calendar")).to_have_text("Daily streak: 1 day")
    server.kill()
    page.clock.set_fixed_time(datetime.now() + timedelta(1))
    device.link("Quick Daily Easy").click()
    device.open_start()
    expect(device.win()).to_contain_text("Streak: 2 days.")
    # The streak has lapsed by then, and the stock has run out of Dailies.
    page.clock.set_fixed_time(datetime.now() + timedelta(9))
    page.goto(server.url)
    expect(page.locator("#today-daily:not(.done)")).to_contain_text("To play")
    expect(page.locator("#calendar")).to_have_text("All Dailies")
    expect(page.get_by_role("link", name="Relax")).to_contain_text("0 boards cleared")
    expect(page.locator("#readiness")).to_have_text("Not fully ready to play offline")


def test_the_start_screen_says_ready_only_once_it_is(device):
    server, page, held = device.server, device.page, []
    device.intercept("**/stock", lambda route: held.append(route), times=1, whole_window=True)
    page.goto(server.url)
    device.until(lambda: held, seconds=90)
    expect(page.locator("#readiness")).to_have_text("Getting ready to play offline…")
    held[0].continue_()
    expect(page.locator("#readiness")).to_contain_text(READY, timeout=90_000)
    server.kill()
    page.reload()
    expect(page.locator("#readiness")).to_contain_text(READY)

    device.visit("/classic/4x4x1").click((0, 0))
    expect(page).to_have_title("Custom 4×4, 1 mine · Minewise")  # noqa: RUF001
    device.visit("/classic/beginner").click((4, 4))
    device.win()
    page.goto(server.url)
    expect(page.locator("[data-best=beginner]")).to_have_text("Waiting…")


def test_the_start_screen_says_when_the_browser_has_no_service_worker(desktop):
    desktop.page.goto(desktop.server.url)
    expect(desktop.page.locator("#readiness")).to_have_text("This browser cannot start Minewise offline")
