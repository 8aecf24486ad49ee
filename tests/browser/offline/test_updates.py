"""The installed app, when the server has a new release."""

import shutil
from pathlib import Path

import pytest

import minewise
from tests.browser.offline.test_app import visited_once

FOLDERS = """[...new Set(performance.getEntriesByType("resource")
    .flatMap(({name}) => /static\\/(\\w+)/.exec(name)?.[1] ?? []))]"""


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
    device.page.evaluate(
        "navigator.serviceWorker.addEventListener('controllerchange', () => (window.replaced = true))"
    )
    device.until(lambda: device.page.evaluate("window.replaced === true"), seconds=90)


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
