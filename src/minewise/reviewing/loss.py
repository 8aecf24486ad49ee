"""Why a game was lost, in a line that the result can show at once, and the squares that it points at."""

from dataclasses import dataclass

from minewise.coach.hints import Hint
from minewise.coach.wording.naming import point_at_numbers
from minewise.core.grid import Square
from minewise.core.position import Position
from minewise.reviewing.judging import Cause, JudgedMove, Judgement
from minewise.text.fields import Explained, Text
from minewise.text.messages import MOST_NAMED, Value, place, say
from minewise.text.numbers import is_clearly_lower


@dataclass(frozen=True)
class Loss(Explained):
    why: Text
    safe: Square | None
    """A square that the numbers had proved safe, if the words speak of one."""
    flags: tuple[Square, ...] = ()
    """The wrong flags that a chord trusted."""
    numbers: tuple[Square, ...] = ()
    """The numbers that gave it away."""


def explain_loss(fatal: JudgedMove, position: Position) -> Loss | None:
    """The line for a move that was judged with its proof, and was made in this position."""
    if fatal.wrong_flags:
        return _explain_chord(fatal, position)
    if fatal.risk is None:
        return None
    if fatal.judgement is Judgement.FORCED_GUESS:
        best_risk = fatal.best_risk or 0.0
        # The best guess need not be the safer one.
        poor = "loss.poor" if is_clearly_lower(best_risk, fatal.risk) else "loss.riskier"
        key = "loss.bad_luck" if fatal.cause is Cause.BAD_LUCK else poor
        return Loss(say(key, risk=fatal.risk, best_risk=best_risk), None)
    hint = fatal.hint
    assert hint is not None
    clues, numbers = _name_proof(position, hint)
    if fatal.judgement is Judgement.BLUNDER:
        return Loss(say("loss.shown_mine", clues=clues), None, numbers=numbers)
    safe = place(position.grid, [hint.square], "safe")
    return Loss(say("loss.shown_safe", clues=clues, square=safe), hint.square, numbers=numbers)


def _explain_chord(fatal: JudgedMove, position: Position) -> Loss:
    flags, hint = fatal.wrong_flags, fatal.hint
    named = place(position.grid, flags, "wrong_flag")
    if hint and (hint.square,) == flags and fatal.judgement is Judgement.BLUNDER:
        clues, numbers = _name_proof(position, hint)
        return Loss(say("loss.shown_wrong", clues=clues, flags=named), None, flags, numbers)
    why = say(f"loss.wrong_flags.{fatal.cause or 'unjudged'}", flags=say("loss.flags", flags=named))
    return Loss(why, None, flags)


def _name_proof(position: Position, hint: Hint) -> tuple[Value, tuple[Square, ...]]:
    """What the proof rests on, and the numbers to mark. Of a long proof, those are its last step's."""
    numbers = hint.because
    if not numbers:
        return say("counter" if hint.uses_counter else "loss.scan"), ()
    if len(numbers) <= MOST_NAMED:
        named = point_at_numbers(position, numbers)
    elif hint.look and 0 < len(numbers := hint.look.numbers) <= MOST_NAMED:
        named = say("loss.with_others", numbers=point_at_numbers(position, numbers))
    else:
        named, numbers = say("loss.numbers"), ()
    return say("loss.with_counter", numbers=named) if hint.uses_counter else named, numbers
