"""How risky a guess is, and whether it was a sound one. No other module judges that."""

from collections.abc import Collection
from dataclasses import replace
from math import nextafter

from minewise.core.grid import Square
from minewise.core.position import Position
from minewise.solver.errors import ImpossiblePositionError
from minewise.solver.solution import Solution, solve

_SOUND_SHARE_OF_SAFETY = 0.9
"""A guess nearly as safe as the best one may well teach more, so it is not held against the player."""


def measure_risk(position: Position, solution: Solution, squares: Collection[Square]) -> float:
    """The chance that any of the squares is a mine. It is 0 or 1 only when that is certain."""
    doubtful = [square for square in squares if square not in solution.safe]
    highest = max((solution.odds[square] for square in doubtful), default=0.0)
    if len(doubtful) < 2 or highest == 1:
        return highest
    try:
        spared = solve(replace(position, known_safe=position.known_safe.union(doubtful))).layouts
    except ImpossiblePositionError:
        return 1.0
    return min(max(highest, (solution.layouts - spared) / solution.layouts), nextafter(1, 0))


def is_sound(risk: float, best_risk: float) -> bool:
    """Whether a guess, made when nothing was safe, was good enough."""
    return 1 - risk >= _SOUND_SHARE_OF_SAFETY * (1 - best_risk)


def is_coin_toss(position: Position, solution: Solution, square: Square) -> bool:
    """Whether the square shares one mine with a neighbour that no number can ever tell it from.

    Such a guess has to be made some time, so it is sound however safe the others are.
    """
    grid = position.grid
    x, y = square
    for other in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
        if solution.odds[square] == solution.odds.get(other) == 0.5:
            witnesses = grid.squares(grid.spread(grid.bit(square)) ^ grid.spread(grid.bit(other)))
            if (
                solution.mines.issuperset(witnesses)
                and measure_risk(position, solution, [square, other]) == 1
            ):
                return True
    return False
