"""Why a game was lost, in a line that the result can show at once.

The line is stored as it is worded, whichever way up the board lies. So it names squares by how they are
marked, and not by their rows.
"""

from dataclasses import dataclass

from minewise.core.grid import Square
from minewise.reviewing.judging import Cause, JudgedMove, Judgement
from minewise.text.fields import Text
from minewise.text.messages import say
from minewise.text.numbers import is_clearly_lower


@dataclass(frozen=True)
class Loss:
    why: Text
    safe: Square | None
    """A square that the numbers had proved safe, if the words speak of one."""
    flags: tuple[Square, ...] = ()
    """The wrong flags that a chord trusted."""


def explain_loss(fatal: JudgedMove) -> Loss | None:
    if fatal.wrong_flags:
        why = say(_choose_for_chord(fatal), flags=len(fatal.wrong_flags), risk=fatal.risk or 0.0)
        return Loss(why, None, fatal.wrong_flags)
    if fatal.risk is None:
        return None
    if fatal.judgement is Judgement.NEEDLESS_GUESS:
        return Loss(say("loss.needless", risk=fatal.risk), fatal.best_square)
    if fatal.judgement is Judgement.BLUNDER:
        return Loss(say("loss.certain"), None)
    best_risk = fatal.best_risk or 0.0
    # The best guess need not be the safer one.
    poor = "loss.poor" if is_clearly_lower(best_risk, fatal.risk) else "loss.riskier"
    key = "loss.bad_luck" if fatal.cause is Cause.BAD_LUCK else poor
    return Loss(say(key, risk=fatal.risk, best_risk=best_risk), None)


def _choose_for_chord(fatal: JudgedMove) -> str:
    if fatal.judgement is Judgement.BLUNDER:
        return "loss.chord_refuted" if fatal.refuted_flags == fatal.wrong_flags else "loss.chord_clash"
    return f"loss.chord_{fatal.cause or 'unjudged'}"
