"""Finds the easiest deduction in a position, and names its theme."""

from collections.abc import Iterator
from functools import reduce
from itertools import combinations
from operator import or_
from typing import NamedTuple

from minewise.coach.proof.clues import Difficulty, Inference, Proof
from minewise.coach.proof.patterns import name_pair
from minewise.core.grid import Bits
from minewise.core.position import Position
from minewise.solver.budget import Budget
from minewise.solver.counting.frontier import Frontier, pack
from minewise.solver.counting.layout_count import prove_region
from minewise.solver.counting.regions import split_regions
from minewise.solver.single_numbers import read_frontier
from minewise.solver.solution import solve
from minewise.training.guesses import find_fifty_fifties
from minewise.training.themes import Theme


class Idea(NamedTuple):
    theme: Theme
    decided: Bits = 0
    """The squares that it settles at once."""
    numbers: Bits = 0
    """The numbers that make it, if it is a pattern of pairs."""


def find_idea(position: Position) -> Idea | None:
    """The easiest deduction that is left, or the guess if there is none. None if nothing is left to decide.

    A flag counts as found only if single numbers confirm it. Raises as `solve` does.
    """
    grid = position.grid
    safe, mines, frontier = read_frontier(position, Budget(None))
    marked = grid.bits(position.flags | position.known_mines) & mines
    if safe or mines != marked:
        return _find_single(position, safe, marked)
    if pairs := list(generate_pair_ideas(frontier, mines)):
        theme = min(idea.theme for idea in pairs)
        return Idea(theme, _unite(idea.decided for idea in pairs if idea.theme is theme))
    if not frontier.undecided:
        return None
    if frontier.mines_left in (0, frontier.undecided.bit_count()):
        return Idea(Theme.COUNTER, frontier.undecided)
    if chained := prove_by_numbers(frontier):
        return Idea(Theme.CHAIN, chained)
    solution = solve(position)
    if certain := grid.bits(solution.safe | solution.mines) & frontier.undecided:
        return Idea(Theme.COUNTER, certain)
    return Idea(Theme.FIFTY_FIFTY if find_fifty_fifties(position, solution) else Theme.BEST_GUESS)


def name_theme(position: Position, proof: Proof) -> Theme:
    """The theme of one proof. Patterns that lean on one another make a chain."""
    if proof.uses_counter:
        return Theme.COUNTER
    if proof.difficulty is Difficulty.SINGLE and (proof.plain or proof.steps):
        return Theme.ALL_MINES if proof.is_mine else Theme.ALL_SAFE
    pairs = [
        [clue.number for clue in (step.host, *step.parts) if clue.number is not None]
        for step in proof.steps
        if isinstance(step, Inference) and step.parts
    ]
    if proof.difficulty is Difficulty.PAIR:
        _, mines, frontier = read_frontier(position, Budget(None))
        sighting = name_pair(frontier, mines, *pairs[0])
        if sighting and all(set(pair) <= set(sighting.numbers) for pair in pairs):
            return Theme.of(sighting)
    return Theme.CHAIN


def generate_pair_ideas(frontier: Frontier, mines: Bits) -> Iterator[Idea]:
    """What each two numbers decide, once single numbers have stalled with these `mines` found."""
    squares = {number: pack(around) for number, (_, around) in frontier.clues.items()}
    for first, second in combinations(squares, 2):
        if not squares[first] & squares[second] or squares[first] == squares[second]:
            continue
        lead = frontier.clues[first][0] - frontier.clues[second][0]
        own, others = squares[first] & ~squares[second], squares[second] & ~squares[first]
        if lead in (own.bit_count(), -others.bit_count()) and (
            sighting := name_pair(frontier, mines, first, second)
        ):
            yield Idea(Theme.of(sighting), own | others, pack(sighting.numbers))


def prove_by_numbers(frontier: Frontier) -> Bits:
    """All that is certain whatever the mine total. Raises `WorkLimitError`."""
    budget = Budget()
    return _unite(
        bits for region in split_regions(frontier) for bits in prove_region(frontier, region, budget)
    )


def _find_single(position: Position, safe: Bits, marked: Bits) -> Idea:
    """A number with just enough squares, or else with all its mines, taking the marked mines as found."""
    whole = read_frontier(position, Budget(None), singles=False).frontier.without(0, marked)
    full = _unite(pack(around) for need, around in whole.clues.values() if need == len(around))
    return Idea(Theme.ALL_MINES, full) if full else Idea(Theme.ALL_SAFE, safe)


def _unite(sets: Iterator[Bits]) -> Bits:
    return reduce(or_, sets, 0)
