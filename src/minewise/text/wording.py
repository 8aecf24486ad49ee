"""The one place where messages become words.

In a template, `{name}` is an argument, `{name!c}` the same with a capital, `{name!d}` an amount in digits and
`{name!o}` a rank, such as 3rd. `{name:one|many}` and `{name:one|two|many}` choose by an amount, or by how
many squares a place has, and `#` stands for that amount.
"""

import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Annotated, Any, ClassVar

from minewise.text.messages import Message, Place, Tone, Value, listing, say
from minewise.text.numbers import capital, choose_form, ordinal, percent, spell

Span = tuple[str, Tone | None]


@dataclass(frozen=True)
class Wording:
    """A message as runs of text, each with the tone of the squares that it names."""

    dealt: list[Span]
    turned: list[Span] | None
    """The runs for a board turned a quarter clockwise. None if that makes no difference."""


@cache
def all_templates() -> dict[str, str]:
    paths = Path(__file__).parents[1].rglob("english.toml")
    return {key: text for path in paths for key, text in tomllib.loads(path.read_text("utf-8")).items()}


def to_spans(message: Message, *, turned: bool = False) -> list[Span]:
    spans: list[Span] = []
    for text, tone in _capitalise(_generate(message, turned, None)):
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
    return "".join(text for text, _ in _generate(message, False, None))


def to_wording(message: Message) -> Wording:
    dealt, turned = to_spans(message), to_spans(message, turned=True)
    return Wording(dealt, None if turned == dealt else turned)


class _SentAsWording:
    """Tells whatever writes JSON to write a message as its `Wording`."""

    def __get_pydantic_core_schema__(self, _source: Any, handler: Any) -> dict[str, Any]:
        written = handler.generate_schema(Wording)
        return {
            "type": "any",
            "serialization": {"type": "function-plain", "function": to_wording, "return_schema": written},
        }


Words = Annotated[Message, _SentAsWording()]
"""A message that goes to the page with the tones of its squares."""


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
        schema = handler(source)
        handler.resolve_ref_schema(schema)["schema"]["computed_fields"] = [
            {"type": "computed-field", "property_name": key, "return_schema": {"type": "str"}}
            for key in cls.plain_keys
        ]
        return schema


def _generate(value: Value, turned: bool, tone: Tone | None) -> Iterator[Span]:
    if isinstance(value, Message):
        yield from _fill(value, turned, value.tone or tone)
    elif isinstance(value, Place):
        yield from _generate(_name(value, turned), turned, value.tone or tone)
    elif isinstance(value, tuple):
        for position, sentence in enumerate(value):
            if position:
                yield " ", tone
            spans = _generate(sentence, turned, tone)
            yield from _capitalise(spans) if position else spans
    elif isinstance(value, str):
        yield value, tone
    else:
        yield percent(value) if isinstance(value, float) else spell(value), tone


def _fill(message: Message, turned: bool, tone: Tone | None) -> Iterator[Span]:
    for text, name, forms, conversion in _parse(message.key):
        if text:
            yield text, tone
        if name:
            value = message.arguments[name]
            if conversion == "o":
                assert isinstance(value, int)
                value = ordinal(value)
            elif forms or conversion == "d":
                amount = len(value.squares) if isinstance(value, Place) else value
                assert isinstance(amount, int)
                form = choose_form((forms or "#").split("|"), amount)
                value = form.replace("#", f"{amount:,}" if conversion == "d" else spell(amount))
            spans = _generate(value, turned, tone)
            yield from _capitalise(spans) if conversion == "c" else spans


@cache
def _parse(key: str) -> list[tuple[str, str | None, str | None, str | None]]:
    if key not in all_templates():
        raise KeyError(f"No english.toml has the message {key}.")
    return list(Formatter().parse(all_templates()[key]))


def _capitalise(spans: Iterable[Span]) -> Iterator[Span]:
    for position, (text, tone) in enumerate(spans):
        yield text if position else capital(text), tone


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
