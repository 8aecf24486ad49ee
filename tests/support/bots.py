"""Simulated players. Like the page, they send a move until it is acknowledged, and never again."""

import asyncio
import gzip
import json
import time
from collections import Counter
from dataclasses import dataclass, field
from functools import cache, reduce
from math import ceil
from random import Random
from secrets import token_hex
from struct import pack

from minewise.core.game import GameState, Rules, apply_move
from minewise.core.grid import Grid
from minewise.core.moves import Move, MoveKind
from minewise.core.visible import visible_rows
from minewise.dealer.ordinary import deal_ordinary
from tests.support.api import move

SETUPS = [{"width": w, "height": h, "mines": m} for w, h, m in ((9, 9, 10), (16, 16, 40), (30, 16, 99))]
FIRST_OPEN = (4, 4)
FLAG_CHANCE = 0.5
LOSS_CHANCE = 0.5
RETRY_SECONDS = 0.1
REST_SECONDS, LONGEST_HOLD_SECONDS = 0.5, 2
"""The page sends its moves once the player has rested so long, and within the second time in any case."""
POINTER_EVENTS_A_MOVE = 15
"""A mouse that never rests is heard 60 times a second."""
_grid = cache(Grid)


@dataclass
class Tally:
    """What a crowd has met."""

    acknowledged: int = 0
    requests: int = 0
    games: int = 0
    waits: list = field(default_factory=list)
    """For each batch: when it was due to be sent, and the seconds from then until it was acknowledged."""
    setbacks: Counter = field(default_factory=Counter)
    stopping: bool = False


def plan_game(layout, random):
    """Row by row, to a win or to a mine. It knows the layout, as the page does."""
    grid, steps = layout.grid, [("open", FIRST_OPEN)]
    covered = layout.safe_bits & ~layout.flood(grid.bit(FIRST_OPEN), layout.safe_bits)
    patience = random.randrange(len(layout.mines)) if random.random() < LOSS_CHANCE else -1
    for square in grid.squares(grid.everything):
        bit = grid.bit(square)
        if bit & covered:
            steps.append(("open", square))
            covered &= ~layout.flood(bit, covered)
        elif bit & layout.mine_bits and covered:
            if patience == 0:
                steps.append(("open", square))
                break
            patience -= 1
            steps += [("flag", square)] * (random.random() < FLAG_CHANCE)
    return [move(kind, square, 250 * number) for number, (kind, square) in enumerate(steps)]


