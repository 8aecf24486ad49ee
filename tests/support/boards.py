"""Every kind of board that takes input, behind one face, so that the same gestures can be made on each."""

from dataclasses import dataclass, replace
from itertools import count

from playwright.sync_api import expect
from pydantic import TypeAdapter

from minewise.core.layout import Layout
from minewise.core.position import Position
from minewise.training.clicks.puzzle import ClickPuzzle, ClickPuzzleView, show_click_puzzle
from minewise.training.diagrams import read_game
from minewise.training.explaining import PuzzleView, explain
from minewise.training.puzzle import Puzzle
from minewise.training.themes import Theme


@dataclass(frozen=True)
class Scene:
    """A 1, and its covered neighbours: the mine, and the squares that a chord would open."""

    number: tuple[int, int]
    mine: tuple[int, int]
    safe: list[tuple[int, int]]


WALL = Scene(number=(0, 1), mine=(1, 0), safe=[(0, 0)])
"""At the end of a 1-2-1 along a wall."""
OURS = {"Minewise": "1"}
"""The page believes no answer without it."""


class Board:
    """`open` goes to the board, and `deal` gives a scene that no gesture has touched."""

    has_cursor = True
    auto_flags = True
    root = "body"

    def __init__(self, player):
        self.player = player
        self.page = player.page

    def open(self):
        pass

    def cell(self, square):
        return self.page.locator(f'{self.root} [data-x="{square[0]}"][data-y="{square[1]}"]')

    def state(self, square):
        return self.cell(square).get_attribute("data-state")

    def point(self, square):
        box = self.cell(square).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def walk(self, square):
        self.page.locator(f'{self.root} [role=gridcell][tabindex="0"]').focus()
        self.player.walk(square)

    def flag_switch(self):
        return self.page.locator(self.root).get_by_role("button", name="Flag mode", include_hidden=True)

    def set_flag_mode(self, is_on):
        if (self.flag_switch().get_attribute("aria-pressed") == "true") != is_on:
            self.use(self.flag_switch())

    def use(self, button):
        """By key, with the mouse out of the way, since keys may be set to act under it."""
        self.page.mouse.move(1, 1)
        button.press("Enter")


class Game(Board):
    def __init__(self, player, path):
        super().__init__(player)
        self.path = path

    def open(self):
        self.player.visit(self.path)

    def deal(self):
        self.set_flag_mode(False)
        for _ in range(20):
            self.player.press("F2")
            game = self.player.until(lambda: (game := self.player.saved())["dealing"] is None and game)
            self._uncover(tuple(game["start"] or (4, 4)))
            if scene := self._find_scene(self.player.layout()):
                return scene
        raise AssertionError("no board had a 1 with squares to chord")

    def _uncover(self, square):
        self.cell(square).dispatch_event("click", {"detail": 0})
        self.player.shows(square, "open")

    def _find_scene(self, layout):
        rows = self.player.rows()
        shown = {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}
        covered = {square for square, symbol in shown.items() if symbol == "H"}
        for number in sorted(shown.keys() - layout.mines, key=lambda square: square in covered):
            around = {(number[0] + dx, number[1] + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)} - {number}
            mines, safe = around & layout.mines, around & covered - layout.mines
            leaves_some = len(covered - layout.mines - around) > 1
            if len(mines) == 1 and safe and leaves_some and all(map(layout.number, safe)):
                if number in covered:
                    self._uncover(number)
                return Scene(number, *mines, sorted(safe))
        return None


class Race(Game):
    """It has one attempt, so each scene is another part of one large board."""

    auto_flags = False

    def open(self):
        with self.page.expect_response("**/attempt") as attempt:
            self.page.goto(self.player.server.url + self.path)
            if not hasattr(self, "layout"):
                self.player.button("Start my attempt").press("Enter")
        game = attempt.value.json()["game"]
        self.layout = Layout.from_rows(game["layout"])
        self.player.ready()
        self._uncover(tuple(game["start"]))

    def deal(self):
        has_pad = self.page.locator("#pad").is_visible()
        self.set_flag_mode(not has_pad)
        for symbol in "QF":
            for square in self.player.squares(symbol):
                if has_pad:
                    self.walk(square)
                    self.player.press("f")
                else:
                    self.cell(square).dispatch_event("click", {"detail": 0})
        self.set_flag_mode(False)
        return self._find_scene(self.layout)


class Train(Board):
    """The server's puzzles are swapped for one that is known, and that no one gesture ends."""

    def __init__(self, player, activity, asks_for=None):
        super().__init__(player)
        self.activity = activity
        puzzle = Puzzle.of(Theme.ONE_TWO_ONE, Position.parse("5x3x2\nHHHHH\n11211\n00000"))
        view = TypeAdapter(PuzzleView).dump_python(explain(replace(puzzle, asks_for=asks_for)), mode="json")
        mistake = {"id": "1", "made_ms": 0, "lost_game": True, "waited_ms": 0, "is_own": True, "puzzle": view}

        def give_puzzles(route):
            theme = route.request.url.partition("theme=")[2].partition("&")[0]
            route.fulfill(json=[view | {"theme": theme}] * 30, headers=OURS)

        player.intercept("**/training/puzzles?*", give_puzzles)
        player.intercept("**/training/mistakes", lambda route: route.fulfill(json=[mistake], headers=OURS))
        clicks = show_click_puzzle(ClickPuzzle(read_game(".*.*. ooooo ooooo")))
        stock = TypeAdapter(list[ClickPuzzleView]).dump_python([clicks] * 30, mode="json")
        player.intercept("**/training/click-puzzles?*", lambda route: route.fulfill(json=stock, headers=OURS))
        self._visits = count()

    def deal(self):
        self.page.goto(f"{self.player.server.url}/train?{next(self._visits)}#{self.activity}")
        if way_in := {"course/1-2-1": "Skip to puzzles", "sprint": "Start"}.get(self.activity):
            self.player.button(way_in).press("Enter")
        expect(self.page.get_by_role("switch", name="Flag mode")).to_be_visible()
        return WALL

    def set_flag_mode(self, is_on):
        self.page.get_by_role("switch", name="Flag mode").set_checked(is_on)


class Sample(Board):
    """The small board in Settings. It is a picture to a screen reader, and has no keyboard cursor."""

    has_cursor = False

    def open(self):
        self.page.goto(self.player.server.url)
        self.player.button("Settings").press("Enter")
        self.page.get_by_role("tab", name="Touch").click()

    def deal(self):
        self.use(self.player.button("Reset the small board"))
        # Its 1 at (5, 2) already has a flag, which has to come off.
        self.set_flag_mode(True)
        while self.state((6, 1)) == "flag":
            self.cell((6, 1)).click()
        return Scene(number=(5, 2), mine=(6, 1), safe=[(6, 2), (6, 3)])

    def cell(self, square):
        return self.page.locator(".trial i").nth(square[1] * 9 + square[0])

    def flag_switch(self):
        return self.player.button("Taps flag on the small board")
