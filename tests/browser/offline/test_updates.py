"""The installed app, when the server has a new release."""

import io
import re
import shutil
import subprocess
import tarfile
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest
from playwright.sync_api import expect

import minewise
from minewise.store.database import Database
from tests.browser.offline.test_app import ROOT, visited_once
from tests.support.careers import unlock

FOLDERS = """[...new Set(performance.getEntriesByType("resource")
    .flatMap(({name}) => /static\\/(\\w+)/.exec(name)?.[1] ?? []))]"""
HAS_TAKEN_OVER = """async (release) => {
    const hasBegun = await caches.has(release);
    const {installing, waiting, active} = await navigator.serviceWorker.getRegistration();
    return hasBegun && !installing && !waiting && active.state === "activated";
}"""
RELEASE_0_2_0 = "682a0f9"
STOCK = "Object.entries(localStorage).filter(([key]) => key.includes(':stock:')).sort()"


@pytest.fixture
def package(tmp_path, monkeypatch):
    """A copy of Minewise, which the test's server runs."""
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "src"))
    return shutil.copytree(Path(minewise.__file__).parent, tmp_path / "src/minewise")


def release(device, changed, line):
    device.server.kill()
    changed.write_text(f"{changed.read_text('utf-8')}\n{line}\n", "utf-8")
    device.server.start()


def take_update(device):
    """Opens a page, so that the browser looks for a new service worker, and waits for that to take over."""
    device.page.goto(f"{device.server.url}/guide")
    script = device.page.request.get(f"{device.server.url}/service-worker.js").text()
    [newest] = re.findall(r'"release": "([^"]+)"', script)
    device.until(lambda: device.page.evaluate(HAS_TAKEN_OVER, newest), seconds=90)


def test_a_release_downloads_only_the_files_that_it_changed(browser, tmp_path, package):
    with visited_once(browser, tmp_path) as device:
        page, fetched = device.get_ready().page, []
        [first] = device.visit("/classic/beginner").page.evaluate(FOLDERS)
        page.context.on(
            "request",
            lambda request: (
                request.service_worker
                and "/static/" in request.url
                and fetched.append(request.url.split("/", 5)[5])
            ),
        )

        release(device, package / "core/grid.py", "# A change.")
        take_update(device)
        assert (device.visit("/classic/beginner").page.evaluate(FOLDERS), fetched) == ([first], [])

        release(device, package / "web/static/js/lib/dom.js", "globalThis.isNewer = true;")
        take_update(device)
        device.server.kill()
        [second] = device.visit("/classic/beginner").page.evaluate(FOLDERS)
        assert (second != first, page.evaluate("isNewer"), fetched) == (True, True, ["js/joined/common.js"])


def reach_level(server, level):
    with closing(Database(str(server.database))) as database:
        unlock(database, level=level, lives=2)


def test_a_flight_just_after_a_release_has_the_map_and_the_stock(browser, tmp_path, package):
    with visited_once(browser, tmp_path) as device:
        server, page, asked = device.server, device.page, []
        reach_level(server, 4)
        stock = device.get_ready().page.evaluate(STOCK)

        # The device takes the release, and loses the network before it hears anything else.
        device.intercept("**/api/**", lambda route: route.abort(), whole_window=True)
        release(device, package / "core/grid.py", "# A change.")
        take_update(device)
        page.goto(f"{server.url}/adventure")
        expect(page.locator(".standing")).to_have_text("2lives 3/120stars Play level 4")
        expect(page.get_by_role("link", name="1 of 3 stars")).to_have_count(3)

        # This time it hears of everything but new boards.
        page.context.unroute("**/api/**")
        device.intercept("**/stock", lambda route: asked.append(route.abort()), whole_window=True)
        page.reload()
        device.until(lambda: asked)
        assert page.evaluate(STOCK) == stock

        page.context.unroute("**/stock")
        page.reload()
        device.until(lambda: not any(entry in stock for entry in page.evaluate(STOCK)), seconds=90)


def test_release_0_2_0_updates_with_all_that_it_kept(browser, tmp_path, monkeypatch):
    archive = subprocess.check_output(["git", "-C", ROOT, "archive", RELEASE_0_2_0, "src"])
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(tmp_path, filter="data")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "src"))
    with visited_once(browser, tmp_path) as device:
        server, page, today = device.server, device.page, date.today()
        device.visit("/adventure/1").until(lambda: device.keys(":stock:boss/1:"), seconds=90)
        device.open_start()
        device.clear(device.peek())
        device.until(
            lambda: "adventure/1" in server.api("GET", "overview")["best_ms"] and not device.keys(":cleared")
        )
        server.kill()
        device.visit("/adventure/2").open_start()
        device.click(min(device.peek().mines))
        device.clear(device.peek())
        device.visit("/classic/intermediate").click((8, 8))
        rows = device.rows()
        page.goto(f"{server.url}/guide")
        stock = page.evaluate(STOCK)

        # The old page can reach the new server, but only once it has failed to send its moves.
        device.intercept("**/api/v1/games/**", lambda route: route.abort(), whole_window=True)
        device.intercept("**/offline/store", lambda route: route.abort(), whole_window=True)
        monkeypatch.delenv("PYTHONPATH")
        server.start()
        take_update(device)
        server.kill()
        assert page.evaluate(STOCK) == stock
        page.goto(f"{server.url}/adventure")
        expect(page.locator(".standing")).to_have_text("2lives …/120stars Play level 3")
        page.goto(server.url)
        page.get_by_role("link", name="Continue Intermediate").click()
        assert device.ready().rows() == rows
        device.click(flagged := device.squares("H")[0], button="right")
        device.visit(f"/daily/{today}").open_start()
        expect(page.get_by_role("group", name="Attempt")).to_have_text("…")
        device.win()

        page.context.unroute("**/api/v1/games/**")
        page.context.unroute("**/offline/store")
        server.start()
        device.get_ready().until(lambda: device.keys(":outbox:") == device.keys(":plan") == [])
        overview = server.api("GET", "overview")
        assert overview["progress"]["adventure"].startswith("2 of 40")
        assert server.api("GET", f"calendar?today={today}")["current_streak"] == 1
        [waiting] = overview["waiting"]
        assert server.api("GET", f"games/{waiting['id']}")["rows"][flagged[1]][flagged[0]] == "F"
