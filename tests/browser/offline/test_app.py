"""The installed app. Filling its cache is slow, so each test goes a long way."""

import re
from contextlib import contextmanager
from datetime import date, timedelta
from pathlib import Path

from playwright.sync_api import expect

from minewise.core.figures import measure
from tests.support.api import Tab, move
from tests.support.installed import Device
from tests.support.server import Server

ROOT = Path(__file__).parents[3]


@contextmanager
def visited_once(browser, folder):
    with Server(folder / "games.db") as server:
        device = Device(browser, server, folder / "profile")
        try:
            yield device
        finally:
            device.close()


def test_with_no_server_a_restarted_browser_plays_on_and_everything_arrives_later(browser, tmp_path):
    with visited_once(browser, tmp_path) as device:
        server = device.server
        with server.client() as client:
            elsewhere = Tab(client)
            elsewhere.claim({"width": 16, "height": 16, "mines": 40})
            waiting_rows = elsewhere.play(move("open", (8, 8)))["rows"]
        device.get_ready()
        server.kill()
        device.restart()
        page = device.page

        page.goto(server.url)
        page.get_by_role("link", name="Continue Intermediate").click()
        assert device.ready().rows() == waiting_rows
        device.click(flagged := device.squares("H")[0], button="right")
        device.button("Hint").click()
        expect(page.locator("#notice")).to_have_text("Hints need the server.")
        page.reload()
        device.ready().shows(flagged, "flag")

        page.goto(server.url)
        device.button("Play").click()
        device.ready().click((4, 4))
        bbbv = measure(device.peek()).bbbv
        result = device.win()
        expect(result.locator("[data-figure=bbbv]")).to_have_text(str(bbbv))
        expect(result).to_contain_text("for the server to confirm")

        day = date.today()
        page.goto(f"{server.url}/daily/{day + timedelta(2)}")
        expect(page.get_by_text("Only the server can make this board.")).to_be_visible()
        page.goto(f"{server.url}/daily")
        page.locator("#quick").get_by_role("link", name="Play").click()
        device.open_start()
        device.win()
        device.link("Calendar").click()
        expect(page.locator("[aria-current=date]")).to_have_class("on-the-day")

        device.visit("/adventure/1").open_start()
        device.clear(device.peek())
        page.goto(f"{server.url}/adventure")
        device.link("Play level 2").click()
        device.open_start()
        device.click(min(device.peek().mines))
        device.button("New game").click()
        expect(page.get_by_role("group", name="Lives")).to_have_text("2")

        device.visit("/no-guess/beginner").click((0, 0))
        expect(device.button("Take a ready board")).to_be_focused()
        device.press("Enter")
        device.open_start()
        no_guess = device.peek()
        device.visit("/relax/beginner").open_start()
        page.locator("#sonar").click()
        expect(page.locator("#notice")).to_have_text("Sonar needs the server.")
        device.visit("/classic/12x7x25").click((0, 0))
        expect(page).to_have_title("Custom 12×7, 25 mines · Minewise")  # noqa: RUF001
        assert len(device.peek().mines) == 25

        page.goto(f"{server.url}/guide")
        expect(page.get_by_role("heading", name="How to play")).to_be_visible()
        device.open_settings("Look")
        page.get_by_role("radio", name="Dark").check()
        page.goto(f"{server.url}/statistics")
        expect(page.get_by_role("heading", name="This page needs the server")).to_be_visible()
        expect(page.locator("html")).to_have_attribute("data-skin", "dark")
        expect(page.locator("meta[name=theme-color]")).to_have_attribute("content", "rgb(13, 18, 32)")

        server.start()
        device.link("Try again").click()
        # The page loads again once it has sent everything.
        expect(page.get_by_role("main")).to_contain_text("Beginner", timeout=60_000)
        expect(page.get_by_role("main")).to_contain_text("Daily")
        assert device.keys(":outbox:") == device.keys(":refused") == []
        overview = server.api("GET", "overview")
        assert {"classic/beginner", "adventure/1"} < set(overview["best_ms"])
        assert server.api("GET", f"calendar?today={day}")["current_streak"] == 1
        games = {game["slot"]: server.api("GET", f"games/{game['id']}") for game in overview["waiting"]}
        assert games["no-guess/beginner"]["layout"] == no_guess.rows
        assert games["classic/intermediate"]["rows"][flagged[1]][flagged[0]] == "F"
        assert server.api("GET", "settings")["skin"] == "dark"
        page.goto(f"{server.url}/adventure")
        expect(page.locator(".heart")).to_have_text("2lives")
        expect(page.get_by_role("link", name=re.compile("Level 2: .*"))).to_be_visible()

        # A shell begins with what the device has, and yields to what another device has begun since.
        page.goto("about:blank")
        with server.client() as client:
            elsewhere = Tab(client)
            elsewhere.claim({"width": 30, "height": 16, "mines": 99})
            elsewhere.play(move("flag", (29, 15)))
        device.visit("/classic/expert").shows((29, 15), "flag")
        assert device.saved()["id"] == elsewhere.id
