"""The one place where messages become words.

In a template, `{name}` is an argument, `{name!c}` the same with a capital, `{name!d}` an amount in digits and
`{name!o}` a rank, such as 3rd. `{name:one|many}` and `{name:one|two|many}` choose by an amount, or by how
many squares a place has, and `#` stands for that amount.

A message has three voices. Written, for the terminal and the API, it names squares by row and column. Spoken,
in the page, it does too, but a template `brief.KEY` takes the place of `KEY`. Pointed, on the screen,
`pointed.KEY` comes before both, a place is "these squares" with its chip, and `{name!m}` is the chip alone.
A chip takes no ending, so a plural is `{name!l}`, the number that it would bear, and then `{name!e}`, the
chip left empty.
"""

import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Annotated, Any, ClassVar, NamedTuple, cast

from minewise.core.grid import Square
from minewise.text.messages import Mark, Message, Place, Tone, Value, listing, say
from minewise.text.numbers import capital, choose_form, ordinal, percent, spell

Span = tuple[str, Tone | None]

_TONES: dict[Mark | None, Tone | None] = {
    "blue_number": "blue",
    "orange_number": "orange",
    "known_safe": "safe",
    "known_mine": "mine",
    "supposed_safe": "safe",
    "supposed_mine": "mine",
    "wrong_flag": "safe",
    "rival": None,
    "unseen": None,
    "fault": None,
}
"""The tone of each mark that is not a tone itself."""


@dataclass(frozen=True)
class Chip:
    """A mark inside a sentence, with the squares that bear it on the board."""

    mark: Mark
    squares: tuple[Square, ...]
    label: str
    """The number that is printed in it, if any."""


class _Voice(NamedTuple):
    prefixes: tuple[str, ...] = ()
    """Those of the templates that it prefers."""
    turned: bool = False


_WRITTEN, _SPOKEN, _POINTED = _Voice(), _Voice(("brief.",)), _Voice(("pointed.", "brief."))
_Piece = tuple[str | Chip, Tone | None]


@dataclass(frozen=True)
class Wording:
    """A message as runs of text, each with the tone of the squares that it names."""

    dealt: list[Span]
    turned: list[Span] | None
    """The runs for a board turned a quarter clockwise. None if that makes no difference."""
    spoken: tuple[str, str] | None
    """What the page says aloud, as dealt and as turned. None if that is what the runs say."""
    pointed: list[str | Chip] | None
    """What the page shows, which points and names no row or column. None if that is what it says aloud."""


@cache
def all_templates() -> dict[str, str]:
    paths = Path(__file__).parents[1].rglob("english.toml")
    return {key: text for path in paths for key, text in tomllib.loads(path.read_text("utf-8")).items()}


def to_spans(message: Message, *, turned: bool = False) -> list[Span]:
    spans: list[Span] = []
    for text, tone in _capitalise(_generate(message, _Voice(turned=turned), None)):
        assert isinstance(text, str)
        if spans and spans[-1][1] == tone:
            spans[-1] = (spans[-1][0] + text, tone)
        else:
            spans.append((text, tone))
    return spans


def to_text(message: Message, *, turned: bool = False) -> str:
    if message.key == "verbatim":
        return to_clause(message)
    return "".join(text for text, _ in to_spans(message, turned=turned))


def to_clause(message: Message) -> str:
    """A message's text without a capital, to go inside a sentence."""
    return _join(_generate(message, _WRITTEN, None))


def to_speech(message: Message, *, turned: bool = False) -> str:
    return _join(_capitalise(_generate(message, _SPOKEN._replace(turned=turned), None)))


def to_pointed(message: Message) -> list[str | Chip]:
    pieces: list[str | Chip] = []
    for piece, _ in _capitalise(_generate(message, _POINTED, None)):
        if isinstance(piece, str) and pieces and isinstance(pieces[-1], str):
            pieces[-1] += piece
        else:
            pieces.append(piece)
    return pieces


def to_wording(message: Message) -> Wording:
    dealt, turned = to_spans(message), to_spans(message, turned=True)
    speech, pointed = to_speech(message), to_pointed(message)
    return Wording(
        dealt,
        None if turned == dealt else turned,
        None if speech == _join(dealt) else (speech, to_speech(message, turned=True)),
        None if pointed == [speech] else pointed,
    )


class _SentAsWording:
    """Tells whatever writes JSON to write a message as its `Wording`."""

    def __get_pydantic_core_schema__(self, _source: Any, handler: Any) -> dict[str, Any]:
        written = handler.generate_schema(Wording)
        return {
            "type": "any",
            "serialization": {"type": "function-plain", "function": to_wording, "return_schema": written},
        }


