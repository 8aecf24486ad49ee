"""The right answers where nothing is safe."""

from itertools import combinations
from math import dist

from minewise.core.grid import Square
from minewise.core.layout import Layout
from minewise.core.position import Position
from minewise.solver.budget import Budget
from minewise.solver.counting.frontier import pack
from minewise.solver.errors import WorkLimitError
from minewise.solver.guessing.endgame import Endgame, is_endgame, list_layouts
from minewise.solver.single_numbers import read_frontier
from minewise.solver.solution import Solution, layouts_of, solve
from minewise.solver.tosses import find_toss


def find_fifty_fifties(position: Position, solution: Solution) -> frozenset[Square]:
    """The squares of each pair of neighbours that share a mine, and that no number can ever tell apart."""
    tosses = (find_toss(position, solution, square) for square in solution.odds)
    return frozenset().union(*(toss for toss in tosses if len(toss) == 2 and dist(*toss) == 1))


def has_other_toss(position: Position, known: frozenset[Square]) -> bool:
    """Whether a larger shape, such as a 2x2 block, makes a true 50/50 of a square besides those `known`.

    It does if every layout has a twin that differs at the square, and shows the same wherever both are safe.
    """
    grid = position.grid
    _, settled, frontier = read_frontier(position, Budget(None))
    layouts = [Layout(grid, settled | pack(mines)) for mines in list_layouts(frontier, Budget())]
    covered = grid.everything ^ grid.bits(position.numbers)
    swapped = dict.fromkeys(layouts, 0)
    for one, other in combinations(layouts, 2):
        witnesses = grid.squares(covered & one.safe_bits & other.safe_bits)
        if all(one.number(square) == other.number(square) for square in witnesses):
            swapped[one] |= one.mine_bits ^ other.mine_bits
            swapped[other] |= one.mine_bits ^ other.mine_bits
    others = grid.squares(covered & ~grid.bits(known))
    return any(all(bits & grid.bit(square) for bits in swapped.values()) for square in others)


def count_wins(position: Position) -> dict[Square, int]:
    """How many layouts perfect play wins after each guess. Empty unless that can be solved exactly."""
    grid, solution = position.grid, solve(position)
    frontier = read_frontier(position, Budget(None)).frontier.without(0, grid.bits(solution.mines))
    if solution.safe or not frontier.undecided or not is_endgame(layouts_of(solution), frontier.undecided):
        return {}
    try:
        endgame = Endgame(frontier)
        return {
            square: endgame.count_wins_after(grid.index(square))
            for square in grid.squares(frontier.undecided)
        }
    except WorkLimitError:
        return {}
