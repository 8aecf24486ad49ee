"""Chooses what to point out in a position, and says why."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial

from minewise.coach.guesses import explain_best_guess
from minewise.coach.proof.clues import Difficulty, Proof
from minewise.coach.proof.patterns import Pattern
from minewise.coach.proof.prover import Prover
from minewise.coach.wording.inferences import word_claim
from minewise.coach.wording.steps import Squares, Step, write_look, write_steps
from minewise.coach.wording.summaries import summarise_proof
from minewise.core.grid import Grid, Square
from minewise.core.position import Position
from minewise.core.ring import ring_of, surround
from minewise.solver.certainties import Certainties, find_certainties
from minewise.solver.errors import WorkLimitError
from minewise.solver.estimate import estimate_guess
from minewise.solver.solution import Solution, solve
from minewise.text.messages import Message, Tone, or_briefly, place, say, sentences
from minewise.text.wording import Worded, Words, to_clause, to_text


class Verdict(StrEnum):
    SAFE = "safe"
    MINE = "mine"
    GUESS = "guess"


@dataclass(frozen=True)
class Hint(Worded):
    square: Square
    verdict: Verdict
    because: Squares
    """Every number cited. With the counter, if it is used, they prove the verdict whatever the flags say."""
    uses_counter: bool
    pattern: Pattern | None
    risk: float
    """The square's chance of a mine."""
    wrong_flag: bool
    """Whether the square is safe and has a flag on it."""
    words: Words
    """The verdict as a sentence that names the square."""
    steps: tuple[Step, ...]
    look: Step | None = None
    """The numbers to look at, without the answer."""
    why: Words | None = None
    """The proof in brief, as a past-tense clause to follow "because" in a review. None for a guess."""
    density: float | None = None
    """The share of squares taken to be mines, if the hint offers a guess whose risk is only an estimate."""

    plain_keys = ("headline", "text", "reason")
    headline = Worded.text

    @property
    def reason(self) -> str:
        return to_clause(self.why) if self.why else ""

    @property
    def text(self) -> str:
        """The headline and every step."""
        # A guess's own step names its square.
        lead = None if self.verdict is Verdict.GUESS else self.words
        return to_text(sentences(lead, *(step.words for step in self.steps)))


def find_hint(
    position: Position,
    near: Square | None = None,
    *,
    estimates: bool = True,
    safe_first: bool = False,
    fair: bool = False,
) -> Hint | None:
    """The simplest next move and its reason, or None when every covered square is a marked mine.

    With a cut, a guess is an estimate, and is offered only if `estimates` are wanted. A whole board with no
    mine count gets no guess. None then means that the numbers prove nothing new. The square is in view.
    With `safe_first`, a safe square is given if there is one, even where a mine is simpler to prove.
    With `fair`, a guess is offered as the Fair rules make it: safe.

    Raises `ImpossiblePositionError` if no layout fits, and `WorkLimitError` if the position is too tangled
    to solve and simpler logic proves nothing new either.
    """
    position = surround(position)
    prover = Prover(position, near)
    choose = partial(_choose, prover, safe_first=safe_first)
    if prover.counted:
        with suppress(WorkLimitError):
            solution = solve(position)
            return choose(solution, _offer_guess(position, solution, fair))
    found = find_certainties(position)
    if found.is_complete and not prover.counted:
        wants_estimate = estimates and ring_of(position)
        return choose(found, _offer_estimate(position, found) if wants_estimate else None)
    covered = position.grid.squares(prover.reader.unknown & ~position.grid.bits(position.hidden))
    if not found.safe and (proof := prover.try_to_prove(covered, is_mine=False, hardest=Difficulty.TRIPLE)):
        return write_hint(position, proof)
    if hint := choose(found):
        return hint
    raise WorkLimitError(
        "This position is too tangled to solve exactly, and simpler logic proves nothing new."
    )


