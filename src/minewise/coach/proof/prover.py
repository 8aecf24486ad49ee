"""Proves a square of a position. It decides how much of the board to read, and when to give up."""

from collections.abc import Collection
from contextlib import suppress
from heapq import nsmallest

from minewise.coach.proof.building import ProofBuilder, Target
from minewise.coach.proof.certainty import find_certain_squares
from minewise.coach.proof.clues import ClueReader, Difficulty, Proof
from minewise.coach.proof.rules import RuleEngine
from minewise.core.grid import Square
from minewise.core.position import Position
from minewise.solver.budget import Budget
from minewise.solver.counting.frontier import pack
from minewise.solver.errors import WorkLimitError

_NEAREST_TRIED_FIRST = 6
_REACH_OF_SINGLES = 3
"""How far two single steps reach: a safe square, its number, that number's mine, and the mine's number."""


class Prover:
    def __init__(self, position: Position, near: Square | None) -> None:
        """A position with a cut must be surrounded first."""
        self.position = position
        self.counted = position.mine_count is not None
        self.grid = position.grid
        self.near = near
        self.reader = ClueReader(position)

    def prove(self, squares: Collection[Square], *, is_mine: bool) -> Proof:
        """The simplest proof for any of the squares, all of which the solver has found certain."""
        target = self._target(squares, is_mine)
        known = self.position.known_mines if is_mine else self.position.known_safe
        if shown := [self.grid.index(square) for square in known if square in squares]:
            nearest = min(shown, key=lambda square: (self._distance(square), square))
            return Proof(nearest, is_mine, frozenset())
        with suppress(WorkLimitError):
            if proof := self._try_nearby(target) or self._build(target, Difficulty.COUNTER_AND_NUMBERS):
                return proof
        return self._by_counting(target)

    def try_to_prove(
        self, squares: Collection[Square], *, is_mine: bool, hardest: Difficulty
    ) -> Proof | None:
        """A proof no harder than `hardest` for any of the squares, which need not be certain."""
        with suppress(WorkLimitError):
            return self._build(self._target(squares, is_mine), hardest)
        return None

    def _target(self, squares: Collection[Square], is_mine: bool) -> Target:
        return Target({self.grid.index(square) for square in squares}, is_mine, self._distance)

    def _distance(self, index: int) -> int:
        if self.near is None:
            return 0
        x, y = self.grid.square(index)
        return max(abs(x - self.near[0]), abs(y - self.near[1]))

    def _try_nearby(self, target: Target) -> Proof | None:
        """A proof by single numbers near the player. Most hints need no more of the board than that."""
        if self.near is None:
            return None
        area = pack(nsmallest(_NEAREST_TRIED_FIRST, sorted(target.squares), key=target.distance))
        inner = self.grid.spread(area)
        for _ in range(_REACH_OF_SINGLES):
            area = self.grid.spread(area)
        nearby = Target(
            {square for square in target.squares if inner >> square & 1}, target.is_mine, target.distance
        )
        builder = ProofBuilder(self.grid, self.reader.numbers(area), None, Budget())
        proof = builder.build(nearby, Difficulty.SINGLE)
        return proof and builder.shorten(proof, target)

    def _build(self, target: Target, hardest: Difficulty) -> Proof | None:
        counter = self.reader.counter() if self.counted else None
        builder = ProofBuilder(self.grid, self.reader.numbers(self.grid.everything), counter, Budget())
        proof = builder.build(target, hardest)
        with suppress(WorkLimitError):
            return proof and builder.shorten(proof, target)
        return proof

    def _by_counting(self, target: Target) -> Proof:
        """The proof of last resort, which cites the clues whose every layout the solver has counted."""
        numbers = self.reader.numbers(self.grid.everything)
        square = min(target.squares, key=lambda square: (target.distance(square), square))
        with suppress(WorkLimitError):
            linked = RuleEngine(numbers, None, {}, Budget()).linked_to(square)
            if square in find_certain_squares(self.grid, linked, None, {}, Budget()):
                return Proof(square, target.is_mine, frozenset(linked))
        counter = [self.reader.counter()] if self.counted else []
        return Proof(square, target.is_mine, frozenset(numbers + counter))
