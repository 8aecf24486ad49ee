"""MBF as hex text, the form in which boards are pasted into chats and web pages."""

import re

from minewise.core.errors import MinewiseError
from minewise.formats.boards import mbf
from minewise.formats.contents import Contents, Likeness
from minewise.formats.errors import UnreadableFileError
from minewise.formats.pasted.captions import check_layout, read_captions
from minewise.formats.pasted.source import Pasted

_NO_SEPARATORS = str.maketrans("", "", " \t,;|\"'`")
_NOT_HEX = re.compile(r"[^0-9a-fA-F]")
_IN_PAIRS = re.compile(r"^[ \t\"'`]*+(?:[0-9a-f]{2}\b[\s,;|\"']*+){4}", re.IGNORECASE | re.MULTILINE)
_HEADER_DIGITS = 8
_SAMPLE = 1000


def recognise(pasted: Pasted) -> Likeness:
    lines = [line[:_SAMPLE].translate(_NO_SEPARATORS) for _, line in pasted.lines[:_SAMPLE]]
    digits = "".join(filter(_is_hex, lines))
    if len(digits) < _HEADER_DIGITS:
        return Likeness.NONE
    # Rows of a position are digits too, and F is a flag.
    is_likely = _IN_PAIRS.search(pasted.text) or re.search("[a-eA-E]", digits) or sum(map(bool, lines)) == 1
    return Likeness.LIKELY if is_likely else Likeness.POSSIBLE


def read(pasted: Pasted) -> Contents:
    around, pieces = [], list[str]()
    last_line = 1
    for number, line in pasted.lines:
        digits = line.translate(_NO_SEPARATORS)
        if not digits:
            continue
        if not pieces and not _is_hex(digits):
            around.append((number, line))
        elif stray := _NOT_HEX.search(digits):
            raise UnreadableFileError(f"Line {number} has {stray[0]!r}, which is not a hex digit.")
        else:
            pieces.append(digits)
            last_line = number
    digits = "".join(pieces)
    if len(digits) % 2:
        raise UnreadableFileError(f"A digit is missing or surplus: line {last_line} ends on half a byte.")
    try:
        layout = mbf.read_layout(bytes.fromhex(digits))
    except MinewiseError as error:
        raise UnreadableFileError(f"{error} The digits end at line {last_line}.") from None
    check_layout(read_captions(around), layout)
    return Contents(layout)


def _is_hex(text: str) -> bool:
    """Whether a line is hex. A slip of the keyboard does not turn it into a title."""
    return 10 * len(_NOT_HEX.findall(text[:_SAMPLE])) <= len(text[:_SAMPLE]) and "x" not in text[:4].lower()
