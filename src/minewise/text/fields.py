"""A message as a field. The API and exports hold its words; the database, its key and arguments."""

from dataclasses import astuple
from typing import Annotated, Any

from minewise.text.messages import Message, Place, verbatim
from minewise.text.wording import Wording, add_properties, to_text, to_wording

STORED = "stored"
"""The context in which a record is written to, or read from, the database."""


def to_data(value: Any) -> Any:
    if isinstance(value, Message):
        arguments = {name: to_data(argument) for name, argument in value.arguments.items()}
        return [value.key, arguments, value.tone] if value.tone else [value.key, arguments]
    if isinstance(value, Place):
        return {"place": astuple(value)}
    return list(map(to_data, value)) if isinstance(value, tuple) else value


def from_data(data: Any) -> Any:
    if isinstance(data, dict):
        squares, *rest = data["place"]
        return Place(tuple(map(tuple, squares)), *rest)
    if not isinstance(data, list):
        return data
    if data and isinstance(data[0], str):
        return Message(data[0], {name: from_data(argument) for name, argument in data[1].items()}, *data[2:])
    return tuple(map(from_data, data))


def _read(value: Any, check_text: Any, info: Any) -> Message:
    if info.context == STORED:
        value = from_data(value)
    return value if isinstance(value, Message) else verbatim(check_text(value))


def _write(message: Message, info: Any) -> Any:
    return to_data(message) if info.context == STORED and message.key != "verbatim" else to_text(message)


class _Schema:
    """How a `Text` is read and written, in the terms of pydantic, which these layers do not import."""

    def __get_pydantic_core_schema__(self, _source: Any, _handler: Any) -> dict[str, Any]:
        return {
            "type": "function-wrap",
            "function": {"type": "with-info", "function": _read},
            "schema": {"type": "str"},
            "serialization": {"type": "function-plain", "function": _write, "info_arg": True},
        }


Text = Annotated[Message, _Schema()]


class Explained:
    """A record whose `why` points at the board. The API gives it as `words` too, which are not stored."""

    why: Message

    @property
    def words(self) -> Wording:
        return to_wording(self.why)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        schema = add_properties(handler(source), handler, words=handler.generate_schema(Wording))
        written = {"type": "function-wrap", "function": _write_explained, "info_arg": True}
        handler.resolve_ref_schema(schema)["serialization"] = written
        return schema


def _write_explained(record: Explained, write: Any, info: Any) -> Any:
    return {key: value for key, value in write(record).items() if key != "words" or info.context != STORED}
