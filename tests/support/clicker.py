"""Plays click puzzles from what the page shows."""

from playwright.sync_api import expect

from minewise.training.clicks.search import find_fewest_clicks
from minewise.training.diagrams import read_game
from tests.support.boards import Board
from tests.support.hands import Hands
from tests.support.trainee import Trainee
from tests.training.click_checker import Seen


class Clicker(Trainee):
    def plan(self):
        """A shortest way, as pairs of kind and square. Sets `mines`, which it works out from the numbers."""
        expect(self.player.button("Restart")).to_be_visible()
        rows, left = self.player.rows(), int(self.page.locator(".counter b").text_content())
        seen = Seen(rows, left + "".join(rows).count("F"))
        [self.mines] = [mines for mines in seen.list_layouts() if seen.flags <= mines]
        signs = (
            dict.fromkeys(self.mines, "*") | dict.fromkeys(seen.flags, "F") | dict.fromkeys(seen.opened, "o")
        )
        picture = " ".join(
            "".join(signs.get((x, y), ".") for x in range(len(row))) for y, row in enumerate(rows)
        )
        return [(move.kind, move.square) for move in find_fewest_clicks(read_game(picture))]

    def make(self, kind, square):
        if kind != "flag":
            return self._press(square)
        self.aim(self.player.point(square))
        return Hands(self.player).make("hold" if self._touch else "right", Board(self.player), square)

    def clear(self):
        for click in self.plan():
            self.make(*click)

    def has_used(self, count):
        expect(self.page.locator(".clicks b")).to_have_text(count)
