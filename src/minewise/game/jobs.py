"""Slow work that a move can need. It runs in a worker, outside any transaction."""

from dataclasses import dataclass, replace
from random import Random
from secrets import randbits

from minewise.core.game import GameState, Status, apply_move
from minewise.core.grid import Bits
from minewise.core.moves import Move
from minewise.dealer.fair import TooTangledError, find_proved, needs_ruling, rule_on
from minewise.modes.base.deals import DealRequest, DealResult
from minewise.reviewing.judging import Cause, judge
from minewise.reviewing.loss import Loss, explain_loss

SEED_BITS = 128
_MOST_RULINGS = 10
"""In one job. Each may take a second, and other players wait for the worker."""


@dataclass(frozen=True)
class JudgeLoss:
    """The job of telling whether a fatal move was a mistake, or bad luck."""

    before: GameState
    move: Move
    after: GameState


@dataclass(frozen=True)
class RuleOnGuesses:
    """The job of finding the layout on which a Fair or Strict game's next moves are played."""

    before: GameState
    moves: tuple[Move, ...]


Job = DealRequest | JudgeLoss | RuleOnGuesses


@dataclass(frozen=True)
class Ruling:
    board: GameState
    """The state before the moves, with the mines where they lie after them."""
    moves: int
    """How many of the moves it holds for."""
    proved: Bits
    """What `find_proved` gives after them, so that the player need not wait for another job."""


@dataclass(frozen=True)
class JobResult:
    job: Job
    dealt: DealResult | None = None
    """What one round of the search for a board found."""
    ruling: Ruling | None = None
    cause: Cause | None = None
    loss: Loss | None = None


def is_search(job: Job) -> bool:
    """Whether it is a search for a board, which may go on for many rounds."""
    return not isinstance(job, JudgeLoss | RuleOnGuesses)


def run_job(job: Job) -> JobResult:
    if isinstance(job, JudgeLoss):
        return _judge_loss(JobResult(job), job)
    if isinstance(job, RuleOnGuesses):
        return _rule_on_guesses(job)
    return JobResult(job, job.search(randbits(SEED_BITS)))


def _judge_loss(result: JobResult, fatal: JudgeLoss) -> JobResult:
    if judged := judge(fatal.before, fatal.move, fatal.after):
        return replace(result, cause=judged.cause, loss=explain_loss(judged, fatal.before))
    return result


def _rule_on_guesses(job: RuleOnGuesses) -> JobResult:
    """It judges a loss too, so that the player waits for one job."""
    random, board, fatal = Random(randbits(SEED_BITS)), job.before, None
    played = rulings = 0
    for move in job.moves:
        if needs_ruling(board, move):
            if rulings == _MOST_RULINGS:
                break
            try:
                board, rulings = rule_on(board, move, random), rulings + 1
            except TooTangledError:
                if not played:
                    raise
                # The moves before it are saved first.
                break
        before, board, played = board, apply_move(board, move), played + 1
        if board.status is Status.LOST:
            fatal = JudgeLoss(before, move, board)
            break
    ruling = Ruling(
        replace(job.before, layout=board.layout, forgiven=board.forgiven), played, find_proved(board)
    )
    result = JobResult(job, ruling=ruling)
    return _judge_loss(result, fatal) if fatal else result
