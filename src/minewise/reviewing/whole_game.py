"""Reviews a whole game: every open and chord, how it ended, and where the player stopped to think."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from heapq import nlargest
from math import prod

from minewise.coach.hints import Hint, Verdict, find_hint, word_hindsight
from minewise.core.game import GameState, Status, apply_move
from minewise.core.moves import Move
from minewise.core.visible import position_of
from minewise.reviewing.judging import Cause, Judge, JudgedMove, Judgement
from minewise.reviewing.verdicts import write_verdict, write_verdict_after
from minewise.solver.errors import WorkLimitError
from minewise.text.messages import Message, say
from minewise.text.wording import Words, to_text

GameStep = tuple[GameState, Move, GameState]
"""A move, between the states before and after it."""

MOST_PROOFS = 50
"""Later mistakes, unless fatal, are judged without a proof: a game of random clicks can have thousands."""
_MOST_HESITATIONS = 3
_SHORTEST_HESITATION_MS = 2000


@dataclass(frozen=True)
class Hesitation:
    index: int
    """The move that ended it."""
    clock_ms: int
    """When it began."""
    duration_ms: int
    words: Words
    text: str
    hint: Hint | None
    """What was waiting to be found. None if the position was too tangled."""


@dataclass(frozen=True)
class Review:
    words: Words
    verdict: str
    """The words, for the board as it was dealt."""
    cause: Cause | None
    """Why the fatal move hit a mine. None if there was no such move, or it is not judged."""
    accuracy: float | None
    """The share of the judged moves that were no mistake. None if there are none."""
    survival: float
    """The chance of coming through every guess that was made."""
    hesitations: tuple[Hesitation, ...]
    """The longest first."""
    moves: tuple[JudgedMove, ...]


def generate_steps(game: GameState, moves: Iterable[Move]) -> Iterator[GameStep]:
    """Play the moves from a state that has its layout."""
    for move in moves:
        before, game = game, apply_move(game, move)
        yield before, move, game


def review(steps: Iterable[GameStep]) -> Review:
    reviewer = Reviewer()
    return reviewer.sum_up([judged for step in steps if (judged := reviewer.judge(*step))])


def lead_with(found: Review, result: Message) -> Review:
    """The review of a game whose result the board does not decide, such as a place in a race."""
    words = write_verdict_after(result, found.moves, found.survival)
    return replace(found, words=words, verdict=to_text(words))


class Reviewer:
    """Is shown each of a game's moves in turn. What it keeps does not grow with the game."""

    def __init__(self) -> None:
        self._judge = Judge()
        self._waits: list[tuple[int, int, GameState, Move]] = []
        self._fatal_index: int | None = None
        self._status = Status.PLAYING
        self._index = self._proofs = self._last_active_ms = 0

    def judge(self, before: GameState, move: Move, after: GameState) -> JudgedMove | None:
        index = self._index
        self._index += 1
        self._status = after.status
        is_fatal = after.status is Status.LOST and after.lives_left == 0
        with_proof = is_fatal or self._proofs < MOST_PROOFS
        judged = self._judge.judge(index, before, move, after, with_proof=with_proof)
        if judged:
            self._proofs += judged.hint is not None
            if is_fatal and judged.hit_mine:
                self._fatal_index = index
        if judged or _is_active(before, move, after):
            wait = move.clock_ms - self._last_active_ms
            if before.opened and wait >= _SHORTEST_HESITATION_MS:
                waits = [*self._waits, (wait, index, before, move)]
                self._waits = nlargest(_MOST_HESITATIONS, waits, key=lambda entry: entry[0])
            self._last_active_ms = move.clock_ms
        return judged

    def sum_up(self, moves: Sequence[JudgedMove]) -> Review:
        """`moves` is all that `judge` has returned."""
        fatal = next((move for move in moves if move.index == self._fatal_index), None)
        scored = [move for move in moves if move.judgement is not Judgement.NOT_JUDGED]
        survival = prod((1 - move.risk for move in scored if move.risk and move.risk < 1), start=1.0)
        verdict = write_verdict(self._status, moves, fatal, survival)
        return Review(
            verdict,
            to_text(verdict),
            cause=fatal.cause if fatal else None,
            accuracy=sum(not move.is_mistake for move in scored) / len(scored) if scored else None,
            survival=survival,
            hesitations=tuple(_explain_wait(*wait) for wait in self._waits),
            moves=tuple(moves),
        )


def _is_active(before: GameState, move: Move, after: GameState) -> bool:
    """Whether the player marked or scanned something, or the game ended. A mode may take flags by itself."""
    marked = (before.flags, before.questions, before.scanned) != (after.flags, after.questions, after.scanned)
    return (marked and move.square is not None) or before.status is not after.status


def _explain_wait(duration_ms: int, index: int, before: GameState, move: Move) -> Hesitation:
    try:
        hint = find_hint(position_of(before), move.square)
    except WorkLimitError:
        hint = None
    if hint is None:
        words = say("wait.tangled")
    elif hint.steps[-1].guess is not None:
        words = say("wait.guess")
    else:
        words = word_hindsight(
            before.rules.grid, hint.square, is_mine=hint.verdict is Verdict.MINE, why=hint.why
        )
    return Hesitation(index, move.clock_ms - duration_ms, duration_ms, words, to_text(words), hint)
