"""Lays a proof out as steps. Each marks the squares that its words name, and no others."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from minewise.coach.proof.clues import Clue, Facts, Inference, Proof, ProofStep, Supposition
from minewise.coach.proof.patterns import ON_A_WALL, Pattern, Sighting, name_pair
from minewise.coach.wording.inferences import find_facts, share_of, word_claim, word_inference
from minewise.coach.wording.naming import name_clues
from minewise.core.grid import Square
from minewise.core.position import Position
from minewise.core.ring import ring_of
from minewise.solver.budget import Budget
from minewise.solver.counting.frontier import pack
from minewise.solver.single_numbers import Settled, read_frontier
from minewise.text.messages import MOST_NAMED, Message, Tone, or_briefly, or_pointing, place, say, sentences
from minewise.text.wording import Worded, Words

Squares = tuple[Square, ...]

_MOST_LOOKED_AT = 4


@dataclass(frozen=True)
class Step(Worded):
    words: Words
    numbers: Squares = ()
    """The numbers that it cites."""
    blue: Squares = ()
    """A number, and the covered squares that it shares with another. In a guess, the safer square."""
    orange: Squares = ()
    """The second number, and its shared squares if there is a third."""
    safe: Squares = ()
    """What it proves. These and `mines` are always true, even inside a supposition."""
    mines: Squares = ()
    given_safe: Squares = ()
    """What it leans on, proved by earlier steps or known from the start."""
    given_mines: Squares = ()
    supposed_safe: Squares = ()
    """What it leans on or concludes that holds only under the supposition."""
    supposed_mines: Squares = ()
    guess: Square | None = None
    """The square that it offers as the best guess."""
    pattern: Pattern | None = None
    unseen: Squares = ()
    """The squares out of view that it counts: hidden ones, and those just past a cut.

    The latter have an x of -1 or the width, or such a y, and may be in the other lists too.
    """


def write_steps(position: Position, proof: Proof) -> list[Step]:
    steps = _StepWriter(position).generate_steps(proof)
    return list(_generate_with_unseen(position, steps) if position.hidden else steps)


def write_look(position: Position, proof: Proof) -> Step | None:
    """Where to look, for a player who would rather find the rest alone."""
    clues: Collection[Clue] = proof.clues
    if len(clues) > _MOST_LOOKED_AT and proof.steps:
        # The numbers that only prove its mines would light half the board.
        inferences = proof.steps[-1].generate_inferences()
        clues = {clue for inference in inferences for clue in (inference.host, *inference.parts)}
    if not clues:
        return None
    return Step(say("look", clues=name_clues(position, clues)), _StepWriter(position).places(clues))


def _generate_with_unseen(position: Position, steps: Iterable[Step]) -> Iterator[Step]:
    """The steps, each with the squares out of view that it counts. The first to count one says what it is."""
    grid, ring = position.grid, ring_of(position)
    told: set[Square] = set()
    for step in steps:
        concluded = step.safe + step.mines + step.supposed_safe + step.supposed_mines
        used = grid.spread(grid.bits(step.numbers)) | grid.bits(
            concluded + step.given_safe + step.given_mines
        )
        unseen = tuple(square for square in grid.squares(used) if square in position.hidden)
        fresh = set(unseen) - told
        told |= fresh
        notes = [
            say(f"{key}.many" if len(squares) > MOST_NAMED else key, squares=place(grid, sorted(squares)))
            for key, squares in (("unseen.beyond", fresh & ring), ("unseen.hidden", fresh - ring))
            if squares
        ]
        words = step.words
        if notes:
            pointing = say("unseen", squares=place(grid, unseen, "unseen"))
            words = or_briefly(
                sentences(words, *notes), sentences(or_pointing(sentences(*notes), pointing), words)
            )
        yield replace(step, words=words, unseen=unseen)


def _name(step: Step, sighting: Sighting) -> Step:
    """The step, with a sentence on its pattern. The page leaves that out, to end on the conclusion."""
    pattern = sighting.pattern
    key = f"pattern.{pattern}"
    if pattern in ON_A_WALL and len(sighting.numbers) == 2:
        key = "pattern.reduced" if sighting.is_reduced else "pattern"
    elif sighting.is_reduced:
        key = "pattern.part_reduced"
    words = or_briefly(sentences(step.words, say(key, name=pattern.value)), step.words)
    return replace(step, words=words, pattern=pattern)


class _StepWriter:
    def __init__(self, position: Position) -> None:
        self.position = position
        self.grid = position.grid
        self.found: dict[int, bool] = {}

    def generate_steps(self, proof: Proof) -> Iterator[Step]:
        yield from self._generate_plain(proof.plain)
        for step in proof.steps:
            yield from self._generate_step(step, {})
            self.found |= dict.fromkeys(step.squares, step.is_mine)
        if not (proof.plain or proof.steps):
            yield self._without_steps(proof)

    def places(self, clues: Iterable[Clue]) -> Squares:
        return self._squares(clue.number for clue in clues if clue.number is not None)

    def _generate_plain(self, numbers: tuple[Clue, ...]) -> Iterator[Step]:
        mines = self._squares({square for clue in numbers for square in clue.squares})
        if len(numbers) > MOST_NAMED:
            key = "plain.many_flagged" if self.position.flags.issuperset(mines) else "plain.many"
            words = say(
                key, numbers=name_clues(self.position, numbers), mines=place(self.grid, mines, "mine")
            )
            yield Step(words, self.places(numbers), mines=mines)
            return
        for clue in numbers:
            step, own = Inference(clue, (), True, clue.squares, {}), self._squares(clue.squares)
            words = word_inference(self.position, step, flagged=self.position.flags.issuperset(own))
            yield self._light(words, step, {})

    def _without_steps(self, proof: Proof) -> Step:
        square = self._squares([proof.square])
        kind: Tone = "mine" if proof.is_mine else "safe"
        words = say(f"shown_{kind}", square=place(self.grid, square, kind))
        if proof.clues:
            claim = word_claim(self.position, [proof.square], proof.is_mine)
            words = say("unargued", clues=name_clues(self.position, proof.clues), claim=claim)
        safe, mines = self._split({proof.square: proof.is_mine})
        return Step(words, self.places(proof.clues), safe=safe, mines=mines)

    def _generate_step(self, step: ProofStep, supposed: dict[int, bool]) -> Iterator[Step]:
        """Yield what is shown for one step. Inside a supposition, add what it concludes to `supposed`."""
        if isinstance(step, Supposition):
            yield from self._generate_supposition(step, supposed)
        else:
            yield self._inference(step, supposed)
        if supposed:
            supposed |= dict.fromkeys(step.squares.difference(supposed), step.is_mine)

    def _generate_supposition(self, step: Supposition, outer: Facts) -> Iterator[Step]:
        def state(key: str, is_mine: bool, *, is_supposed: bool) -> Step:
            words = say(key, claim=word_claim(self.position, [step.square], is_mine, is_supposed=is_supposed))
            safe, mines = self._split({step.square: is_mine})
            if is_supposed:
                return Step(words, supposed_safe=safe, supposed_mines=mines)
            return Step(words, safe=safe, mines=mines)

        yield state("suppose.also" if outer else "suppose", not step.is_mine, is_supposed=True)
        supposed = {**outer, step.square: not step.is_mine}
        for inner in step.steps:
            yield from self._generate_step(inner, supposed)
        if outer:
            yield state("suppose.refuted_inside", step.is_mine, is_supposed=True)
            return
        ending = state("suppose.refuted", step.is_mine, is_supposed=False)
        if any(inference.host.number is None for inference in step.generate_inferences()):
            yield replace(ending, pattern=Pattern.COUNTER)
        else:
            yield _name(ending, Sighting(Pattern.CHAIN, ()))

    def _inference(self, step: Inference, supposed: Facts) -> Step:
        words = word_inference(self.position, step, is_supposed=bool(supposed))
        if supposed:
            words = say(f"suppose.{'now' if step.parts else 'but' if step.is_broken else 'then'}", rest=words)
        elif step.host.number is None:
            return replace(self._light(say("counter.settles", rest=words), step, {}), pattern=Pattern.COUNTER)
        elif step.parts and (sighting := self._recognise(step)):
            return _name(self._light(words, step, {}), sighting)
        return self._light(words, step, supposed)

    def _light(self, words: Message, step: Inference, supposed: Facts) -> Step:
        groups = [self.places([part]) + self._squares(share_of(step, part)) for part in step.parts]
        if step.host.number is None:
            groups = [tuple(square for group in groups for square in group)]
        elif len(groups) == 1:
            groups.append(self.places([step.host]))
        blue, orange, *_ = [*groups, (), ()]
        facts = find_facts(self.position, step)
        found = {} if step.is_broken else dict.fromkeys(step.squares, step.is_mine)
        doubtful = {square: fact for square, fact in facts.items() if square in supposed}
        return Step(
            words,
            self.places([step.host, *step.parts]),
            blue,
            orange,
            *self._split({} if supposed else found),
            *self._split({square: fact for square, fact in facts.items() if square not in doubtful}),
            *self._split(doubtful | found if supposed else {}),
        )

    def _recognise(self, step: Inference) -> Sighting | None:
        """The step's pattern, if any, with the mines already shown taken off its numbers, as players do."""
        numbers = [clue.number for clue in (step.host, *step.parts) if clue.number is not None]
        if len(numbers) > 2:
            return Sighting(Pattern.CHAIN, tuple(numbers))
        mines = pack(square for square, is_mine in self.found.items() if is_mine)
        frontier = self._settled.frontier.without(pack(self.found) ^ mines, mines)
        return name_pair(frontier, self._settled.mines | mines, *numbers)

    @cached_property
    def _settled(self) -> Settled:
        return read_frontier(self.position, Budget(None))

    def _split(self, facts: Facts) -> tuple[Squares, Squares]:
        """The safe squares and the mines."""
        mines = {square for square, is_mine in facts.items() if is_mine}
        return self._squares(facts.keys() - mines), self._squares(mines)

    def _squares(self, indexes: Iterable[int]) -> Squares:
        return tuple(map(self.grid.square, sorted(indexes)))
