"""MBF as hex text, the form in which boards are pasted into chats and web pages."""

import re

from minewise.core.errors import MinewiseError
from minewise.formats import mbf
from minewise.formats.contents import Contents, Likeness
from minewise.formats.errors import UnreadableFileError
from minewise.formats.text import check_stated_size, peek_lines, read_lines, without_separators

_NOT_HEX = re.compile(r"[^0-9a-fA-F]")
_HEADER_DIGITS = 8


def recognise(data: bytes) -> Likeness:
    digits = sum(len(text) for _, line in peek_lines(data) if _is_hex(text := without_separators(line)))
    return Likeness.POSSIBLE if digits >= _HEADER_DIGITS else Likeness.NONE


def read(data: bytes) -> Contents:
    title, pieces = [], list[str]()
    last_line = 1
    for last_line, line in read_lines(data):
        digits = without_separators(line)
        if not pieces and not _is_hex(digits):
            title.append((last_line, line))
        elif stray := _NOT_HEX.search(digits):
            raise UnreadableFileError(f"Line {last_line} has {stray[0]!r}, which is not a hex digit.")
        else:
            pieces.append(digits)
    digits = "".join(pieces)
    if len(digits) % 2:
        raise UnreadableFileError(f"A digit is missing or surplus: line {last_line} ends on half a byte.")
    try:
        layout = mbf.read_layout(bytes.fromhex(digits))
    except MinewiseError as error:
        raise UnreadableFileError(f"{error} The digits end at line {last_line}.") from None
    check_stated_size(title, layout)
    return Contents(layout)


def _is_hex(text: str) -> bool:
    """A slip of the keyboard does not turn a line of hex into a title."""
    return 10 * len(_NOT_HEX.findall(text[:1000])) <= len(text[:1000])
