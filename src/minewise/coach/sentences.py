"""Puts one inference into words. Squares go by colour and numbers by value, since the board may be turned."""

from minewise.coach.clues import Clue, Inference
from minewise.coach.words import all_its, capital, count, spell, state
from minewise.core.position import Position

COLOURS = ("blue", "orange")


def shown_by(position: Position, clue: Clue) -> int:
    """The figure that the player reads: the number, or the board's mine total."""
    return position.mine_count if clue.number is None else position.numbers[position.grid.square(clue.number)]


def share_of(inference: Inference, part: Clue) -> frozenset[int]:
    """The squares that a part has in common with the host."""
    return (part.squares & inference.host.squares).difference(inference.given)


def word_inference(position: Position, inference: Inference) -> str:
    """One or more sentences. The first has no capital, so that it can follow "Then" or "Now"."""
    if inference.host.number is None:
        return _word_counter(position, inference)
    if not inference.parts:
        return _word_single(position, inference)
    coloured = zip(inference.parts, COLOURS, strict=False)
    first, *others = [_word_part(position, inference, part, colour) for part, colour in coloured]
    return " ".join([first, *map(capital, others), _word_host(position, inference)])


def word_plain(position: Position, numbers: tuple[Clue, ...], *, flagged: bool) -> str:
    """Numbers that have no more covered squares than mines. `flagged` is whether all those have flags."""
    mines = len({square for clue in numbers for square in clue.squares})
    if len(numbers) > 1:
        reason = "of these numbers touches only as many covered squares as it needs mines"
        if flagged:
            return f"Your flags here are right: each {reason}."
        return f"Each {reason}, so those squares are all mines."
    shown = shown_by(position, numbers[0])
    reason = f"this {shown} touches only {count(mines, 'covered square')}"
    if shown != mines:
        reason = f"this {shown} needs {count(mines, 'more mine')} and has only {count(mines, 'square')} left"
    if flagged:
        return f"Your {'flag here is' if mines == 1 else 'flags here are'} right: {reason}."
    return f"{capital(reason)}, so {_they(mines)} {state(True, mines)}."


def _they(amount: int) -> str:
    return {1: "that square", 2: "both"}.get(amount, f"all {spell(amount)}")


def _needs(position: Position, clue: Clue, inference: Inference) -> str:
    need = clue.need_after(inference.given)
    return count(need, "mine" if need == shown_by(position, clue) else "more mine")


def _its_mines(position: Position, clue: Clue, inference: Inference) -> str:
    need = clue.need_after(inference.given)
    noun = "mine" if need == shown_by(position, clue) else "remaining mine"
    return f"its {noun}" if need == 1 else f"its {count(need, noun)}"


def _its_others(amount: int, noun: str = "square") -> str:
    return f"its other {noun}" if amount == 1 else f"its other {count(amount, noun)}"


def _only(amount: int, noun: str) -> str:
    return f"only {count(amount, noun)}" if amount else f"no {noun}"


def _word_single(position: Position, inference: Inference) -> str:
    shown, rest = shown_by(position, inference.host), len(inference.squares)
    subject = f"this {shown}" if shown else "this blank square"
    if inference.is_mine:
        mines = _its_mines(position, inference.host, inference)
        squeeze = f"{subject} has {_only(rest, 'square')} left for {mines}"
        return f"{squeeze}." if inference.is_broken else f"{squeeze}, so {_they(rest)} {state(True, rest)}."
    if inference.is_broken:
        return f"{subject} touches {count(shown - inference.host.need_after(inference.given), 'mine')}."
    if not shown:
        return f"{subject} touches no mines, so every square around it is safe."
    others = _its_others(rest, "covered square")
    return f"{subject} already touches {all_its(shown, 'mine')}, so {others} {state(False, rest)}."


def _word_part(position: Position, inference: Inference, part: Clue, colour: str) -> str:
    need, share = part.need_after(inference.given), len(share_of(inference, part))
    elsewhere = len(part.squares.difference(inference.given)) - share
    subject = f"the {colour} {shown_by(position, part)}"
    group, hold = (f"the {colour} square", "holds") if share == 1 else (f"the {colour} squares", "hold")
    mines, needs = _its_mines(position, part, inference), _needs(position, part, inference)
    if not elsewhere:
        return f"{subject} has {mines} in the {count(share, f'{colour} square')}."
    if inference.is_mine:
        return f"{subject} needs only {needs}, so {group} {hold} at most {spell(need)}."
    return (
        f"{subject} has room elsewhere for only {spell(elsewhere)} of {mines}, "
        f"so {group} {hold} at least {spell(need - elsewhere)}."
    )


def _word_host(position: Position, inference: Inference) -> str:
    shown, rest = shown_by(position, inference.host), len(inference.squares)
    needs = _needs(position, inference.host, inference)
    subject = f"The orange {shown} touches them too"
    if len(inference.parts) > 1:
        subject = f"The third number, {'an' if shown == 8 else 'a'} {shown}, touches both groups"
    if not inference.is_mine:
        if inference.is_broken:
            return f"{subject}, yet it needs only {needs}."
        return f"{subject} and needs only {needs}, so {_its_others(rest)} {state(False, rest)}."
    if inference.is_broken:
        return f"{subject}, yet it needs {needs} and has {_only(rest, 'other square')}."
    others = "its only other square" if rest == 1 else all_its(rest, "other square")
    return f"{subject} but needs {needs}, so {others} {state(True, rest)}."


def _word_counter(position: Position, inference: Inference) -> str:
    total, left = position.mine_count, inference.host.need_after(inference.given)
    rest = len(inference.squares)
    tally = f"the board has {count(total, 'mine')}"
    if left < 0:
        return f"that makes {count(total - left, 'mine')}, and the board has only {spell(total)}."
    if not left and total:
        tally += f", and {'it is' if total == 1 else 'they are all'} accounted for"
    elif left < total:
        found = total - left
        tally += (
            f" and {spell(found)} {'is' if found == 1 else 'are'} accounted for, which leaves {spell(left)}"
        )
    if not inference.parts:
        if not inference.is_mine:
            return f"{tally}. So every {'other ' if total else ''}covered square is safe."
        room = f"{capital(_only(rest, 'covered square'))} {'is' if rest < 2 else 'are'} left"
        return f"{tally}. {room}{'' if inference.is_broken else f', so {_they(rest)} {state(True, rest)}'}."
    return f"{tally}. {_word_counted_groups(position, inference, left)}"


def _word_counted_groups(position: Position, inference: Inference, left: int) -> str:
    parts, rest = inference.parts, len(inference.squares)
    need = sum(part.need_after(inference.given) for part in parts)
    groups = f"The blue {shown_by(position, parts[0])} needs {spell(need)} of them, in the blue squares"
    if len(parts) > 1:
        groups = (
            f"The {spell(len(parts))} blue numbers share no blue squares, "
            f"so together they need {count(need, 'mine')} there"
        )
    if not inference.is_mine:
        if inference.is_broken:
            return f"{groups}, which is too many."
        others = "the only other covered square" if rest == 1 else "every other covered square"
        return f"{groups}. That leaves none, so {others} is safe."
    room = f"That leaves {count(left - need, 'mine')} for {_only(rest, 'other square')}"
    return f"{groups}. {room}{'' if inference.is_broken else f', so {_they(rest)} {state(True, rest)}'}."
