"""A board or a position as JSON rows, or as Python and NumPy print them."""

import re
from collections.abc import Iterator
from itertools import islice

from minewise.core.grid import MAX_SIDE
from minewise.formats.contents import Contents, Likeness
from minewise.formats.errors import SecondBoardError, UnreadableFileError
from minewise.formats.pasted.captions import Caption, is_mostly_signs, read_captions
from minewise.formats.pasted.layout_or_position import read_signs
from minewise.formats.pasted.one_board import check_gaps
from minewise.formats.pasted.sign_grid import Row, SignGrid
from minewise.formats.pasted.signs import KNOWN, SPACE
from minewise.formats.pasted.source import Pasted

_START = re.compile(
    r"""\[(?=\s*+(?:[\["']|(?:-?[0-9]++(?:\.0*+)?|true|false|null|none)(?:\s*+,|\s++[^\]])))""", re.IGNORECASE
)
"""Where an array starts. One sign alone in brackets is a square, or a footnote."""
_TOKEN = re.compile(r""""[^"\n]*+"|'[^'\n]*+'|[\[\]]|[^\s,\[\]]++""")
_NESTED = re.compile(r"""\[\s*+(?:\[|["'][^"'\n]{2})""")
_NEXT_ROW = re.compile(r"[\s,]*+\[")
_MINE_COUNT = re.compile(r"""["']?\b(?:mines|mine_?count)["']?\s*+[:=]\s*+([0-9]{1,9})\b""", re.IGNORECASE)
_WHOLE_FLOAT = re.compile(r"(-?[0-9]++)\.0*")
_WORDS = re.compile(r"true|false|null|none|\[", re.IGNORECASE)
_SAMPLE = 1000
_PUNCTUATION = " \t{}(),;"
_MOST_TOKENS = (MAX_SIDE + 3) ** 2
_ALIASES = {"none": "null", "": SPACE}


def recognise(pasted: Pasted) -> Likeness:
    start = _START.search(pasted.text)
    if start is None:
        return Likeness.NONE
    # Any JSON, and most programs, have arrays of something.
    sample = pasted.text[start.start() : start.start() + _SAMPLE].partition("]")[0]
    return Likeness.LIKELY if is_mostly_signs(_WORDS.sub("0", sample), 0.7) else Likeness.POSSIBLE


def read(pasted: Pasted) -> Contents:
    text = pasted.text
    start = _START.search(text)
    if start is None:
        raise UnreadableFileError("No line has an array.")
    rows, end = _read_arrays(text, start.start())
    first, last = (text.count("\n", 0, offset) + 1 for offset in (start.start(), end))
    if second := _NESTED.search(text, end):
        raise SecondBoardError(text.count("\n", 0, second.start()) + 1)
    if not _NESTED.match(text, start.start()):
        check_gaps(pasted.lines, [number for number, _ in rows])
    after = text[end:].partition("\n")[0]
    around = [*pasted.lines[: first - 1], (last, after), *pasted.lines[last:]]
    if "{" in text[: start.start()]:
        # The other keys of an object are not squares.
        count = _MINE_COUNT.search(text)
        captions = [Caption(text.count("\n", 0, count.start()) + 1, mines=int(count[1]))] if count else []
    else:
        captions = read_captions((number, line.strip(_PUNCTUATION)) for number, line in around)
    return read_signs(SignGrid(rows, captions), pasted)


def _read_arrays(text: str, start: int) -> tuple[list[Row], int]:
    """The rows, and where they end. The outer brackets may be missing."""
    arrays: list[list[tuple[int, str]]] = []
    depth, line = 0, 1
    in_row = is_nested = False
    for line, token in _generate_tokens(text, start):
        if token[0] == "[":
            depth += 1
            if depth > 2 or (in_row and arrays[-1]):
                raise UnreadableFileError(f"Line {line} has an array inside a row.")
            arrays += [] if in_row else [[]]
            in_row, is_nested = True, is_nested or depth == 2
        elif token[0] == "]":
            if not arrays[-1]:
                raise UnreadableFileError(f"Line {line} has a row with no squares.")
            depth, in_row = depth - 1, False
            if not depth and (is_nested or not _NEXT_ROW.match(text, token.end())):
                return _to_rows(arrays), token.end()
        elif in_row:
            arrays[-1].append((line, token[0]))
        else:
            raise UnreadableFileError(f"Line {line} has {token[0][:20]!r} between two rows.")
    raise UnreadableFileError(f"It stops at line {line} before the closing ], or has too many squares.")


def _generate_tokens(text: str, start: int) -> Iterator[tuple[int, re.Match[str]]]:
    line, counted = 1, 0
    for token in islice(_TOKEN.finditer(text, start), _MOST_TOKENS):
        line += text.count("\n", counted, token.start())
        counted = token.start()
        yield line, token


def _to_rows(arrays: list[list[tuple[int, str]]]) -> list[Row]:
    are_texts = all(item[0] in "\"'" for array in arrays for _, item in array)
    items = [[(line, item.strip("\"'")) for line, item in array] for array in arrays]
    if are_texts and len(items) == 1 and any(len(item) > 1 for _, item in items[0]):
        return list(items[0])
    if are_texts and all(len(array) == 1 for array in items):
        return [array[0] for array in items]
    if are_texts and all(
        len(item) > 2 and set(item.lower()) <= KNOWN for array in items for _, item in array
    ):
        raise SecondBoardError(items[1][0][0])
    return [(array[0][0], [_to_sign(item) for _, item in array]) for array in items]


def _to_sign(item: str) -> str:
    whole = _WHOLE_FLOAT.fullmatch(item)
    return whole[1] if whole else _ALIASES.get(item.lower(), item)
