"""Times the comparison of a game's clicks with the efficient way, as a share of its whole review.

python -m benchmarks.efficient_way [REPLAY...]
"""

import sys
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from unittest.mock import patch

from benchmarks.solver_timing import milliseconds
from minewise.core.game import apply_move
from minewise.core.moves import Move, MoveKind
from minewise.core.size import Size
from minewise.formats import read_replay
from minewise.formats.replay import start_game
from minewise.reviewing.efficiency.comparison import compare_clicks
from minewise.reviewing.frames import FrameBuilder
from tests.coach.playing import deal_game


def play_nearby(board, random):
    """A lucky player who always opens a square next to the last, if there is one."""
    size = Size.parse(board)
    start, square = deal_game(size.grid, size.mines, random)
    game, grid, moves = start, size.grid, []
    while True:
        moves.append(Move(MoveKind.OPEN, square, 400 * len(moves)))
        game = apply_move(game, moves[-1])
        if not (hidden := game.layout.safe_bits & ~game.opened):
            return start, moves
        near, wanted = grid.bit(square), hidden & grid.spread(game.opened) or hidden
        while not near & wanted:
            near = grid.spread(near)
        square = random.choice(grid.squares(near & wanted))


def count_saved(games):
    places = [place for game in games for place in compare_clicks(*game).places]
    return sum(place.clicks - len(place.way) for place in places)


def report(label, games):
    comparing = median(milliseconds(partial(compare_clicks, *game)) for game in games)
    reviewing = median(milliseconds(partial(FrameBuilder(*game).work, lambda: False)) for game in games)
    saved = count_saved(games)
    with patch("minewise.reviewing.efficiency.stretches.MOST_TRIED", sys.maxsize):
        most = count_saved(games)
    print(
        f"{label:14}{comparing:7.1f} ms of a review's {reviewing:7.1f} ms ({comparing / reviewing:4.0%})"
        f"   places save {saved} clicks, or {most} if every stretch is tried"
    )


if __name__ == "__main__":
    for board, count in (("beginner", 30), ("expert", 20), ("100x100x2000", 1)):
        report(board, [play_nearby(board, Random(seed)) for seed in range(count)])
    if replays := [read_replay(Path(name).read_bytes(), name) for name in sys.argv[1:]]:
        report("replays", [(start_game(replay.layout), replay.moves) for replay in replays])
