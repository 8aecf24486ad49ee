"""Tells whether a square is part of a toss: a 50/50 that no number can ever settle."""

from minewise.core.grid import Bits, Square
from minewise.core.position import Position, supposing
from minewise.solver.solution import Solution, solve


def find_toss(position: Position, solution: Solution, square: Square) -> frozenset[Square]:
    """The squares of the toss that holds this one, or none. Raises `WorkLimitError` as `solve` does.

    A toss is a set of squares whose mines lie in one of two opposite ways, which give the same number on
    every other square that could be opened. It may be a pair, a chain of pairs or a block.
    """
    if not _may_be_in_toss(position, solution, square):
        return frozenset()
    if_safe = solve(supposing(position, safe=[square]))
    if_mine = solve(supposing(position, mines=[square]))
    one_way, other_way = if_safe.mines & if_mine.safe, if_safe.safe & if_mine.mines
    grid = position.grid
    one, other = grid.bits(one_way), grid.bits(other_way)
    witnesses = grid.spread(one | other) & ~(one | other | grid.bits(solution.mines))

    def count_around(witness: Square, mines: Bits) -> int:
        return (grid.spread(grid.bit(witness)) & mines).bit_count()

    is_sealed = all(count_around(each, one) == count_around(each, other) for each in grid.squares(witnesses))
    return one_way | other_way if is_sealed and len(one_way) == len(other_way) else frozenset()


def _may_be_in_toss(position: Position, solution: Solution, square: Square) -> bool:
    """A quick test. Each neighbour must be a mine, or in the toss, or touch another square of it."""
    odds = solution.odds
    return odds[square] == 0.5 and all(
        odds.get(near) in (0.5, 1)
        or any(odds.get(other) == 0.5 and other != square for other in position.neighbours(near))
        for near in position.neighbours(square)
    )


def is_forced(position: Position, solution: Solution, squares: list[Square]) -> bool:
    """Whether opening these squares was no more a guess than had to be made, now or later.

    It is if no square is safe, or if each of them is safe or in a toss.
    """
    return not solution.safe or all(
        square in solution.safe or find_toss(position, solution, square) for square in squares
    )
