"""Squares that stand in their own brackets, as in `[?][1][2]`."""

import re

from minewise.formats.pasted.signs import EMPTY_BRACKETS

_SQUARE = re.compile(r"[\[({] {0,3}+(-1|[^\s\[\](){}]?) {0,3}+[\])}]")
_NUMBER = re.compile(r"[\[({] *+[0-8] *+[\])}]")
_WORD = re.compile(r"[^\W\d_]{3}")


def is_bracketed(line: str) -> bool:
    """Whether a line has bracketed squares, and is not words with a bracket in them."""
    rest, count = _SQUARE.subn(" ", line)
    return count > 0 and not _WORD.search(rest.lower().replace("row", "").replace("x", ""))


def has_bracketed_number(line: str) -> bool:
    """Whether an open square has brackets. If so, every square has, and no space outside them is one."""
    return is_bracketed(line) and _NUMBER.search(line) is not None


def remove_brackets(line: str) -> str:
    """The line with each sign where it was, so that it stays in line with those that had no brackets."""
    if not is_bracketed(line):
        return line
    return _SQUARE.sub(lambda square: f" {square[1] or EMPTY_BRACKETS} ".center(len(square[0])), line)
