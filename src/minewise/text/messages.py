"""What a player reads, as data: a key and its arguments. `wording.py` puts it into words."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from minewise.core.grid import Grid, Square

MOST_NAMED = 8
"""The most squares that are named, and not just counted. No number touches more than this."""

Tone = Literal["number", "blue", "orange", "safe", "mine", "guess"]
"""How squares are lit, so that their name can be shown to match."""


@dataclass(frozen=True)
class Place:
    """Some squares. Their name depends on which way up the player has the board."""

    squares: tuple[Square, ...]
    board_height: int
    tone: Tone | None = None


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


def place(grid: Grid, squares: Iterable[Square], tone: Tone | None = None) -> Place:
    return Place(tuple(squares), grid.height, tone)


def sentences(*parts: Message | None) -> Message:
    return say("sentences", parts=tuple(filter(None, parts)))


def listing(items: Sequence[Value], *, with_commas: bool = False) -> Value:
    """One or more items as a list. Set `with_commas` if they have commas of their own."""
    whole, *others = items
    kind = "long_list" if with_commas and len(others) > 1 else "list"
    for position, item in enumerate(others, 1):
        whole = say(f"{kind}.{'last' if position == len(others) else 'next'}", earlier=whole, item=item)
    return whole
