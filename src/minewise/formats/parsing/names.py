"""The names of players and programs, made safe to show."""

import re
import unicodedata

from minewise.formats.limits import MAX_NAME_LENGTH

_COPYRIGHT = re.compile(r"copyright|\(c\)|\N{COPYRIGHT SIGN}", re.IGNORECASE)
_UNSAFE_CATEGORIES = {"Cc", "Cf", "Cs", "Zl", "Zp"}
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"
"""The invisible characters that are kept, since Persian, Indic scripts and emoji need them."""


def without_copyright(program: str) -> str:
    return _COPYRIGHT.split(program, maxsplit=1)[0].rstrip(" .")


def neutralise(text: str) -> str:
    """Replace whatever could steer a terminal, break a line or reorder the text around it."""
    return "".join(
        "\N{REPLACEMENT CHARACTER}"
        if unicodedata.category(character) in _UNSAFE_CATEGORIES and character not in _JOINERS
        else character
        for character in text
    )


def to_plain_name(text: str) -> str:
    return neutralise(text.strip().strip("\0")[:MAX_NAME_LENGTH]).strip()