Words = Annotated[Message, _SentAsWording()]
"""A message that goes to the page in each of its voices."""


class Worded:
    """A record with `words`. Its plain text is worded only when it is read, or written as JSON."""

    words: Message
    plain_keys: ClassVar[tuple[str, ...]] = ("text",)
    """The properties that its JSON has beside its fields."""

    @property
    def text(self) -> str:
        return to_text(self.words)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        return add_properties(handler(source), handler, **{key: {"type": "str"} for key in cls.plain_keys})


def add_properties(schema: Any, handler: Any, **kinds: Any) -> Any:
    """A record's schema, with these properties to be written as JSON beside its fields."""
    handler.resolve_ref_schema(schema)["schema"]["computed_fields"] = [
        {"type": "computed-field", "property_name": key, "return_schema": kind} for key, kind in kinds.items()
    ]
    return schema


def _join(pieces: Iterable[_Piece]) -> str:
    return "".join(text for text, _ in pieces if isinstance(text, str))


def _generate(value: Value, voice: _Voice, tone: Tone | None) -> Iterator[_Piece]:
    if isinstance(value, Message):
        yield from _fill(value, voice, value.tone or tone)
    elif isinstance(value, Place):
        # Squares with no mark cannot be pointed at.
        words = (
            say("squares", squares=value) if voice is _POINTED and value.mark else _name(value, voice.turned)
        )
        yield from _generate(words, voice, _TONES.get(value.mark, cast(Tone, value.mark)) or tone)
    elif isinstance(value, tuple):
        for position, sentence in enumerate(value):
            if position:
                yield " ", tone
            spans = _generate(sentence, voice, tone)
            yield from _capitalise(spans) if position else spans
    elif isinstance(value, str):
        yield value, tone
    else:
        yield percent(value) if isinstance(value, float) else spell(value), tone


def _fill(message: Message, voice: _Voice, tone: Tone | None) -> Iterator[_Piece]:
    for text, name, forms, conversion in _parse(message.key, voice.prefixes):
        if text:
            yield text, tone
        if name:
            value = message.arguments[name]
            if conversion in ("m", "e") and isinstance(value, Place) and value.mark:
                yield Chip(value.mark, value.squares, value.label if conversion == "m" else ""), tone
                continue
            if conversion == "l" and isinstance(value, Place):
                value = value.label
            elif conversion == "o":
                assert isinstance(value, int)
                value = ordinal(value)
            elif forms or conversion == "d":
                amount = len(value.squares) if isinstance(value, Place) else value
                assert isinstance(amount, int)
                form = choose_form((forms or "#").split("|"), amount)
                value = form.replace("#", f"{amount:,}" if conversion == "d" else spell(amount))
            spans = _generate(value, voice, tone)
            yield from _capitalise(spans) if conversion == "c" else spans


@cache
def _parse(key: str, prefixes: tuple[str, ...]) -> list[tuple[str, str | None, str | None, str | None]]:
    if key not in all_templates():
        raise KeyError(f"No english.toml has the message {key}.")
    chosen = next((prefix + key for prefix in prefixes if prefix + key in all_templates()), key)
    return list(Formatter().parse(all_templates()[chosen]))


def _capitalise(spans: Iterable[_Piece]) -> Iterator[_Piece]:
    for position, (text, tone) in enumerate(spans):
        yield capital(text) if not position and isinstance(text, str) else text, tone


def _name(place: Place, turned: bool) -> Value:
    """The name of a place. Squares in one row or column are named together, the longest line first."""
    left = {(x + 1, place.board_height - y) if turned else (y + 1, x + 1) for x, y in place.squares}
    lines = []
    while left:
        choices = [
            sorted(other for other in left if other[axis] == square[axis])
            for axis in (0, 1)
            for square in sorted(left)
        ]
        lines.append(max(choices, key=len))
        left.difference_update(lines[-1])
    return listing([_name_line(line) for line in sorted(lines)], with_commas=True)


def _name_line(line: list[tuple[int, int]]) -> Message:
    rows, columns = (sorted(set(figures)) for figures in zip(*line, strict=True))
    return say("line", high=len(rows), rows=_figures(rows), wide=len(columns), columns=_figures(columns))


def _figures(figures: list[int]) -> Value:
    if len(figures) > 2 and figures[-1] - figures[0] < len(figures):
        return say("range", first=str(figures[0]), last=str(figures[-1]))
    return listing(list(map(str, figures)))
