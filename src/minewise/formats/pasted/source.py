"""Text that a person typed or pasted, with what they said about it. Every notation reads from this."""

import re
from dataclasses import dataclass
from functools import cached_property

from minewise.core.lines import Line
from minewise.core.sides import Side
from minewise.formats.errors import UnreadableFileError
from minewise.formats.limits import MAX_PASTED_LINES

_INVISIBLE = "\ufeff\u200b\u2060\x1a\N{VARIATION SELECTOR-16}\N{COMBINING ENCLOSING KEYCAP}"
_PLAIN = str.maketrans(
    dict.fromkeys(_INVISIBLE, "")
    | {chr(0xFEE0 + code): chr(code) for code in range(ord("!"), ord("~") + 1)}  # Full-width forms.
    | dict.fromkeys("\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{IDEOGRAPHIC SPACE}", " ")
    | dict.fromkeys("\u2018\u2019\u201c\u201d", '"')
    | dict.fromkeys("│┃║", "|")
    | dict.fromkeys("─━═", "-")
    | dict.fromkeys("┌┬┐├┼┤└┴┘╭╮╰╯┏┳┓┣╋┫┗┻┛╔╦╗╠╬╣╚╩╝", "+")
    | {"\r": "\n", "\N{MINUS SIGN}": "-", "\N{HORIZONTAL ELLIPSIS}": "..."}
)
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*+m")
_QUOTED_REPLY = re.compile(r"^ ?> ?", re.MULTILINE)


@dataclass(frozen=True)
class Pasted:
    text: str
    mines: int | None = None
    """The mine count, if it was given apart from the text."""
    wants_position: bool = False
    """Whether text that is both a position and a solved board is read as a position."""
    cut: frozenset[Side] | None = None
    """The sides that are cut, if they were given apart from the text."""

    @cached_property
    def lines(self) -> list[Line]:
        """Every line, blank or not, with its spaces."""
        return list(enumerate(self.text.removesuffix("\n").split("\n"), 1))


def to_plain_text(text: str) -> str:
    """Undo what editors, chats and terminals do: line ends, wide and curled signs, boxes, colour, quoting."""
    text = _TERMINAL_COLOUR.sub("", text).replace("\r\n", "\n").translate(_PLAIN)
    if text.count("\n") > MAX_PASTED_LINES:
        raise UnreadableFileError(f"It has more than {MAX_PASTED_LINES:,} lines, which is the limit.")
    return _QUOTED_REPLY.sub("", text)
