"""A browser that keeps its storage and its service worker from one start to the next."""

from playwright.sync_api import expect

from minewise.core.layout import Layout
from tests.support.browser import DESKTOP
from tests.support.player import Player
from tests.support.programs import need

READY = "Ready to play offline"
LAST_LAYOUT = """(slot) => {
    const key = Object.keys(localStorage).find((key) => key.endsWith(`:game:${slot}`));
    return key && JSON.parse(localStorage[key]).view.layout;
}"""


class Device(Player):
    def __init__(self, browser, server, folder, device=DESKTOP, **options):
        self._options = {"executable_path": need("chromium"), **device, **options}
        self._launch = lambda: browser.browser_type.launch_persistent_context(folder, **self._options)
        super().__init__(self._launch().new_page(), server)

    def close(self):
        self.page.context.close()
        assert not self.errors, self.errors

    def restart(self):
        self.close()
        super().__init__(self._launch().new_page(), self.server)

    def get_ready(self):
        """One visit to the start screen, for as long as the page takes to keep all that it wants."""
        self.page.goto(self.server.url)
        expect(self.page.locator("#readiness")).to_contain_text(READY, timeout=90_000)
        return self

    def keys(self, part=""):
        return [key for key in self.page.evaluate("Object.keys(localStorage)") if part in key]

    def peek(self):
        """The mines of the game under way, with no server to ask."""
        slot = self.page.evaluate("location.pathname.slice(1)")
        return Layout.from_rows(self.until(lambda: self.page.evaluate(LAST_LAYOUT, slot)))

    def open_start(self):
        self.ready().page.locator("[role=gridcell].start").click()

    def clear(self, layout):
        """With the fewest calls to the browser, since Sunday's Daily is large."""
        grid, opened = layout.grid, layout.grid.bits(self.squares("012345678"))
        for square in grid.squares(layout.zero_bits) + grid.squares(layout.safe_bits):
            if not grid.bit(square) & opened:
                opened |= layout.flood(grid.bit(square), layout.safe_bits)
                self.click(square)

    def win(self):
        self.clear(self.peek())
        result = self.page.get_by_role("dialog", name="Board cleared")
        expect(result).to_be_visible()
        return result