@cache
def draw_path(moves):
    """The pointer's path in a game of so many moves, as the page sends it."""
    random, x, y, events = Random(moves), 0, 0, []
    for number in range(moves * POINTER_EVENTS_A_MOVE):
        x, y = x + random.randint(-4, 4), y + random.randint(-4, 4)
        kind = {0: 1, 4: 2}.get(number % POINTER_EVENTS_A_MOVE, 0)
        events.append(pack("<Ihh", 8 * (250 * number // POINTER_EVENTS_A_MOVE) + kind, x, y))
    return b"".join(events)


def to_moves(sent):
    return [Move(MoveKind(made["kind"]), (made["x"], made["y"]), made["clock_ms"]) for made in sent]


def replay(layout, sent):
    return reduce(apply_move, to_moves(sent), GameState(Rules(layout.grid, len(layout.mines)), layout))


class Bot:
    def __init__(self, wire, tally, seed, rate, gathers=False, has_mouse=False):
        """`rate` is in moves a second. One that `gathers` its moves sends them as the page does, and any
        other sends each at once, as release 0.2.0's page did. One that `has_mouse` also sends the pointer's
        path after each game.
        """
        self.wire, self.tally, self.rate = wire, tally, rate
        self.gathers, self.has_mouse = gathers, has_mouse
        self.random = Random(seed)
        self.games = {}
        """By id: the layout, and the moves that were acknowledged."""
        self._due = 0
        """When the first move that is not yet acknowledged is made."""

    async def play(self, ramp_seconds):
        self._due = time.perf_counter() + self.random.random() * max(ramp_seconds, 1 / self.rate)
        while not self.tally.stopping:
            await self._play_game(token_hex(16))

    async def insist(self, method, path, body=None):
        while True:
            try:
                status, answer = await self.wire.call(method, path, body)
            except OSError:
                self.tally.setbacks["no answer"] += 1
            else:
                if status in (200, 204):
                    return json.loads(answer or "null")
                assert status in (429, 503), (method, path, status, answer)
                self.tally.setbacks[json.loads(answer)["message"]] += 1
            await asyncio.sleep(RETRY_SECONDS)

    async def _play_game(self, game_id):
        setup, saved = self.random.choice(SETUPS), []
        layout = deal_ordinary(
            _grid(setup["width"], setup["height"]), setup["mines"], FIRST_OPEN, self.random
        )
        plan = plan_game(layout, self.random)
        await asyncio.sleep(self._due - time.perf_counter())
        sender = {"tab": "bot", "held_up": False, "age_ms": 0}
        claim = sender | {"setup": setup} | ({"replaces": []} if self.gathers else {})
        await self.insist("PUT", f"games/{game_id}", claim)
        self.tally.games += 1
        self.games[game_id] = layout, saved
        while not saved or (len(saved) < len(plan) and not self.tally.stopping):
            first = len(saved)
            count, sending = self._gather(first, len(plan))
            await asyncio.sleep(sending - time.perf_counter())
            # Moves made while the last request was under way go too.
            made = 1 + int((time.perf_counter() - self._due) * self.rate - 0.5)
            moves = plan[first : first + min(max(count, made), 200)]
            body = sender | {"first": first, "moves": moves, "began_on": "2026-01-31"}
            is_mid_game = first > 0 and first + len(moves) < len(plan)
            body |= {"short": is_mid_game} if self.gathers else {"has_layout": True}
            if not first:
                body["deal"] = {"layouts": [layout.rows]}
            game = await self.insist("POST", f"games/{game_id}/moves", body)
            assert game["move_count"] == first + len(moves), (game_id, first, game["move_count"])
            saved += moves
            self.tally.waits.append((sending, time.perf_counter() - sending))
            self.tally.acknowledged += len(moves)
            self.tally.requests += 1
            self._due += len(moves) / self.rate
        if self.has_mouse and len(saved) == len(plan):
            await self.insist("PUT", f"games/{game_id}/pointer", draw_path(len(plan)))

    def _gather(self, first, total):
        """How many moves go in the next batch, and when. A first open and an end go at once."""
        if not (self.gathers and first):
            return 1, self._due
        hold = REST_SECONDS if self.rate * REST_SECONDS <= 1 else LONGEST_HOLD_SECONDS
        count = min(ceil(hold * self.rate), total - first)
        return count, self._due + ((count - 1) / self.rate if first + count == total else hold)

    def check(self, client):
        """Each game's record is exactly the acknowledged moves, and its board follows from them."""
        client.headers.update({"Cookie": self.wire.cookie, "X-Forwarded-For": self.wire.address})
        lines = gzip.decompress(client.get("export").raise_for_status().content).splitlines()
        records = {game["id"]: game for game in map(json.loads, lines[1:-1])}
        assert records.keys() == self.games.keys()
        finished = 0
        for game_id, (layout, moves) in self.games.items():
            assert records[game_id]["moves"] == [[m["kind"], m["clock_ms"], m["x"], m["y"]] for m in moves]
            state = replay(layout, moves)
            game = client.get(f"games/{game_id}").json()
            assert (game["rows"], game["clicks"]) == (visible_rows(state), len(moves))
            assert game["status"] == state.status
            finished += game["result"] is not None
        history = client.get("history.csv").raise_for_status().text
        assert history.count(",won,") + history.count(",lost,") == finished


class Crowd:
    """Bots that play for as long as its `async with` block lasts."""

    def __init__(self, wires, rate, ramp_seconds=0, **habits):
        self._ramp_seconds = ramp_seconds
        self.tally = Tally()
        self.bots = [Bot(wire, self.tally, seed, rate, **habits) for seed, wire in enumerate(wires)]

    async def __aenter__(self):
        # A browser gets its cookie with the page, before any request that might be repeated.
        for bot in self.bots:
            await bot.wire.exchange(bot.wire.ports[0], "PATCH", "settings", {})
        self._playing = asyncio.gather(*(bot.play(self._ramp_seconds) for bot in self.bots))
        return self

    async def __aexit__(self, failure, *_):
        self.tally.stopping = True
        try:
            if failure:
                self._playing.cancel()
            else:
                await self._playing
        finally:
            for bot in self.bots:
                bot.wire.close()

    async def until(self, condition, seconds=120):
        async with asyncio.timeout(seconds):
            while not condition():
                if self._playing.done():
                    self._playing.result()
                await asyncio.sleep(0.005)

    async def until_more_moves(self, count):
        target = self.tally.acknowledged + count
        await self.until(lambda: self.tally.acknowledged >= target)

    def check(self, server):
        """Returns how many games there were."""
        with server.client() as client:
            for bot in self.bots:
                bot.check(client)
        return sum(len(bot.games) for bot in self.bots)
