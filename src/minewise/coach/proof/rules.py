"""The rules that a person can follow, applied to a growing store of facts."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from minewise.coach.proof.clues import Clue, Difficulty, Facts, Inference, ProofStep, build_inference
from minewise.coach.proof.disjoint import choose_disjoint
from minewise.solver.budget import Budget

_STEPS_A_LOOK = 10
"""How many of the solver's steps take as long as looking at a clue."""
_LOCAL = (Difficulty.SINGLE, Difficulty.PAIR, Difficulty.TRIPLE)


class RuleEngine:
    def __init__(self, numbers: Iterable[Clue], counter: Clue | None, facts: Facts, budget: Budget) -> None:
        self.counter = counter
        self.budget = budget
        self.facts = dict(facts)
        self.needs: dict[Clue, int] = {}
        self.undecided: dict[Clue, frozenset[int]] = {}
        self.clues_at: dict[int, list[Clue]] = {}
        for clue in numbers:
            if undecided := clue.squares.difference(self.facts):
                self.needs[clue] = clue.need_after(facts)
                self.undecided[clue] = undecided
                for square in undecided:
                    self.clues_at.setdefault(square, []).append(clue)
        budget.spend(_STEPS_A_LOOK * len(self.needs))
        self._proved_by: dict[int, tuple[int, ProofStep]] = {}
        # Only a number whose squares have changed is worth another look. Dicts keep the order repeatable.
        self._changed = {difficulty: dict.fromkeys(self.needs) for difficulty in _LOCAL}

    def suppose(self, square: int, is_mine: bool, *, counting: bool) -> "RuleEngine":
        """A copy that takes the square as given. Call it once the rules have nothing more to say."""
        numbers = self.needs if counting else self.linked_to(square)
        copy = RuleEngine(numbers, self.counter if counting else None, self.facts, self.budget)
        copy._changed = {difficulty: {} for difficulty in _LOCAL}
        copy._record(square, is_mine)
        return copy

    def linked_to(self, square: int) -> list[Clue]:
        """The numbers that a chain of undecided squares joins to this one."""
        linked = list(self.clues_at.get(square, ()))
        seen = set(linked)
        for clue in linked:
            fresh = [other for other in self._partners(clue) if other not in seen]
            seen.update(fresh)
            linked += fresh
        return linked

    def settle(self, step: ProofStep) -> None:
        order = len(self._proved_by)
        for square in sorted(step.squares.difference(self.facts)):
            self._proved_by[square] = (order, step)
            self._record(square, step.is_mine)

    def trace(self, last: ProofStep) -> tuple[tuple[ProofStep, ...], dict[int, bool]]:
        """The steps that lead to this one, in order and with it, and the starting facts that they use."""
        orders: dict[ProofStep, int] = {last: len(self._proved_by)}
        starting: dict[int, bool] = {}
        waiting = [last]
        while waiting:
            for square, fact in waiting.pop().given.items():
                if square not in self._proved_by:
                    starting[square] = fact
                    continue
                order, step = self._proved_by[square]
                if step not in orders:
                    orders[step] = order
                    waiting.append(step)
        return tuple(sorted(orders, key=orders.__getitem__)), starting

    def infer(self, *difficulties: Difficulty) -> list[Inference]:
        """Every new inference of the first of these kinds that gives any."""
        for difficulty in difficulties:
            if found := list(self._generate(difficulty)):
                return found
        return []

    def _record(self, square: int, is_mine: bool) -> None:
        self.facts[square] = is_mine
        for clue in self.clues_at.get(square, ()):
            self.needs[clue] -= is_mine
            self.undecided[clue] -= {square}
            for changed in self._changed.values():
                changed[clue] = None

    def _partners(self, clue: Clue) -> list[Clue]:
        sharing = {other: None for square in self.undecided[clue] for other in self.clues_at[square]}
        return [other for other in sharing if other is not clue]

    def _generate(self, difficulty: Difficulty) -> Iterator[Inference]:
        if difficulty not in _LOCAL:
            yield from self._by_counter(with_numbers=difficulty is Difficulty.COUNTER_AND_NUMBERS)
            return
        size = _LOCAL.index(difficulty)
        hosts, self._changed[difficulty] = self._changed[difficulty], {}
        if size:
            hosts |= {other: None for clue in hosts for other in self._partners(clue)}
        self.budget.spend(_STEPS_A_LOOK * len(hosts) * (1 + 2 * size))
        for host in hosts:
            yield from self._by_numbers(host, size)

    def _by_numbers(self, host: Clue, size: int) -> Iterator[Inference]:
        """Try the host against each `size` other numbers whose shares of its squares do not overlap."""
        squares, need = self.undecided[host], self.needs[host]
        for parts in combinations(self._partners(host) if size else (), size):
            rest = squares
            least = most = 0
            for part in parts:
                share = self.undecided[part] & squares
                if not share <= rest:
                    break
                rest -= share
                most += self.needs[part]
                least += self.needs[part] - len(self.undecided[part]) + len(share)
            else:
                yield from self._conclude(host, parts, need - least, most + len(rest) - need, bool(rest))

    def _by_counter(self, *, with_numbers: bool) -> Iterator[Inference]:
        if self.counter is None:
            return
        self.budget.spend(len(self.counter.squares))
        need = self.counter.need_after(self.facts)
        room = len(self.counter.squares.difference(self.facts))
        choices: list[tuple[Clue, ...]] = [()]
        if with_numbers:
            safe = {clue: len(self.undecided[clue]) - need for clue, need in self.needs.items()}
            choices = [
                choose_disjoint(self.undecided, weights, self.budget) for weights in (self.needs, safe)
            ]
        for parts in dict.fromkeys(choices):
            spare = need - sum(self.needs[part] for part in parts)
            rest = room - sum(len(self.undecided[part]) for part in parts)
            yield from self._conclude(self.counter, parts, spare, rest - spare, rest > 0)

    def _conclude(
        self, host: Clue, parts: tuple[Clue, ...], spare_mines: int, spare_room: int, has_rest: bool
    ) -> Iterator[Inference]:
        """Infer that the host's other squares are safe, with no mine to spare, or mines, with no room."""
        for is_mine, spare in ((False, spare_mines), (True, spare_room)):
            if spare < 0 or (spare == 0 and has_rest):
                yield build_inference(host, parts, is_mine, self.facts)
