"""The lines around a board: titles, frames, and statements of its size and mine count."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from minewise.core.grid import Grid
from minewise.core.layout import Layout
from minewise.core.lines import Line, clean_line
from minewise.formats.errors import UnreadableFileError
from minewise.formats.limits import LONGEST_LINE
from minewise.formats.pasted import signs
from minewise.formats.pasted.counts import find_count, is_filler, split_clauses

MOST_LINES = 1000
"""The most lines around a board, or in all where a line is a row."""
_NUMBER = "([0-9]{1,9})"
_BY = r"\s*[x\N{MULTIPLICATION SIGN}]\s*"
_SIZE = re.compile(rf"{_NUMBER}{_BY}{_NUMBER}(?:(?:{_BY}|\s*/\s*){_NUMBER})?(?![\w/])")
_SIDES = re.compile(rf"{_NUMBER}[\s,;]+{_NUMBER}(?:[\s,;]+{_NUMBER})?")
_COUNT = re.compile("0|[1-9][0-9]{0,4}")
_COLUMN_RULE = r"\s*+(?::-++:?|-++:|-{3,}+)"
_FRAME = re.compile(rf"\s*+(?:[=~]{{2,}}|\+[-+=]+\+|\|?(?:{_COLUMN_RULE}\s*+\|)++(?:{_COLUMN_RULE})?)\s*")
_FENCE = re.compile(r"\s*(?:```|~~~)(\w*)\s*")
_PART_OF_BOARD = re.compile(
    r"\b(?:(?:part|piece|portion|section|corner|half|snippet) of (?:\S++ ){0,3}(?:board|game|grid)|"
    r"(?:just|only) (?:a |the |one )?(?:part|piece|portion|section|corner|snippet)|"
    r"cropped|partial|not the (?:whole|full|entire))\b"
)
_HEX = re.compile(r"[a-f\s]*+[0-9][0-9a-f\s]*")


@dataclass(frozen=True)
class Caption:
    line: int
    sides: tuple[int, int] | None = None
    """Width and height."""
    mines: int | None = None
    either_way: bool = False
    """Whether the height may come first, as it may in two bare numbers."""
    is_remainder: bool = False
    """Whether the count leaves out the flags, as a game's counter does."""


def is_fence(line: str) -> bool:
    """Whether it opens or closes a Markdown code block, and has no row on it."""
    match = _FENCE.fullmatch(line)
    return match is not None and not (match[1] and set(match[1].lower()) <= signs.KNOWN)


def could_be_row(line: str) -> bool:
    """Whether a line could be a row, even a mistyped one. Anything else is blank, a frame or words."""
    content = clean_line(line).lower()
    if not content.strip("`") or is_fence(line) or _FRAME.fullmatch(line) or content.endswith(":"):
        return False
    are_labels = all(len(word) == 1 for word in content.split()) and len(content) > 3
    return len(list_foreign_letters(content)) < 2 or are_labels or _HEX.fullmatch(content) is not None


def is_mostly_signs(line: str, share: float = 0.5) -> bool:
    squares = [sign for sign in "".join(line.lower().split()) if sign not in ",;:|/\"'`\\"]
    return sum(sign in signs.KNOWN for sign in squares) >= share * len(squares) > 0


def list_foreign_letters(line: str) -> list[str]:
    return [
        letter for letter in dict.fromkeys(line.lower()) if letter.isalpha() and letter not in signs.KNOWN
    ]


def parse_bare(line: Line) -> Caption | None:
    """A caption such as `10`, `9 9 10` or `9x9x10`, each of which could also be a row."""
    number, content = line[0], clean_line(line[1].replace("`", "")).lower()
    if _COUNT.fullmatch(content):
        return Caption(number, mines=int(content))
    match = _SIZE.fullmatch(content) or _SIDES.fullmatch(content)
    if match is None:
        return None
    mines = int(match[3]) if match[3] else None
    return Caption(number, (int(match[1]), int(match[2])), mines, either_way=match.re is _SIDES)


def parse_worded(line: Line) -> Caption | None:
    """A caption such as `10 mines`, a sentence with the count in it, or a title that starts with a size."""
    number, content = line[0], clean_line(line[1][:LONGEST_LINE]).lower()
    sides, counts = None, set()
    for clause in split_clauses(content):
        size, rest = _SIZE.search(clause), _SIZE.sub(" ", clause)
        if count := find_count(rest):
            counts.add(count)
        if size and (count or is_filler(rest)):
            sides = (int(size[1]), int(size[2]))
    # The total does not depend on which flags were typed.
    chosen = {count for count in counts if not count.is_remainder} or counts
    if len(chosen) == 1:
        mines, is_remainder = chosen.pop()
        return Caption(number, sides, mines, is_remainder=is_remainder)
    size = _SIZE.search(content)
    if size and (is_filler(_SIZE.sub(" ", content)) or (size.start() == 0 and size[3])):
        return Caption(number, (int(size[1]), int(size[2])), int(size[3]) if size[3] else None)
    return None


def speaks_of_larger_board(lines: Iterable[Line], grid: Grid) -> bool:
    """Whether the words around a grid call it a part of a board, or name a size with more squares."""
    texts = (text[:LONGEST_LINE].lower() for _, text in islice(lines, MOST_LINES))
    return any(
        _PART_OF_BOARD.search(text)
        or any(int(size[1]) * int(size[2]) > grid.width * grid.height for size in _SIZE.finditer(text))
        for text in texts
    )


def check_given_count(mines: int, given: int | None) -> None:
    if given not in (None, mines):
        raise UnreadableFileError(
            f"It has a mine count of {mines}, but the count given with the text is {given}."
        )


def check_sides(captions: Iterable[Caption], grid: Grid) -> None:
    found = (grid.width, grid.height)
    for caption in captions:
        if caption.sides not in (None, found, found[::-1] if caption.either_way else found):
            width, height = caption.sides or found
            raise UnreadableFileError(
                f"Line {caption.line} gives the size as {width}x{height}, "
                f"but the board is {grid.width}x{grid.height}."
            )


def check_layout(captions: Iterable[Caption], layout: Layout) -> None:
    mines = layout.mine_bits.bit_count()
    for caption in captions:
        check_sides([caption], layout.grid)
        if caption.mines not in (None, mines) and not caption.is_remainder:
            raise UnreadableFileError(
                f"Line {caption.line} gives a mine count of {caption.mines}, but the board has {mines}."
            )


def read_captions(lines: Iterable[Line]) -> list[Caption]:
    """What these lines, which lie outside a board, state. Raises if one of them could be a row."""
    captions = []
    for count, line in enumerate(line for line in lines if line[1].strip()):
        if count == MOST_LINES:
            raise too_many_lines(line[0])
        if caption := parse_bare(line) or parse_worded(line):
            captions.append(caption)
        elif could_be_row(line[1]):
            raise UnreadableFileError(
                f"Line {line[0]} could be a row, but is no part of the board. Give one board at a time."
            )
    return captions


def too_many_lines(line: int) -> UnreadableFileError:
    return UnreadableFileError(f"Line {line} is past the {MOST_LINES:,} lines that may come with a board.")
