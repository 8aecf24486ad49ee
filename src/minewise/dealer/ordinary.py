"""Layouts drawn uniformly, with no promise that they can be cleared without a guess."""

from random import Random

from minewise.core.errors import InvalidBoardError
from minewise.core.grid import Grid, Square
from minewise.core.layout import Layout


def deal_ordinary(grid: Grid, mines: int, start: Square, random: Random) -> Layout:
    """Place the mines uniformly, keeping `start` and its neighbours clear."""
    free = grid.squares(grid.everything & ~grid.spread(grid.bit(start)))
    if mines > len(free):
        raise InvalidBoardError(f"At most {len(free)} mines fit around that first open, not {mines}.")
    return Layout(grid, grid.bits(random.sample(free, mines)))
