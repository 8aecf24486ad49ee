"""Plays a page with real mouse, touch and key events, and reads what it shows."""

import sqlite3
import time
from contextlib import closing

from playwright.sync_api import expect

from minewise.core.layout import Layout

POLL_MS = 10
SYMBOLS = {
    "covered": "H",
    "flag": "F",
    "question": "Q",
    "mine": "*",
    "exploded": "X",
    "wrong-flag": "W",
    "hole": "_",
    # With its number hidden by fog.
    "open": "o",
}
# A locator would take several calls to the browser for each of thousands of squares.
_CELL = """document.querySelector(`[role=gridcell][data-x="${x}"][data-y="${y}"]`)"""
_IS_OPEN = f"([x, y]) => {_CELL}.dataset.state === 'open'"
_MIDDLE = f"""([x, y]) => {{
    const box = {_CELL}?.getBoundingClientRect();
    return box?.width && [box.x + box.width / 2, box.y + box.height / 2];
}}"""
_IS_INTERCEPTED = "fetch('/intercepted').then((response) => response.status === 204)"
SQUARES = """[...document.querySelectorAll("[role=gridcell]")]
    .map(({dataset: d}) => [+d.y, +d.x, d.number ?? d.state])"""


def as_rows(squares):
    """The rows of text for what the script `SQUARES` gives."""
    rows = {}
    for y, _, shown in sorted(squares):
        rows[y] = rows.get(y, "") + SYMBOLS.get(shown, shown)
    return list(rows.values())


class Player:
    def __init__(self, page, server):
        self.page = page
        self.server = server
        self.errors = []
        self._intercepting = False
        self._touch = page.context.new_cdp_session(page)
        page.on("pageerror", lambda error: self.errors.append(error.stack))

    def become(self, client):
        """Take an API client's cookie, and so be its player."""
        cookies = client.cookies.items()
        self.page.context.add_cookies(
            [{"name": name, "value": value, "url": self.server.url} for name, value in cookies]
        )

    def visit(self, path):
        self.page.goto(self.server.url + path)
        return self.ready()

    def ready(self):
        expect(self.page.locator("#board")).to_have_attribute("aria-busy", "false")
        return self

    def until(self, condition, seconds=15):
        """Wait for a condition, and return its value. It works while the page's own timers are stopped."""
        deadline = time.monotonic() + seconds
        while not (value := condition()):
            assert time.monotonic() < deadline, "the condition never held"
            self.page.wait_for_timeout(POLL_MS)
        return value

    def intercept(self, pattern, handler, times=None, *, whole_window=False):
        """`page.route`, but in force on return, where Chromium would let an early request slip past."""
        if not self._intercepting:
            self._intercepting = True
            # Never removed: a request can also hang if it is made while interception is switched off.
            self.page.context.route("**/intercepted", lambda route: route.fulfill(status=204))
            if self.page.url != "about:blank":
                self.until(lambda: self.page.evaluate(_IS_INTERCEPTED))
        (self.page.context if whole_window else self.page).route(pattern, handler, times=times)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def from_menu(self, name):
        """Press a button that a small screen keeps in its menu."""
        if self.button("Menu").is_visible() and not self.button(name).is_visible():
            self.button("Menu").click()
        self.button(name).click()

    def from_details(self, name):
        """Press a button that a plain result keeps among its details."""
        if not self.button(name).is_visible():
            expect(self.button("Details")).to_be_enabled()
            # A quick click where the last one fell would be dropped as a second tap.
            self.button("Details").press("Enter")
        self.button(name).click()

    def open_settings(self, group):
        self.from_menu("Settings")
        self.page.get_by_role("tab", name=group).click()

    def cell(self, square):
        return self.page.locator(f'[role=gridcell][data-x="{square[0]}"][data-y="{square[1]}"]')

    def shows(self, square, state):
        expect(self.cell(square)).to_have_attribute("data-state", state, timeout=20_000)

    def rows(self):
        return as_rows(self.page.evaluate(SQUARES))

    def squares(self, symbols):
        return [
            (x, y) for y, row in enumerate(self.rows()) for x, shown in enumerate(row) if shown in symbols
        ]

    def saved(self):
        """The game that the server saved last, once the page has nothing left to send."""
        self.until(
            lambda: not any(":outbox:" in key for key in self.page.evaluate("Object.keys(localStorage)"))
        )
        with closing(sqlite3.connect(self.server.database)) as database:
            # Moves are dated by their age, so a slow request can make the game before seem a little later.
            [latest] = database.execute(
                "SELECT id FROM games ORDER BY updated_ms + 500 * (id IS ?) DESC, writer DESC",
                [self.page.evaluate("history.state?.id")],
            ).fetchone()
        return self.server.api("GET", f"games/{latest}")

    def layout(self):
        return Layout.from_rows(self.saved()["layout"])

    def point(self, square):
        return tuple(self.until(lambda: self.page.evaluate(_MIDDLE, square)))

    def hover(self, square):
        self.page.mouse.move(*self.point(square))

    def click(self, square, **options):
        self.page.mouse.click(*self.point(square), **options)

    def tap(self, square):
        self.page.touchscreen.tap(*self.point(square))

    def fingers(self, phase, *points):
        touches = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
        self._touch.send(
            "Input.dispatchTouchEvent", {"type": f"touch{phase.title()}", "touchPoints": touches}
        )

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def cursor(self):
        return tuple(
            self.page.evaluate("[+document.activeElement.dataset.x, +document.activeElement.dataset.y]")
        )

    def walk(self, square):
        """Move the keyboard cursor there, on a board that is not turned."""
        x, y = self.cursor()
        across, down = square[0] - x, square[1] - y
        self.press(*["ArrowRight"] * across, *["a"] * -across, *["s"] * down, *["ArrowUp"] * -down)

    def begin(self, square=(4, 4), act=None):
        """Make the first open, and return the layout. A board that this already clears is dealt again."""
        while True:
            (act or self.click)(square)
            self.shows(square, "open")
            if self.saved()["status"] == "playing":
                return self.layout()
            self.button("New game").click()
            self.shows(square, "covered")

    def covered_safe(self, layout):
        return [square for square in self.squares("HQ") if square not in layout.mines]

    def clear(self, layout, act=None):
        for square in self.covered_safe(layout):
            if not self.page.evaluate(_IS_OPEN, square):
                (act or self.click)(square)
