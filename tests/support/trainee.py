"""Plays Train's puzzles from what the page shows, working each answer out by brute force."""

from math import dist, inf

from playwright.sync_api import expect

from tests.training.checker import Board

# The page takes a press for a second tap if it is this near the last, on something as new as this.
NEAR_PX, NEW_MS = 30, 400


class Trainee:
    def __init__(self, player, *, touch=False):
        self.player = player
        self.page = player.page
        self._touch = touch
        self._last = (inf, inf)

    def visit(self, address=""):
        self.page.goto(f"{self.player.server.url}/train{address}")
        return self

    def press(self, name):
        button = self.player.button(name)
        box = button.bounding_box()
        self.aim((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))
        button.tap() if self._touch else button.click()

    def aim(self, point):
        """Take a moment, as a person must, before pressing something new where the last press fell."""
        if dist(point, self._last) < NEAR_PX:
            self.page.wait_for_timeout(NEW_MS)
        self._last = point

    def _press(self, square):
        self.aim(self.player.point(square))
        self.player.tap(square) if self._touch else self.player.click(square)

    def is_told(self, headline):
        expect(self.page.locator(".words h2")).to_have_text(headline)

    def read(self):
        """The task, and the squares that are right to open, right to flag, and neither."""
        expect(self.player.button("Give up")).to_be_visible()
        task, rows = self.page.locator(".words h2").inner_text(), self.player.rows()
        counter = self.page.locator(".counter b").text_content()
        board = Board(
            f"{len(rows[0])}x{len(rows)}x{int(counter or 0) + ''.join(rows).count('F')} {' '.join(rows)}"
        )
        safe, mines = board.find_certain(counted=bool(counter))
        if "50/50" in task:
            safe = board.find_true_fifty_fifties()
        elif "wins most" in task:
            wins = board.count_wins()
            safe = [square for square in wins if wins[square] == max(wins.values())]
        others = board.covered.difference(safe, mines, board.flags)
        return task, sorted(safe), sorted(mines - board.flags), sorted(others)

    def solve(self):
        """With plain presses: the page turns flag mode on when the task is only to flag."""
        task, safe, mines, _ = self.read()
        for square in mines if task.startswith("Flag") else safe[:1] if "Nothing" in task else safe:
            self._press(square)
        expect(self.player.button("Give up")).to_be_hidden()

    def miss(self):
        """Returns the square."""
        task, safe, mines, others = self.read()
        square = [*others, *(safe if task.startswith("Flag") else mines)][0]
        self._press(square)
        return square

    def follow_proof(self, onward):
        while self.player.button("Next step").is_visible():
            self.press("Next step")
        self.press(onward)

    def pass_lesson(self):
        self.press("Show me")
        self.follow_proof("Your turn")
        for onward in ("Next puzzle", "Next puzzle", "Finish"):
            self.solve()
            self.press(onward)
