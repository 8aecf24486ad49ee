"""Proves squares one step at a time, simplest first, and records what each step rests on."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from minewise.core.grid import Bits, Square, generate_indexes
from minewise.solver.budget import Budget
from minewise.solver.counting.frontier import Frontier, pack
from minewise.solver.counting.layout_count import count_layouts, prove_region
from minewise.solver.counting.regions import split_regions
from minewise.solver.errors import NOT_WITH_OTHERS, impossible_number
from minewise.solver.logic import Logic


@dataclass(frozen=True)
class Deduction:
    """One step of `deduce`: the squares that it proves, and what it rests on."""

    logic: Logic
    safe: frozenset[Square]
    mines: frozenset[Square]
    because: frozenset[Square]
    """The numbers that it rests on."""
    given: frozenset[Square]
    """The squares, proved by earlier deductions, that it rests on."""
    uses_counter: bool
    """Whether it rests on the mine total too."""


def settle_by_pairs(frontier: Frontier) -> tuple[Bits, Bits]:
    """The safe squares and the mines that single numbers and pairs prove, however long the chain."""
    deducer = Deducer(frontier, Budget(None), counted=False)
    while [*deducer.by_single(), *deducer.by_pair()]:
        pass
    for number, need in deducer.needs.items():
        if not 0 <= need <= len(deducer.squares[number]):
            raise impossible_number(frontier.grid.square(number), NOT_WITH_OTHERS)
    return pack(deducer.proved - deducer.proved_mines), pack(deducer.proved_mines)


class Deducer:
    """A maker of deductions, by bit index. Each `by_` method makes the next of its kind, if any."""

    def __init__(self, frontier: Frontier, budget: Budget, *, counted: bool) -> None:
        """Unless `counted`, no deduction uses the mine total."""
        self.counted = counted
        self.grid = frontier.grid
        self.budget = budget
        self.mines_left = frontier.mines_left
        self.undecided = set(generate_indexes(frontier.undecided))
        self.proved: set[int] = set()
        self.proved_mines: set[int] = set()
        self.needs = {number: need for number, (need, _) in frontier.clues.items()}
        self.squares = {number: set(squares) for number, (_, squares) in frontier.clues.items()}
        # Only a number whose squares have changed is worth another look.
        self.singles_to_try = deque(frontier.clues)
        self.pairs_to_try = deque(frontier.clues)

    def by_single(self) -> Iterator[Deduction]:
        while self.singles_to_try:
            number = self.singles_to_try.popleft()
            squares, need = self.squares[number], self.needs[number]
            if squares and need in (0, len(squares)):
                yield self._settle(Logic.SINGLE, [] if need else squares, squares if need else [], [number])

    def by_pair(self) -> Iterator[Deduction]:
        while self.pairs_to_try:
            number = self.pairs_to_try[0]
            for partner in sorted(self._around(self.squares[number]) & self.needs.keys()):
                for more, fewer in ((number, partner), (partner, number)):
                    mines = self.squares[more] - self.squares[fewer]
                    safe = self.squares[fewer] - self.squares[more]
                    if (mines or safe) and self.needs[more] - self.needs[fewer] == len(mines):
                        yield self._settle(Logic.PAIRS, safe, mines, [more, fewer])
                        return
            self.pairs_to_try.popleft()

    def by_counter(self) -> Iterator[Deduction]:
        if self.counted and self.undecided and not self.mines_left:
            yield self._settle(Logic.COUNTER, self.undecided, [], [], counting=self.proved_mines)

    def by_counting(self) -> Iterator[Deduction]:
        """What each region's own numbers prove or, failing that, what the mine total adds."""
        clues = {number: (self.needs[number], sorted(left)) for number, left in self.squares.items() if left}
        frontier = Frontier(self.grid, pack(self.undecided), self.mines_left, clues)
        regions = split_regions(frontier)
        for region in regions:
            safe, mines = prove_region(frontier, region, self.budget)
            if safe or mines:
                numbers = {number for _, touching, *_ in region for number in touching}
                yield self._settle(Logic.FULL, generate_indexes(safe), generate_indexes(mines), numbers)
        if self.counted and len(self.undecided) == frontier.undecided.bit_count():
            count = count_layouts(frontier, regions, self.budget)
            safe, mines = count.safe, count.mines
            if safe or mines:
                yield self._settle(
                    Logic.FULL, generate_indexes(safe), generate_indexes(mines), clues, counting=self.proved
                )

    def _settle(
        self,
        logic: Logic,
        safe: Iterable[int],
        mines: Iterable[int],
        numbers: Iterable[int],
        counting: set[int] | None = None,
    ) -> Deduction:
        """Record a deduction and act on it. `counting` is the proved squares that the counter needs."""
        safe, mines = set(safe), set(mines)
        given = self._around(numbers) & self.proved if counting is None else counting
        named = (frozenset(map(self.grid.square, indexes)) for indexes in (safe, mines, numbers, given))
        safe_squares, mine_squares, because, given_squares = named
        for square in sorted(safe | mines):
            for number in sorted(self._around([square]) & self.needs.keys()):
                self.squares[number].remove(square)
                self.needs[number] -= square in mines
                self.singles_to_try.append(number)
                self.pairs_to_try.append(number)
        self.undecided -= safe | mines
        self.proved |= safe | mines
        self.proved_mines |= mines
        self.mines_left -= len(mines)
        return Deduction(logic, safe_squares, mine_squares, because, given_squares, counting is not None)

    def _around(self, indexes: Iterable[int]) -> set[int]:
        return {index + step for index in indexes for step in self.grid.steps}
