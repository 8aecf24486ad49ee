"""The one thing that a finished game suggests doing next."""

from minewise.core.game import Status
from minewise.game.session import Session
from minewise.modes.base.scene import Onward
from minewise.reviewing.judging import Cause
from minewise.text.messages import say


def find_next_step(game: Session) -> Onward | None:
    """It is worked out afresh and never stored, so an old result leads to today's pages."""
    result = game.result
    if result is None:
        return None
    if result.story and result.story.onward:
        return result.story.onward
    if result.cause is Cause.MISTAKE:
        return say("next.lesson"), f"train#lesson-for/{game.id}"
    if result.cause is Cause.BAD_LUCK:
        return game.mode.after_bad_luck()
    if game.board.status is Status.WON:
        return game.mode.after_win(game.state, is_first=result.best_ms is None)
    return None
