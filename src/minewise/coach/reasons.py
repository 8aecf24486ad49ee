"""An argument in one clause, for a review. It needs no colours and follows "because"."""

from minewise.coach.clues import Argument, Supposition
from minewise.coach.sentences import shown_by
from minewise.coach.words import all_its, count
from minewise.core.grid import describe
from minewise.core.position import Position


def give_reason(position: Position, argument: Argument) -> str:
    def name(number: int) -> str:
        square = position.grid.square(number)
        return f"the {position.numbers[square] or 'blank square'} at {describe(square)}"

    if not argument.clues:
        return "a scan had shown it"
    last = argument.links[-1] if argument.links else None
    opposite = f"{'leaving it empty' if argument.is_mine else 'a mine there'} would not fit"
    if last is None and argument.plain:
        host = argument.plain[0]
    elif last is None or isinstance(last, Supposition):
        numbers = count(sum(clue.number is not None for clue in argument.clues), "number")
        return f"{opposite} {'the numbers and the counter' if argument.uses_counter else f'{numbers} nearby'}"
    else:
        host = last.host
    if host.number is None:
        return f"the counter left no {'other place for the mines' if argument.is_mine else 'mine for it'}"
    if argument.is_mine:
        lack = (
            "no other place for its mine"
            if shown_by(position, host) == 1
            else "too few other places for its mines"
        )
        return f"{name(host.number)} had {lack}"
    if not shown_by(position, host):
        return f"{name(host.number)} touched no mines"
    mines = all_its(shown_by(position, host), "mine")
    parts = [name(part.number) for part in last.parts if part.number is not None] if last else []
    if parts:
        return f"{name(host.number)} had to get {mines} from other squares, given {' and '.join(parts)}"
    return f"{name(host.number)} already touched {mines}"
