"""The mistakes and long hesitations of a review that are worth training."""

from dataclasses import dataclass, replace

from minewise.coach.hints import Hint
from minewise.reviewing.hesitations import MOST_TOLD
from minewise.reviewing.whole_game import Review

LONG_HESITATION_MS = 5000
MOST_IN_A_GAME = 10
_LONGEST_COUNTED_MS = 60_000
"""The most that one hesitation counts for. A longer one was spent on something else."""


@dataclass(frozen=True)
class Lapse:
    """A mistake, or a long hesitation."""

    index: int
    """The move."""
    hint: Hint | None
    """What was there to be found. None if the review gave no proof, as for a guess."""
    lost_game: bool = False
    waited_ms: int = 0


def list_lapses(review: Review) -> list[Lapse]:
    """The fatal mistake, then the longest hesitations, then the other mistakes."""
    fatal = review.moves[-1].index if review.cause else None
    lapses = {
        move.index: Lapse(move.index, move.hint, lost_game=move.index == fatal)
        for move in review.moves
        if move.is_mistake
    }
    for wait in review.hesitations[:MOST_TOLD]:
        if wait.hint and wait.duration_ms >= LONG_HESITATION_MS:
            lapse = Lapse(wait.index, None if wait.hint.steps[-1].guess else wait.hint)
            waited_ms = min(wait.duration_ms, _LONGEST_COUNTED_MS)
            lapses[wait.index] = replace(lapses.get(wait.index, lapse), waited_ms=waited_ms)
    return sorted(lapses.values(), key=lambda lapse: (not lapse.lost_game, -lapse.waited_ms))[:MOST_IN_A_GAME]
