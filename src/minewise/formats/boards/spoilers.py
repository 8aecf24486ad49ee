"""A board as chat bots post it: an emoji a square, each hidden between double bars."""

import re
from itertools import islice

from minewise.core.grid import MAX_SIDE
from minewise.core.lines import clean_line
from minewise.formats.contents import Contents, Likeness
from minewise.formats.errors import UnreadableFileError
from minewise.formats.pasted.as_layout import read_layout
from minewise.formats.pasted.captions import MOST_LINES, read_captions, too_many_lines
from minewise.formats.pasted.one_board import check_gaps
from minewise.formats.pasted.sign_grid import Row, SignGrid
from minewise.formats.pasted.source import Pasted

_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
_SIGNS = {f":{name}:": str(number) for number, name in enumerate(_NUMBERS)}
_SIGNS |= dict.fromkeys((":bomb:", ":boom:", ":collision:", "💣", "💥"), "💣")
_SIGNS |= dict.fromkeys((":white_large_square:", ":black_large_square:", ":blue_square:", *"⬜⬛🟦"), "0")
_SQUARE = re.compile(r"(\|\|)?[ `]*+(:\w{1,40}:|[^\s|`])[ `]*+(?(1)\|\|)")
_HIDDEN = re.compile(r"\|\|[ `]*+(?::\w{1,40}:|[^\s|`])[ `]*+\|\|")
_NAMED = re.compile("|".join(name for name in _SIGNS if name.startswith(":")), re.IGNORECASE)


def recognise(pasted: Pasted) -> Likeness:
    return Likeness.LIKELY if _HIDDEN.search(pasted.text) or _NAMED.search(pasted.text) else Likeness.NONE


def read(pasted: Pasted) -> Contents:
    rows: list[Row] = []
    around, shown = [], []
    for number, line in pasted.lines:
        if number > MOST_LINES:
            raise too_many_lines(number)
        if not _is_row(line):
            around.append((number, line))
        else:
            squares = list(islice(_SQUARE.finditer(line.strip().strip("\"',;")), MAX_SIDE + 1))
            shown += [(x, len(rows)) for x, square in enumerate(squares) if not square[1]]
            rows.append((number, [_SIGNS.get(square[2].lower(), square[2]) for square in squares]))
    try:
        contents = read_layout(SignGrid(rows, read_captions(around)), None)
    except UnreadableFileError:
        # A long board comes in several messages, so a gap counts only if the numbers do not fit across it.
        check_gaps(pasted.lines, [number for number, _ in rows])
        raise
    if contents is None or contents.layout is None:
        raise UnreadableFileError("Its squares are not the mines and numbers of a solved board.")
    starts = [square for square in shown if square not in contents.layout.mines]
    if len(shown) == contents.layout.width * contents.layout.height:
        starts = []
    # Where a whole opening is shown, only one of its zeros opens all of it.
    return Contents(contents.layout, start=min(starts, key=contents.layout.number, default=None))


def _is_row(line: str) -> bool:
    """Whether a line is a row. One may be all open, as emoji without bars, and a title may have an emoji."""
    if _HIDDEN.search(line):
        return True
    rest = _NAMED.sub("0", clean_line(line))
    return bool(rest) and set(rest) <= {*_SIGNS, *"012345678 "}
