"""Times the review of a long, careless game, and of another player's small one while it runs.

python -m benchmarks.long_review
"""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import minewise
from benchmarks.solver_timing import milliseconds
from minewise.core.game import GameState, Rules
from minewise.core.layout import Layout
from minewise.core.visible import position_of
from minewise.reviewing.frames import FrameBuilder
from minewise.reviewing.whole_game import generate_steps
from minewise.workers.slices import Unfinished, build_in_slices, resume
from tests.coach.random_play import play_at_random
from tests.support.api import Tab, move
from tests.support.server import host

RELAX = {"mode": "relax", "width": 100, "height": 100, "mines": 2000}
OPENS = 1500


def play(layout, start, opens):
    game = GameState(Rules(layout.grid, RELAX["mines"], lives=None), layout)
    return game, play_at_random(game, start, Random(1), opens)


def review_in_slices(game, moves):
    result = build_in_slices(FrameBuilder(game, moves), repr)
    while isinstance(result, Unfinished):
        result = resume(result)


def time_by_length():
    """The peer is one whole solve a move, timed on every 30th."""
    board = minewise.deal("100x100x2000", seed=1, no_guess=True)
    for opens in (150, 600, OPENS, 6000):
        game, moves = play(board.layout, board.start, opens)
        spent = milliseconds(partial(review_in_slices, game, moves))
        sample = [position_of(before) for before, _, _ in list(generate_steps(game, moves))[15::30]]
        solving = 30 * sum(milliseconds(partial(minewise.solve, position)) for position in sample)
        print(f"{len(moves):5} opens {spent / 1000:6.2f} s {spent / solving:6.2f} solves a move")


def time_side_by_side():
    """Both players are at one address."""
    with (
        TemporaryDirectory() as folder,
        host(Path(folder) / "games.db") as server,
        server.client() as one,
        server.client() as other,
        ThreadPoolExecutor() as threads,
    ):
        long, small = Tab(one), Tab(other)
        long.claim(RELAX)
        layout = Layout.from_rows(long.play(move("open", (50, 50)))["layout"])
        moves = [move("open", each.square, each.clock_ms) for each in play(layout, (50, 50), OPENS)[1][1:]]
        for first in range(0, len(moves), 500):
            long.play(*moves[first : first + 500])
        Tab(one).claim(RELAX)
        small.claim()
        small.play(move("open", (4, 4)))
        small.win(1000)

        def time_review(tab):
            began = time.perf_counter()
            tab.client.get(f"games/{tab.id}/review").raise_for_status()
            return time.perf_counter() - began

        alone = min(time_review(small) for _ in range(3))
        reviewing, waits = threads.submit(time_review, long), []
        while not reviewing.done():
            waits.append(time_review(small))
        print(f"The long review takes {reviewing.result():.1f} s. A small one takes {alone:.2f} s alone,")
        print(f"and meanwhile {median(waits):.2f} s, or {max(waits):.2f} s at worst of {len(waits)}.")


if __name__ == "__main__":
    time_by_length()
    time_side_by_side()
