"""Reviews a whole game: every open and chord, how it ended, and where the player stopped to think."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import prod

from minewise.core.game import GameState, Status, apply_move
from minewise.core.moves import Move
from minewise.reviewing.hesitations import Hesitation, HesitationFinder
from minewise.reviewing.judging import Cause, Judge, JudgedMove, Judgement
from minewise.reviewing.verdicts import write_verdict, write_verdict_after
from minewise.text.messages import Message
from minewise.text.wording import Worded, Words

GameStep = tuple[GameState, Move, GameState]
"""A move, between the states before and after it."""

MOST_PROOFS = 50
"""How many mistakes get a proof, besides a fatal one. A game of random clicks can have thousands."""


@dataclass(frozen=True)
class Review(Worded):
    words: Words
    """The verdict."""
    cause: Cause | None
    """Why the fatal move hit a mine. None if there was no such move, or it is not judged."""
    accuracy: float | None
    """The share of the judged moves that were no mistake. None if there are none."""
    survival: float
    """The chance of coming through every guess that was made."""
    hesitations: tuple[Hesitation, ...]
    """The longest hesitations, longest first."""
    moves: tuple[JudgedMove, ...]

    plain_keys = ("verdict",)
    verdict = Worded.text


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
    return replace(found, words=write_verdict_after(result, found.moves, found.survival))


class Reviewer:
    """Reviews a game whose moves it is shown in turn. What it keeps does not grow with the game."""

    def __init__(self, *, is_timed: bool = True) -> None:
        """A game with no clock has no hesitations."""
        self.hesitations = HesitationFinder()
        self._is_timed = is_timed
        self._judge = Judge()
        self._fatal_index: int | None = None
        self._status = Status.PLAYING
        self._index = self._proofs = 0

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
        if self._is_timed:
            self.hesitations.see(index, before, move, after)
        return judged

    def sum_up(self, moves: Sequence[JudgedMove]) -> Review:
        """The review, given all that `judge` has returned."""
        while self.hesitations.explain_next():
            pass
        fatal = next((move for move in moves if move.index == self._fatal_index), None)
        scored = [move for move in moves if move.judgement is not Judgement.NOT_JUDGED]
        survival = prod((1 - move.risk for move in scored if move.risk and move.risk < 1), start=1.0)
        return Review(
            write_verdict(self._status, moves, fatal, survival),
            cause=fatal.cause if fatal else None,
            accuracy=sum(not move.is_mistake for move in scored) / len(scored) if scored else None,
            survival=survival,
            hesitations=tuple(self.hesitations.explained),
            moves=tuple(moves),
        )
