"""Finds the simplest proof that reaches one of some squares."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from minewise.coach.proof.certainty import drop_needless, find_certain_squares
from minewise.coach.proof.clues import Clue, Difficulty, Proof, ProofStep, Supposition
from minewise.coach.proof.rules import RuleEngine
from minewise.core.grid import Grid
from minewise.solver.budget import Budget

_DIRECT = (Difficulty.SINGLE, Difficulty.PAIR, Difficulty.COUNTER, Difficulty.TRIPLE)
_SUPPOSITIONS_COMPARED = 8
_DEEPEST_NESTING = 2
_SQUARES_WORTH_A_NUMBER = 3
"""How much nearer to the player a proof must be to cite one number more."""


@dataclass(frozen=True)
class Target:
    """What a proof is to show: that any one of the squares is a mine, or that it is safe."""

    squares: Collection[int]
    is_mine: bool
    distance: Callable[[int], int]


class ProofBuilder:
    def __init__(self, grid: Grid, numbers: list[Clue], counter: Clue | None, budget: Budget) -> None:
        self.grid = grid
        self.budget = budget
        self.plain: dict[int, list[Clue]] = {}
        for clue in numbers:
            if clue.need == len(clue.squares):
                for square in clue.squares:
                    self.plain.setdefault(square, []).append(clue)
        self.rules = RuleEngine(numbers, counter, dict.fromkeys(self.plain, True), budget)

    def build(self, target: Target, hardest: Difficulty = Difficulty.COUNTER_AND_NUMBERS) -> Proof | None:
        """The simplest proof of the target, if any. Raises `WorkLimitError` if the budget runs out."""
        proofs = [
            Proof(square, True, frozenset([clue]), (clue,))
            for square, clues in self.plain.items()
            if target.is_mine and square in target.squares
            for clue in clues
        ]
        while not proofs:
            steps = self._find_steps(target, hardest)
            if not steps:
                return None
            for step in steps:
                reached = [square for square in step.squares if square in target.squares]
                if reached and step.is_mine == target.is_mine:
                    proofs.append(
                        self._trace_proof(step, min(reached, key=lambda s: (target.distance(s), s)))
                    )
            if not proofs:
                for step in sorted(steps, key=lambda step: _length([step]) + len(step.given)):
                    self.rules.settle(step)
        return min(proofs, key=lambda proof: _effort(proof, target))

    def shorten(self, proof: Proof, target: Target) -> Proof:
        """Prove again from fewer numbers, if fewer prove the square."""
        if proof.uses_counter or len(proof.clues) < 3:
            return proof
        square = proof.square
        numbers = sorted(proof.clues, key=lambda clue: clue.number or 0)
        needed = drop_needless(self.grid, numbers, square, self.budget)
        if len(needed) == len(numbers):
            return proof
        again = ProofBuilder(self.grid, needed, None, self.budget)
        return again.build(Target({square}, target.is_mine, target.distance)) or proof

    def _find_steps(self, target: Target, hardest: Difficulty) -> Sequence[ProofStep]:
        """The next steps. The counter joins the numbers only when they can do no more without it."""
        rules = self.rules
        direct = rules.infer(*(difficulty for difficulty in _DIRECT if difficulty <= hardest))
        if direct or hardest < Difficulty.SUPPOSITION:
            return direct
        found = self._find_suppositions(target, counting=False)
        if found or rules.counter is None:
            return found
        return rules.infer(Difficulty.COUNTER_AND_NUMBERS) or self._find_suppositions(target, counting=True)

    def _find_suppositions(self, target: Target, *, counting: bool) -> list[Supposition]:
        rules = self.rules
        counter = rules.counter if counting else None
        certain = find_certain_squares(self.grid, rules.needs, counter, rules.facts, self.budget)
        ranked = sorted(certain, key=lambda square: (square not in target.squares, target.distance(square)))
        squares = _one_of_each_kind(rules, ranked)
        for depth in range(_DEEPEST_NESTING + 1):
            attempts = (_refute(rules, square, certain[square], counting, depth) for square in squares)
            if found := list(islice(filter(None, attempts), 1 if depth else _SUPPOSITIONS_COMPARED)):
                return found
        return []

    def _trace_proof(self, last: ProofStep, square: int) -> Proof:
        steps, mines = self.rules.trace(last)
        plain = self._cover(mines)
        inferences = [inference for step in steps for inference in step.generate_inferences()]
        clues = [clue for inference in inferences for clue in (inference.host, *inference.parts)]
        return Proof(square, last.is_mine, frozenset([*plain, *clues]), plain, steps)

    def _cover(self, mines: Iterable[int]) -> tuple[Clue, ...]:
        """Few plain numbers that between them touch all these mines."""
        wanted = set(mines)
        missing = set(wanted)
        chosen = []
        for mine in sorted(wanted, key=lambda square: (len(self.plain[square]), square)):
            if mine in missing:
                clue = max(self.plain[mine], key=lambda clue: (len(clue.squares & missing), -clue.need))
                chosen.append(clue)
                missing -= clue.squares
        touches = Counter(square for clue in chosen for square in clue.squares)
        kept = []
        for clue in chosen:
            if any(touches[square] == 1 for square in clue.squares & wanted):
                kept.append(clue)
            else:
                touches.subtract(clue.squares)
        return tuple(kept)


def _refute(outer: RuleEngine, square: int, is_mine: bool, counting: bool, depth: int) -> Supposition | None:
    """Prove the square by supposing the opposite, with at most `depth` suppositions inside one another."""
    rules = outer.suppose(square, not is_mine, counting=counting)
    while True:
        steps: Sequence[ProofStep] = rules.infer(*_DIRECT, Difficulty.COUNTER_AND_NUMBERS)
        if not steps and depth:
            steps = _find_inner_supposition(rules, counting, depth - 1)
        if not steps:
            return None
        endings = [rules.trace(step) for step in steps if _is_broken(step)]
        if endings:
            chain, given = min(endings, key=lambda ending: (_length(ending[0]), len(ending[1])))
            given.pop(square, None)
            return Supposition(square, is_mine, chain, given)
        for step in steps:
            rules.settle(step)


def _find_inner_supposition(rules: RuleEngine, counting: bool, depth: int) -> list[Supposition]:
    undecided = sorted(rules.clues_at.keys() - rules.facts.keys())
    attempts = (
        _refute(rules, square, is_mine, counting, depth)
        for square in _one_of_each_kind(rules, undecided)
        for is_mine in (False, True)
    )
    found = islice(filter(None, attempts), _SUPPOSITIONS_COMPARED)
    return sorted(found, key=lambda supposition: _length([supposition]))[:1]


def _one_of_each_kind(rules: RuleEngine, squares: list[int]) -> list[int]:
    """One square for each set of numbers touched, since such squares have the same proof."""
    kinds: dict[tuple[Clue, ...], int] = {}
    for square in squares:
        kinds.setdefault(tuple(rules.clues_at.get(square, ())), square)
    return list(kinds.values())


def _is_broken(step: ProofStep) -> bool:
    return not isinstance(step, Supposition) and step.is_broken


def _length(steps: Iterable[ProofStep]) -> int:
    return sum(1 for step in steps for _ in step.generate_inferences())


def _effort(proof: Proof, target: Target) -> tuple[int, int, int]:
    size = len(proof.clues) + _length(proof.steps)
    mines = sum(clue.need for clue in proof.clues)
    return _SQUARES_WORTH_A_NUMBER * size + target.distance(proof.square), mines, proof.square
