"""Why a game was lost, in a line that the result can show at once, and the squares that it points at."""

from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from minewise.coach.hints import Hint
from minewise.coach.wording.naming import point_at_numbers
from minewise.core.game import GameState, Guessing
from minewise.core.grid import Square
from minewise.core.position import Position
from minewise.core.visible import position_of
from minewise.reviewing.judging import Cause, JudgedMove, Judgement
from minewise.text.fields import Explained, Text
from minewise.text.messages import MOST_NAMED, Value, place, say
from minewise.text.numbers import is_clearly_lower
from minewise.text.wording import to_text


@dataclass(frozen=True)
class Loss(Explained):
    why: Text
    safe: Square | None
    """A square that the numbers had proved safe, if the words speak of one."""
    flags: tuple[Square, ...] = ()
    """The wrong flags that a chord trusted."""
    numbers: tuple[Square, ...] = ()
    """The numbers that gave it away, or else the one that was pressed beside the wrong flags."""


class _Grounds(NamedTuple):
    """What a proof rests on."""

    numbers: tuple[Square, ...]
    has_others: bool
    """Whether it takes more numbers than these."""
    uses_counter: bool


def explain_loss(fatal: JudgedMove, before: GameState) -> Loss | None:
    """The line for a move that was judged with its proof, and was made in this state."""
    position = position_of(before)
    if before.rules.guessing is Guessing.STRICT and fatal.judgement is Judgement.NEEDLESS_GUESS:
        assert fatal.hint is not None
        return _show_strict(position, _find_grounds(fatal.hint), fatal.hint.square)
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
    assert fatal.hint is not None
    safe = None if fatal.judgement is Judgement.BLUNDER else fatal.hint.square
    return _show(position, _find_grounds(fatal.hint), safe, ())


def restore_pointing(loss: Loss, cause: Cause | None, position: Position) -> Loss:
    """A loss from an export, which holds only its text, with the line that reads the same and can point."""
    if not position.numbers.keys() >= set(loss.numbers):
        return loss
    all_grounds = [_Grounds(loss.numbers, *besides) for besides in product((False, True), repeat=2)]
    lines = [_show(position, grounds, loss.safe, loss.flags) for grounds in all_grounds]
    if loss.safe:
        lines += [_show_strict(position, grounds, loss.safe) for grounds in all_grounds]
    if loss.flags:
        lines.append(_blame_flags(position, loss.numbers, loss.flags, cause))
    return next((line for line in lines if to_text(line.why) == to_text(loss.why)), loss)


def _explain_chord(fatal: JudgedMove, position: Position) -> Loss:
    flags, hint = fatal.wrong_flags, fatal.hint
    if hint and (hint.square,) == flags and fatal.judgement is Judgement.BLUNDER:
        return _show(position, _find_grounds(hint), None, flags)
    return _blame_flags(position, (fatal.square,), flags, fatal.cause)


def _blame_flags(
    position: Position, pressed: tuple[Square, ...], flags: tuple[Square, ...], cause: Cause | None
) -> Loss:
    """The line on the flags that a chord trusted. An export may not say which number was `pressed`."""
    named = say("loss.flags", flags=place(position.grid, flags, "wrong_flag"))
    kind = cause or "unjudged"
    if not pressed:
        return Loss(say(f"loss.wrong_flags.{kind}", flags=named), None, flags)
    why = say(f"loss.pressed.{kind}", number=point_at_numbers(position, pressed), flags=named)
    return Loss(why, None, flags, pressed)


def _find_grounds(hint: Hint) -> _Grounds:
    """Of a long proof only the last step's numbers are marked, and none if those are many too."""
    choices = (hint.because, hint.look.numbers if hint.look else ())
    numbers = next((choice for choice in choices if len(choice) <= MOST_NAMED), ())
    return _Grounds(numbers, len(numbers) < len(hint.because), hint.uses_counter)


def _show(position: Position, grounds: _Grounds, safe: Square | None, flags: tuple[Square, ...]) -> Loss:
    """The line on what could have been seen: a wrong flag, a safe square, or else the mine."""
    clues = _name_grounds(position, grounds)
    if flags:
        why = say("loss.shown_wrong", clues=clues, flags=place(position.grid, flags, "wrong_flag"))
    elif safe:
        why = say("loss.shown_safe", clues=clues, square=place(position.grid, [safe], "safe"))
    else:
        why = say("loss.shown_mine", clues=clues)
    return Loss(why, safe, flags, grounds.numbers)


def _show_strict(position: Position, grounds: _Grounds, safe: Square) -> Loss:
    """The line on a needless guess under the Strict rules, be it an open or a chord."""
    why = say(
        "loss.strict", clues=_name_grounds(position, grounds), square=place(position.grid, [safe], "safe")
    )
    return Loss(why, safe, (), grounds.numbers)


def _name_grounds(position: Position, grounds: _Grounds) -> Value:
    if grounds.numbers:
        named = point_at_numbers(position, grounds.numbers)
        named = say("loss.with_others", numbers=named) if grounds.has_others else named
    elif grounds.has_others:
        named = say("loss.numbers")
    else:
        return say("counter" if grounds.uses_counter else "loss.scan")
    return say("loss.with_counter", numbers=named) if grounds.uses_counter else named