def _choose(
    prover: Prover, found: Solution | Certainties, guess: Hint | None = None, *, safe_first: bool
) -> Hint | None:
    """The hint to give, from what is certain and the guess to offer if nothing is safe."""
    position, safe, mines = prover.position, found.safe, found.mines
    if wrong_flags := position.flags & safe:
        return write_hint(position, prover.prove(wrong_flags, is_mine=False))
    unmarked = mines - position.flags - position.known_mines
    if safe:
        proof = prover.prove(safe, is_mine=False)
        # A mine opens nothing, so it is offered in place of a harder safe square only to those who flag.
        keeps_flags = len(position.flags & mines) >= len(unmarked) > 0
        if keeps_flags and not safe_first and proof.difficulty > Difficulty.SINGLE:
            simpler = Difficulty(min(proof.difficulty - 1, Difficulty.TRIPLE))
            proof = prover.try_to_prove(unmarked, is_mine=True, hardest=simpler) or proof
        return write_hint(position, proof)
    if not unmarked:
        return guess
    hint = write_hint(position, prover.prove(unmarked, is_mine=True))
    if guess is None:
        return hint
    # Someone who plays without flags would otherwise be told of this mine for ever.
    return replace(hint, steps=hint.steps + guess.steps, density=guess.density)


def write_hint(position: Position, proof: Proof) -> Hint:
    square = position.grid.square(proof.square)
    steps = write_steps(position, proof)
    wrong_flag = not proof.is_mine and square in position.flags
    words = say("headline", claim=word_claim(position, [proof.square], proof.is_mine))
    if wrong_flag:
        words = say("headline.wrong_flag", square=place(position.grid, [square], "wrong_flag"))
    numbers = sorted(clue.number for clue in proof.clues if clue.number is not None)
    return Hint(
        square,
        Verdict.MINE if proof.is_mine else Verdict.SAFE,
        because=tuple(map(position.grid.square, numbers)),
        uses_counter=proof.uses_counter,
        pattern=next((step.pattern for step in reversed(steps) if step.pattern), None),
        risk=float(proof.is_mine),
        wrong_flag=wrong_flag,
        words=words,
        steps=tuple(steps),
        look=write_look(position, proof),
        why=summarise_proof(position, proof),
    )


def prove_one(position: Position, near: Square, squares: Collection[Square], *, is_mine: bool) -> Hint:
    """The hint for whichever of these certain squares has the simplest proof."""
    return write_hint(position, Prover(position, near).prove(squares, is_mine=is_mine))


def word_hindsight(grid: Grid, square: Square, *, is_mine: bool, why: Message | None = None) -> Message:
    """A review's sentence on what the square was, and why if that is known."""
    kind: Tone = "mine" if is_mine else "safe"
    named = place(grid, [square], kind)
    return say(f"was.{kind}_because", square=named, why=why) if why else say(f"was.{kind}", square=named)


def _offer_guess(position: Position, solution: Solution, fair: bool) -> Hint | None:
    if solution.safe or (square := solution.best) is None:
        return None
    risk = solution.odds[square]
    named = place(position.grid, [square], "guess")
    if fair:
        return _write_guess(position, square, 0.0, (say("guess.forced"), say("guess.fair", square=named)))
    safest, explanation = explain_best_guess(position, solution) or (None, None)
    chance = (
        None if solution.win_chance is None else say("guess.win_chance", chance=float(solution.win_chance))
    )
    offer = say("guess", square=named, risk=risk)
    return _write_guess(position, square, risk, (say("guess.forced"), offer, explanation, chance), safest)


def _offer_estimate(position: Position, found: Certainties) -> Hint | None:
    estimate = estimate_guess(position, found)
    if estimate is None:
        return None
    square, risk, density = estimate.square, estimate.risk, estimate.density
    offer = say("guess.estimate", square=place(position.grid, [square], "guess"), risk=risk, density=density)
    return replace(
        _write_guess(position, square, risk, (say("guess.forced_in_view"), offer)), density=density
    )


def _write_guess(
    position: Position,
    square: Square,
    risk: float,
    parts: Sequence[Message | None],
    safest: Square | None = None,
) -> Hint:
    """The parts are why a guess is needed, the offer and any remarks on it. The page ends on the offer."""
    named = place(position.grid, [square], "guess")
    need, offer, *remarks = parts
    if square in position.flags:
        remarks.insert(0, say("guess.flagged", square=named))
    if position.hidden:
        remarks.append(say("guess.unseen"))
    words = or_briefly(sentences(need, offer, *remarks), sentences(need, *remarks, offer))
    return Hint(
        square,
        Verdict.GUESS,
        because=(),
        uses_counter=False,
        pattern=None,
        risk=risk,
        wrong_flag=False,
        words=say("guess.headline", square=named),
        steps=(Step(words, blue=(safest,) if safest else (), guess=square),),
    )
