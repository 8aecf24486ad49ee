"""Finds layouts that fit a small position, to show how a move could fail. Raises `WorkLimitError`."""

from collections.abc import Iterator, Mapping, Sequence

from minewise.coach.proof.clues import Clue, ClueReader
from minewise.core.grid import Square, generate_indexes
from minewise.core.position import Position
from minewise.solver.budget import Budget

Placement = dict[int, bool]
"""Whether each square, by its bit index, is a mine."""

_STEPS_A_CLUE = 10


def list_examples(
    position: Position, certain: frozenset[Square], *, counted: bool
) -> list[frozenset[Square]]:
    """A few layouts, between which each square that is not `certain` is both a mine and safe."""
    reader = ClueReader(position)
    numbers = reader.numbers(position.grid.everything)
    clues = [*numbers, reader.counter()] if counted else numbers
    # The squares go number by number, so that a wrong choice soon shows.
    beside_numbers = [square for clue in numbers for square in sorted(clue.squares)]
    squares = list(dict.fromkeys([*beside_numbers, *generate_indexes(reader.unknown)]))
    found = [next(_generate(clues, squares, {}, {}, Budget()))]
    for square in squares:
        unseen = {other: not found[0][other] for other in squares if len({one[other] for one in found}) == 1}
        if square in unseen and position.grid.square(square) not in certain:
            others = [other for other in squares if other != square]
            found.append(next(_generate(clues, others, {square: unseen[square]}, unseen, Budget())))
    return [frozenset(position.grid.square(square) for square in one if one[square]) for one in found]


def _generate(
    clues: list[Clue],
    squares: Sequence[int],
    placed: Placement,
    preferred: Mapping[int, bool],
    budget: Budget,
) -> Iterator[Placement]:
    budget.spend(_STEPS_A_CLUE * len(clues))
    if not all(0 <= clue.need_after(placed) <= len(clue.squares.difference(placed)) for clue in clues):
        return
    if not squares:
        yield placed
        return
    first = preferred.get(squares[0], False)
    for is_mine in (first, not first):
        yield from _generate(clues, squares[1:], {**placed, squares[0]: is_mine}, preferred, budget)
