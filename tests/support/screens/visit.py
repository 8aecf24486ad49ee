"""A screen in the table, and how a browser is brought to it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from string import Formatter

from playwright.sync_api import expect

from tests.support.trainee import Trainee


@dataclass
class Screen:
    path: str
    """A field in braces is a property of the `School`."""
    shows: str
    """The selector of something that is visible once the screen is as it should be."""
    steps: list[str | Callable] = field(default_factory=list)
    """Each is the selector of something to press, or a function of the `Visit`."""
    before: Callable | None = None
    """Prepares the `Visit` before the page opens."""
    by: str | Callable | None = None
    """Who looks at the school's server: a property of the `School`, or a function of it that gives a client.

    Without it, a new player looks at `minewise play`.
    """


class Visit:
    def __init__(self, player, database, school):
        self.player = player
        self.page = player.page
        self.database = database
        self.school = school
        self.trainee = Trainee(player)
        self.client = None

    def open(self, screen):
        names = [name for _, name, _, _ in Formatter().parse(screen.path) if name]
        path = screen.path.format_map({name: getattr(self.school, name) for name in names})
        if screen.by:
            self.client = screen.by(self.school) if callable(screen.by) else getattr(self.school, screen.by)
            self.player.server = self.school.server
            self.player.become(self.client)
        if screen.before:
            screen.before(self)
        self.page.goto(self.player.server.url + path)
        if self.page.locator("body[data-screen]").count():
            # A button is in the page before its script has run. This import is queued behind the page's own.
            self.page.evaluate(_SCRIPT_HAS_RUN)
        for step in screen.steps:
            self.press(step) if isinstance(step, str) else step(self)
        self.wait_for(screen.shows)

    def wait_for(self, selector):
        found = self.page.locator(selector).filter(visible=True).first
        expect(found).to_be_visible()
        return found

    def press(self, selector):
        """A small game screen keeps some buttons in its menu."""
        if self.page.locator("#menu").locator(selector).filter(visible=False).count():
            self.press("#open-menu")
        control = self.wait_for(selector)
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        self.trainee.aim((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))
        control.click()


_SCRIPT_HAS_RUN = """async () => {
    const main = document.querySelector("script[type=module]").src;
    await import(main);
    await import(new URL(`screens/${document.body.dataset.screen}.js`, main));
}"""
