"""The app as the manual hosts it: the systemd unit's command, behind the Caddyfile."""

import re
import shlex
import shutil
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

from playwright.sync_api import expect

import minewise
from tests.support.browser import PHONE
from tests.support.caddy import BROWSER_OPTIONS, DEPLOY, https_proxy
from tests.support.installed import Device
from tests.support.server import Server

RELEASES = """[...new Set([...document.querySelectorAll("script[src], link[href^='/static']")]
    .map((tag) => (tag.src ?? tag.href).split("/")[4]))]"""
KEPT_TEXT = """async () => {
    const pages = [];
    for (const name of await caches.keys()) {
        const cache = await caches.open(name);
        for (const request of await cache.keys())
            if (!request.url.includes("/static/")) pages.push(await (await cache.match(request)).text());
    }
    return pages.join();
}"""


def command_of_the_unit():
    """The options that follow it, for the port and the database, replace its own."""
    [line] = re.findall(r"(?m)^ExecStart=(.*)", (DEPLOY / "minewise.service").read_text(encoding="utf-8"))
    return shlex.split(line)[1:]


def make_next_release(folder):
    package = shutil.copytree(Path(minewise.__file__).parent, folder / "minewise")
    page = package / "web/templates/play.html"
    page.write_text(page.read_text("utf-8").replace("Minefield", "Newer minefield"), "utf-8")
    (package / "web/static/css/newer.css").write_text("p { color: red }", "utf-8")
    return folder


def test_behind_https_it_installs_takes_a_new_release_and_forgets_a_player(browser, tmp_path, monkeypatch):
    with (
        Server(tmp_path / "games.db", command=command_of_the_unit()) as server,
        https_proxy(server, tmp_path) as url,
        closing(
            Device(
                browser,
                SimpleNamespace(url=url),
                tmp_path / "profile",
                PHONE,
                args=BROWSER_OPTIONS,
                permissions=["clipboard-read", "clipboard-write"],
            )
        ) as device,
    ):
        page = device.get_ready().page
        [cookie] = page.context.cookies()
        assert (cookie["secure"], cookie["httpOnly"]) == (True, True)
        manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
        assert (manifest["errors"], '"standalone"' in manifest["data"]) == ([], True)
        device.visit("/classic/beginner").button("Menu").click()
        expect(device.button("Install app")).to_be_visible()

        device.visit("/classic/beginner").button("Menu").click()
        expect(device.button("Install app")).to_be_hidden()
        device.click((4, 4))
        device.win()
        device.from_details("Challenge a friend")
        expect(device.button("Copied")).to_be_visible()
        assert page.evaluate("navigator.clipboard.readText()").startswith(f"{url}/")

        # The proxy stays, and answers 502.
        [old] = page.evaluate(RELEASES)
        server.kill()
        page.goto(f"{url}/player")
        expect(page.get_by_role("heading", name="This page needs the server")).to_be_visible()
        device.visit("/classic/10x10x30").click((4, 4))
        mine = min(device.peek().mines)
        monkeypatch.setenv("PYTHONPATH", str(make_next_release(tmp_path / "next")))
        page.evaluate(
            "navigator.serviceWorker.addEventListener('controllerchange', () => (window.replaced = true))"
        )
        server.start()
        device.until(lambda: page.evaluate("window.replaced"), seconds=90)
        device.click(mine)
        expect(page.get_by_role("dialog", name="You hit a mine")).to_be_visible()
        assert page.evaluate(RELEASES) == [old]
        device.button("Play again").click()
        expect(page.get_by_role("grid", name="Newer minefield")).to_be_visible()
        [new] = page.evaluate(RELEASES)
        assert new != old
        page.goto(f"{url}/statistics")
        expect(page.get_by_role("main")).to_contain_text("Custom 10")

        player = page.evaluate("JSON.parse(localStorage['minewise:owner']).player")
        assert player not in page.evaluate(KEPT_TEXT)
        page.goto(f"{url}/player")
        page.locator("#delete").click()
        page.locator("#deleting [value=yes]").click()
        expect(page.locator("#measures")).to_contain_text("10 mines")
        expect(page.locator("[data-best=beginner]")).to_be_empty()
        assert device.keys(player) == []
