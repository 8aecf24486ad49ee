"""What a player reads, as data: a key and its arguments. `wording.py` puts it into words."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from minewise.core.grid import Grid, Square

MOST_NAMED = 8
"""The most squares that are named, and not just counted. No number touches more than this."""

Tone = Literal["number", "blue", "orange", "safe", "mine", "guess"]
"""The colour of some squares where they are named by row and column."""

Mark = Literal[
    Tone,
    "blue_number",
    "orange_number",
    "known_safe",
    "known_mine",
    "supposed_safe",
    "supposed_mine",
    "wrong_flag",
    "rival",
    "unseen",
    "fault",
]
"""The shape that some squares bear on the board, and in the sentence that points at them.

Within one message a mark stands for one set of squares, or the pointing would be ambiguous.
"""


@dataclass(frozen=True)
class Place:
    """Some squares. Their name depends on which way up the player has the board."""

    squares: tuple[Square, ...]
    board_height: int
    mark: Mark | None = None
    label: str = ""
    """What they all show, if they are numbers."""


@dataclass(frozen=True)
class Message:
    key: str
    arguments: Mapping[str, "Value"]
    tone: Tone | None = None


Value = int | float | str | Place | Message | tuple[Message, ...]
"""An argument: an amount (int), a chance (float), figures as they are (str), or sentences (tuple)."""


def say(key: str, **arguments: Value) -> Message:
    return Message(key, arguments)


def verbatim(text: str) -> Message:
    """Words that are data, such as a level's name, or that an earlier release stored."""
    return say("verbatim", text=text)


def place(grid: Grid, squares: Iterable[Square], mark: Mark | None = None) -> Place:
    return Place(tuple(squares), grid.height, mark)


def or_briefly(full: Value, brief: Value) -> Message:
    """Something that the page, on screen and in speech, says more briefly than the terminal and the API."""
    return say("or_briefly", full=full, brief=brief)


def or_pointing(recited: Value, pointing: Value) -> Message:
    """Something that is put together differently where it can point at the board."""
    return say("or_pointing", recited=recited, pointing=pointing)


def sentences(*parts: Message | None) -> Message:
    return say("sentences", parts=tuple(filter(None, parts)))


def listing(items: Sequence[Value], *, with_commas: bool = False) -> Value:
    """One or more items as a list. Set `with_commas` if they have commas of their own."""
    whole, *others = items
    kind = "long_list" if with_commas and len(others) > 1 else "list"
    for position, item in enumerate(others, 1):
        whole = say(f"{kind}.{'last' if position == len(others) else 'next'}", earlier=whole, item=item)
    return whole
