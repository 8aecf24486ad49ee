"""A message as a field. The API and exports hold its words; the database, its key and arguments."""

from typing import Annotated, Any

from minewise.text.messages import Message, verbatim
from minewise.text.wording import to_text

STORED = "stored"
"""The context in which a record is written to, or read from, the database."""


def to_data(value: Any) -> Any:
    if isinstance(value, Message):
        return [value.key, {name: to_data(argument) for name, argument in value.arguments.items()}]
    return list(map(to_data, value)) if isinstance(value, tuple) else value


def from_data(data: Any) -> Any:
    if not isinstance(data, list):
        return data
    if data and isinstance(data[0], str):
        return Message(data[0], {name: from_data(argument) for name, argument in data[1].items()})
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
