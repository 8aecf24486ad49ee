"""How long a Fair or Strict game waits for the server's ruling, beside a move that needs none.

Run from the project's root: `.venv/bin/python -m benchmarks.fair`.
"""

import tempfile
import time
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import Any

import httpx

from minewise import Layout, Position, solve
from minewise.core.grid import Square
from minewise.core.size import Size
from minewise.solver.bit_rules import prove_simply
from tests.support.api import Tab, move
from tests.support.server import Server

SIZES = {Size(30, 16, 99): 60, Size(100, 100, 2060): 75}
"""Each with its seconds of play."""
BATCH = 500


class Bot:
    """Plays one game as far as proofs lead, and then opens a square that it knows to hold a mine."""

    def __init__(self, client: httpx.Client, size: Size, strict: bool, times: dict[str, list[float]]) -> None:
        self.size, self.times, self.tab = size, times, Tab(client)
        self.tab.claim(
            {"width": size.width, "height": size.height, "mines": size.mines, "fair": True, "strict": strict}
        ).raise_for_status()
        self.game: dict[str, Any] = self.tab.play(move("open", size.grid.middle))

    def send(self, squares: list[Square], kind: str = "") -> None:
        moves = [move("open", square) for square in squares]
        began = time.perf_counter()
        answer = self.tab.send(*moves, first=self.game["move_count"])
        self.times[kind].append(1000 * (time.perf_counter() - began))
        self.game = answer.raise_for_status().json()

    def play(self, random: Random, slips: float) -> None:
        while self.game["status"] == "playing":
            layout = Layout.from_rows(self.game["layout"])
            solution = solve(Position.parse("\n".join([str(self.size), *self.game["rows"]])))
            doubtful = sorted(layout.mines - solution.mines)
            if solution.safe and doubtful and random.random() < slips:
                self.send([random.choice(doubtful)], "a needless guess")
            elif solution.safe:
                self.send([min(solution.safe)], "a safe open")
                self.follow_simple_proofs(layout)
            else:
                self.send([random.choice(doubtful)], "a forgiven guess")

    def follow_simple_proofs(self, layout: Layout) -> None:
        """Opens, in an order that proves each, what singles and pairs lead to."""
        grid = layout.grid
        opened = grid.bits(Position.parse("\n".join([str(self.size), *self.game["rows"]])).numbers)
        squares = []
        while safe := prove_simply(layout, opened) & layout.safe_bits:
            squares += grid.squares(safe)
            opened |= layout.flood(safe, grid.everything)
        for first in range(0, len(squares), BATCH):
            self.send(squares[first : first + BATCH])


def report(name: str, times: dict[str, list[float]]) -> None:
    usual = median(times["a safe open"])
    for kind, each in sorted(times.items()):
        if kind and each[1:]:
            p50, p99 = median(each), quantiles(each, n=100, method="inclusive")[-1]
            print(
                f"{name}, {kind} ({len(each)}): p50 {p50:.1f} ms, p99 {p99:.1f} ms, ratio {p50 / usual:.1f}"
            )


def main() -> None:
    random = Random(1)
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "games.db") as server,
        server.client() as client,
    ):
        Bot(client, Size(30, 16, 99), True, defaultdict(list)).play(random, 0.2)
        for size, seconds in SIZES.items():
            for strict in (False, True):
                times: dict[str, list[float]] = defaultdict(list)
                until = time.monotonic() + seconds / 2
                while time.monotonic() < until:
                    Bot(client, size, strict, times).play(random, 0.15 if size.width < 100 else 0.03)
                report(f"{size} {'Strict' if strict else 'Fair'}", times)


if __name__ == "__main__":
    main()
