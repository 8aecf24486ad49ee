"""Turns bytes into text, whichever program saved them.

The libraries are imported late, so that a command or a server that reads no file does not load them.
"""

from contextlib import suppress
from math import inf

_CODE_PAGES = ("utf-8", "cp1252", "cp1251", "gb18030", "cp932")
_WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32")
_NARROW_BOARDS = ("utf-8", "gb18030", "cp1252")


def decode_legacy(name: bytes) -> str:
    """A name's likeliest text. Older programs wrote it in the player's code page without saying which."""
    return name.decode(_detect(name, _CODE_PAGES), errors="replace")


def decode_text(data: bytes) -> str | None:
    """The characters of a text file that a program wrote, or None if it is not text."""
    with suppress(UnicodeDecodeError):
        return data.decode(_detect(data, (*_CODE_PAGES, *_WIDE)))
    return None


def decode_typed(data: bytes) -> str | None:
    """The characters of a typed board. chardet takes rows of signs, such as □ and ■, for words."""
    from charset_normalizer import from_bytes

    encodings = list(_WIDE if 0 in data else _NARROW_BOARDS)
    # The library scores text as prose, to which a board is noise. So no score rules a match out, or UTF-8.
    matches = from_bytes(data, cp_isolation=encodings, threshold=inf, preemptive_behaviour=False)
    match = next((each for each in matches if "utf_8" in each.could_be_from_charset), matches.best())
    return None if match is None else str(match)


def _detect(data: bytes, encodings: tuple[str, ...]) -> str:
    from chardet import detect

    return detect(data, include_encodings=encodings, compat_names=False)["encoding"] or "utf-8"
