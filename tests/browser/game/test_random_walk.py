"""Seeded walks through the game screen. Set WALKS to take more of them."""

import os
import re
from random import Random

import pytest
from playwright.sync_api import expect

from tests.support.careers import unlock
from tests.support.network import Network

GAMES = ("/classic/intermediate", "/no-guess/beginner?marked_start=true", "/adventure/8", "/boss/1")
STEPS = 45


def outline(rows):
    """Fog hides numbers, so every open square reads alike."""
    return [re.sub(r"\d", "o", row) for row in rows]


class Walk:
    def __init__(self, player, path, random):
        self.player, self.page, self.random = player.visit(path), player.page, random
        self.network = Network(player)
        self.seen = {}
        """How each game that was begun last looked."""
        self.must_show = None
        self.trail = []
        self.check()

    def step(self):
        weights = {
            self.open: 6,
            self.flag: 2,
            self.hit_a_mine: 1,
            self.pause: 2,
            self.change_a_setting: 1,
            self.reload: 2,
            self.go_away_and_back: 1,
            self.restart: 1,
            self.undo: 2,
            self.change_the_network: 3,
        }
        [act] = self.random.choices(list(weights), list(weights.values()))
        self.trail.append(f"{act.__name__} ({self.network.state})")
        act()
        self.check()

    @property
    def bookmark(self):
        return self.page.evaluate("history.state") or {}

    @property
    def is_ready(self):
        return self.page.locator("#board").get_attribute("aria-busy") == "false"

    @property
    def covers(self):
        return self.page.locator("[data-cover]:visible").evaluate_all(
            "(all) => all.map((c) => c.dataset.cover)"
        )

    def saved(self):
        with self.player.server.client() as client:
            return client.get(f"games/{self.bookmark['id']}").json()

    def move(self, symbol, **options):
        if self.covers == ["paused"]:
            self.press_space()
        if not self.is_ready or self.covers or self.bookmark["over"]:
            return
        game, covered = self.saved(), self.player.squares("HQ")
        if game.get("layout") and self.bookmark["id"] in self.seen:
            squares = [(x, y) for x, y in covered if game["layout"][y][x] == symbol]
        else:
            squares = [(game["width"] // 2, game["height"] // 2)] if "width" in game else []
        if squares:
            self.player.click(self.random.choice(squares), **options)
            self.seen.pop(self.bookmark["id"], None)

    def open(self):
        self.move(".")

    def flag(self):
        self.move("*", button="right")

    def hit_a_mine(self):
        self.move("*")

    def press_space(self):
        if self.is_ready and not self.bookmark["over"]:
            self.player.press("Space")

    def pause(self):
        if self.player.button("Pause").is_visible():
            self.player.button("Pause").click()
            if self.covers == ["paused"] and self.random.random() < 0.5:
                self.press_space()

    def change_a_setting(self):
        self.player.open_settings("Look")
        self.page.get_by_role("radio", name=self.random.choice(["Wide", "Tall"])).check()
        self.player.button("Done").click()
        self.page.mouse.click(5, 5)

    def reload(self):
        self.page.reload()
        self.check()
        self.press_space()

    def go_away_and_back(self):
        home = self.page.locator("#back")
        address = self.player.server.url + home.get_attribute("href")
        home.click()
        self.page.wait_for_url(address)
        self.page.go_back()

    def restart(self):
        if self.page.locator("#result").is_visible():
            expect(self.page.locator("#result [data-do=restart]")).to_be_enabled()
        if self.is_ready:
            self.player.press("F2")
            self.must_show = None

    def undo(self):
        replaced = self.bookmark.get("replaced")
        # Once the new game is played, the offer could run out between the look and the key.
        if replaced and self.player.button("Undo").is_visible() and self.bookmark["id"] not in self.seen:
            self.player.press("u")
            self.must_show = replaced["id"] if replaced["id"] in self.seen else None

    def change_the_network(self):
        if self.network.state == "up":
            self.random.choice([self.network.hold, self.network.go_down])()
        else:
            self.network.recover()

    def check(self):
        if self.network.state == "up":
            self.player.ready().saved()
            self.player.until(lambda: self.covers in ([], ["paused"]))
            self.player.until(lambda: outline(self.player.rows()) == outline(self.saved()["rows"]))
            expect(self.page.locator("#unsaved")).to_be_empty()
        if not self.is_ready:
            return
        game, rows = self.bookmark["id"], outline(self.player.rows())
        assert self.must_show in (None, game), "the game was replaced"
        assert self.seen.get(game, rows) == rows, "the game changed by itself"
        if "o" in "".join(rows):
            self.seen[game], self.must_show = rows, game

    def finish(self):
        self.network.recover()
        self.check()
        for game, rows in self.seen.items():
            assert outline(self.player.server.api("GET", f"games/{game}")["rows"]) == rows


@pytest.mark.parametrize("seed", range(int(os.environ.get("WALKS", len(GAMES)))))
def test_no_game_is_lost_no_cover_sticks_and_the_page_agrees_with_the_server(desktop, database, seed):
    unlock(database, level=8)
    desktop.page.emulate_media(reduced_motion="no-preference")
    walk = Walk(desktop, GAMES[seed % len(GAMES)], Random(seed))
    try:
        for _ in range(STEPS):
            walk.step()
        walk.finish()
    finally:
        print(*walk.trail, sep="\n")
