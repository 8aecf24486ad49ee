"""MBF as hex text, the form in which boards are pasted into chats and web pages."""

import re
from itertools import dropwhile

from minewise.core.errors import MinewiseError
from minewise.formats.boards import mbf
from minewise.formats.contents import Contents, Likeness
from minewise.formats.errors import UnreadableFileError
from minewise.formats.pasted.captions import check_layout, read_captions
from minewise.formats.pasted.source import Pasted

_NO_SEPARATORS = str.maketrans("", "", " \t,;|\"'`")
_NOT_HEX = re.compile(r"[^0-9a-fA-F]")
_IN_PAIRS = re.compile(r"^[ \t\"'`]*+(?:[0-9a-f]{2}\b[\s,;|\"']*+){4}", re.IGNORECASE | re.MULTILINE)
_IN_SINGLES = re.compile(r"\b(?:[0-9a-z]\b[ \t,;|]*+){3}", re.IGNORECASE)
_HEADER_DIGITS = 8
_DIGITS_TRIED = 48
_SAMPLE = 1000


def recognise(pasted: Pasted) -> Likeness:
    lines = [line[:_SAMPLE].translate(_NO_SEPARATORS) for _, line in pasted.lines[:_SAMPLE]]
    lines = list(dropwhile(lambda line: not line or not _is_hex(line), lines))
    digits = "".join(lines)
    if len(digits) < _HEADER_DIGITS or not _is_hex(digits):
        return Likeness.NONE
    # Rows of a position are digits too, and F is a flag.
    is_likely = _IN_PAIRS.search(pasted.text) or re.search("[a-eA-E]", digits) or sum(map(bool, lines)) == 1
    is_sound = _starts_like_a_board(digits) and not _IN_SINGLES.search(pasted.text)
    return Likeness.LIKELY if is_likely and is_sound else Likeness.POSSIBLE


def _starts_like_a_board(digits: str) -> bool:
    """Whether the size has room for the mines, and the first few of them are on the board, but for a slip."""
    start = _NOT_HEX.sub("0", digits[:_DIGITS_TRIED])
    data = bytes.fromhex(start[: len(start) // 2 * 2])
    width, height, mines = data[0], data[1], int.from_bytes(data[2:4])
    listed = data[4 : 4 + 2 * mines]
    strays = sum(x >= width for x in listed[::2]) + sum(y >= height for y in listed[1::2])
    return mines <= width * height and 8 * strays <= len(data)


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
