"""Whether the first open, and a repeat visit, wait for a slow network.

Run from the project's root: `.venv/bin/python -m benchmarks.first_open`.
"""

import tempfile
from contextlib import closing
from pathlib import Path
from statistics import median
from types import SimpleNamespace

from playwright.sync_api import sync_playwright

from benchmarks.page import PROBE, click_and_rest
from benchmarks.slow_link import slow_link
from minewise.core.layout import Layout
from tests.support.browser import launch
from tests.support.installed import Device
from tests.support.server import Server

DELAY_MS = 400
GAMES = 40
VISITS = 7
START = (15, 8)

NOTE_PLAYABLE = """new MutationObserver(() => {
    if (document.querySelector("#board[aria-busy=false]")) window.playable ??= performance.now();
}).observe(document, {subtree: true, attributeFilter: ["aria-busy"]})"""


def time_open(device: Device, square: tuple[int, int]) -> tuple[float, bool]:
    device.page.evaluate("samples.length = 0")
    click_and_rest(device, device.point(square))
    ms, drawn = device.until(lambda: device.page.evaluate("samples[0]"))
    return ms, drawn


def time_pair(device: Device) -> tuple[tuple[float, bool], tuple[float, bool]]:
    """A first open, and the same open as a later move, on the same board played again."""
    device.press("F2")
    first = time_open(device, START)
    layout = Layout.from_rows(device.saved()["layout"])
    device.click(min(layout.mines))
    device.from_details("Retry board")
    apart = layout.safe_bits & ~layout.grid.spread(layout.zero_bits)
    device.click(layout.grid.squares(apart)[0])
    device.saved()
    later = time_open(device, START)
    device.saved()
    return first, later


def report_first_open(device: Device) -> None:
    device.visit("/classic/expert").page.evaluate(PROBE)
    pairs = [time_pair(device) for _ in range(GAMES)]
    first, later = (median(pair[side][0] for pair in pairs) for side in (0, 1))
    drawn = sum(pair[0][1] for pair in pairs)
    print(f"Expert's first open: p50 {first:.1f} ms, in the next frame {drawn} of {GAMES} times")
    print(f"The same squares opened later: p50 {later:.1f} ms. Ratio {first / later:.2f}")


def report_visits(device: Device, link: SimpleNamespace) -> None:
    device.page.add_init_script(NOTE_PLAYABLE)
    for name, link.delay_ms in (("no delay", 0), (f"{DELAY_MS} ms", DELAY_MS), ("no answer at all", 10**9)):
        times = [device.visit("/classic/expert").page.evaluate("playable") for _ in range(VISITS)]
        print(f"A repeat visit to a game under way, with {name}: playable after p50 {median(times):.0f} ms")


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        Server(Path(folder) / "games.db") as server,
        slow_link(server.port) as link,
    ):
        behind = SimpleNamespace(url=link.url, database=server.database, api=server.api)
        with closing(Device(launch(playwright), behind, Path(folder) / "profile")) as device:
            device.get_ready()
            link.delay_ms = DELAY_MS
            report_first_open(device)
            report_visits(device, link)


if __name__ == "__main__":
    main()
