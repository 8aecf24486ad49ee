"""Times reviews against one exact solve a move, and hints on the hardest positions of play.

python -m benchmarks.review
"""

from functools import partial
from random import Random
from statistics import fmean

from benchmarks.solver_timing import milliseconds
from minewise import solve
from minewise.coach.hints import find_hint
from minewise.core.game import apply_move
from minewise.core.moves import Move, MoveKind
from minewise.core.size import Size
from minewise.core.visible import position_of
from minewise.reviewing.whole_game import generate_steps, review
from tests.coach.playing import deal_game, generate_stalls, play


def compare_reviews(label, games, carelessness, lives):
    size, random = Size.parse("expert"), Random(1)
    reviewing = solving = moves = 0
    for _ in range(games):
        game, start = deal_game(size.grid, size.mines, random, lives=lives)
        steps = list(generate_steps(game, play(game, start, random, carelessness)))
        positions = [position_of(steps[move.index][0]) for move in review(steps).moves]
        reviewing += milliseconds(partial(review, steps))
        solving += sum(milliseconds(partial(solve, position)) for position in positions)
        moves += len(positions)
    ratio = reviewing / solving
    print(
        f"{label:24}{moves / games:6.0f} moves{reviewing / games:7.1f} ms a review{ratio:6.2f} solves a move"
    )


def time_large_review():
    """The player opens what single numbers show, and is otherwise lucky, so some moves are guesses."""
    size = Size.parse("100x100x2500")
    game, start = deal_game(size.grid, size.mines, Random(1))
    grid, steps, squares = size.grid, [], [start]
    while squares:
        for square in squares:
            if grid.bit(square) & game.openable:
                move = Move(MoveKind.OPEN, square, 500 * len(steps))
                steps.append((game, move, game := apply_move(game, move)))
        hidden = game.layout.safe_bits & game.openable
        found = grid.spread(game.opened & ~grid.spread(hidden))
        easy = grid.spread(game.opened & ~grid.spread(game.layout.mine_bits & ~found)) & hidden
        squares = grid.squares(easy) or grid.squares(grid.spread(game.opened) & hidden or hidden)[:1]
    print(f"{size!s:24}{len(steps):6} moves{milliseconds(partial(review, steps)):7.0f} ms a review")


def time_hints(board, games):
    size, random = Size.parse(board), Random(1)
    positions = [
        position for _ in range(games) for position in generate_stalls(size.grid, size.mines, random)
    ]
    times = [milliseconds(partial(find_hint, position)) for position in positions]
    lengths = [len(find_hint(position).steps) for position in positions]
    print(
        f"Hard hints, {board:14}{len(times):5} positions   mean {fmean(times):.0f} ms"
        f"   worst {max(times):.0f} ms   mean {fmean(lengths):.1f} steps   most {max(lengths)}"
    )


if __name__ == "__main__":
    compare_reviews("Expert, careful", 20, carelessness=0, lives=1)
    compare_reviews("Expert, 1 slip in 50", 20, carelessness=0.02, lives=1)
    compare_reviews("The same, endless lives", 10, carelessness=0.02, lives=None)
    time_large_review()
    time_hints("expert", 300)
    time_hints("100x100x2000", 10)
