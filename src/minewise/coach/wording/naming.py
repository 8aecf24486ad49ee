"""Names the numbers that a sentence speaks of: by row and column, or by pointing at them."""

from collections.abc import Collection
from dataclasses import replace
from typing import Literal

from minewise.coach.proof.clues import Clue
from minewise.core.grid import Square
from minewise.core.position import Position, mines_of
from minewise.text.messages import MOST_NAMED, Mark, Message, Place, Value, listing, or_pointing, say

Colour = Literal["number", "blue", "orange"]

_MARKS: dict[Colour, Mark] = {"number": "number", "blue": "blue_number", "orange": "orange_number"}
_MOST_POINTED_AT_SINGLY = 2


def shown_by(position: Position, clue: Clue) -> int:
    """The figure that the player reads: the number, or the board's mine total."""
    return mines_of(position) if clue.number is None else position.numbers[position.grid.square(clue.number)]


def name_number(position: Position, clue: Clue, colour: Colour = "number") -> Value:
    assert clue.number is not None
    return _name_one(position, position.grid.square(clue.number), colour)


def name_clues(position: Position, clues: Collection[Clue], colour: Colour = "number") -> Value:
    numbers = [position.grid.square(clue.number) for clue in clues if clue.number is not None]
    if not numbers:
        return say("counter")
    named = point_at_numbers(position, numbers, colour)
    return named if len(numbers) == len(clues) else say("numbers.and_counter", numbers=named)


def point_at_numbers(position: Position, squares: Collection[Square], colour: Colour = "number") -> Value:
    """One or more numbers, which the screen calls "this 1", "these two 1s" or "these three numbers"."""
    squares = sorted(squares, key=position.grid.index)
    shown = {position.numbers[square] for square in squares}
    place = _place(position, squares, colour)
    if len(squares) > MOST_NAMED:
        return replace(say("numbers.many", numbers=place), tone=colour)
    named = listing([_name_one(position, square, colour) for square in squares], with_commas=True)
    if len(shown) == len(squares) <= _MOST_POINTED_AT_SINGLY:
        return named
    return or_pointing(named, say("numbers.alike" if place.label else "numbers.many", numbers=place))


def _name_one(position: Position, square: Square, colour: Colour) -> Message:
    shown, place = position.numbers[square], _place(position, [square], colour)
    return replace(say("number" if shown else "number.blank", shown=str(shown), square=place), tone=colour)


def _place(position: Position, squares: Collection[Square], colour: Colour) -> Place:
    shown, *others = {position.numbers[square] for square in squares}
    return Place(tuple(squares), position.height, _MARKS[colour], "" if others or not shown else str(shown))
