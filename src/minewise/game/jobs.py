"""Slow work that a move can need. It runs in a worker, outside any transaction."""

from dataclasses import dataclass
from secrets import randbits

from minewise.core.game import GameState
from minewise.core.moves import Move
from minewise.core.visible import position_of
from minewise.modes.base.deals import DealRequest, DealResult
from minewise.reviewing.judging import Cause, judge
from minewise.reviewing.loss import Loss, explain_loss

SEED_BITS = 128


@dataclass(frozen=True)
class JudgeLoss:
    """The job of telling whether a fatal move was a mistake, or bad luck."""

    before: GameState
    move: Move
    after: GameState


Job = DealRequest | JudgeLoss


@dataclass(frozen=True)
class JobResult:
    job: Job
    dealt: DealResult | None = None
    """What one round of the search for a board found."""
    cause: Cause | None = None
    loss: Loss | None = None


def run_job(job: Job) -> JobResult:
    if isinstance(job, JudgeLoss):
        if judged := judge(job.before, job.move, job.after):
            return JobResult(job, cause=judged.cause, loss=explain_loss(judged, position_of(job.before)))
        return JobResult(job)
    return JobResult(job, job.search(randbits(SEED_BITS)))
