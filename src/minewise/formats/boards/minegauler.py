"""Minegauler's `.mgb`: a JSON object with a board's size and a list of its mines."""

import json
import re
from typing import Any

from minewise.core.grid import Grid, Square, describe
from minewise.core.layout import Layout
from minewise.formats.contents import Contents, Likeness
from minewise.formats.errors import SecondBoardError, UnreadableFileError
from minewise.formats.pasted.captions import check_layout, read_captions
from minewise.formats.pasted.source import Pasted

_KEY = re.compile(r"""["'](mine_coords|x_size|y_size)["']\s*+:""", re.IGNORECASE)


def recognise(pasted: Pasted) -> Likeness:
    keys = {key.lower() for key in _KEY.findall(pasted.text)}
    return Likeness.SIGNED if "mine_coords" in keys else Likeness.POSSIBLE if keys else Likeness.NONE


def read(pasted: Pasted) -> Contents:
    text = pasted.text
    key = _KEY.search(text)
    start = text.rfind("{", 0, key.start()) if key else -1
    if start < 0:
        raise UnreadableFileError("No line starts an object with x_size, y_size and mine_coords.")
    try:
        fields, end = json.JSONDecoder().raw_decode(text, start)
    except json.JSONDecodeError as error:
        raise UnreadableFileError(f"Line {error.lineno} is cut off, or is not JSON.") from None
    except (ValueError, RecursionError):
        raise UnreadableFileError(
            "It has a number too long, or lists nested too deep, to be a board."
        ) from None
    first, last = (text.count("\n", 0, offset) + 1 for offset in (start, end))
    if other := _KEY.search(text, end):
        raise SecondBoardError(text.count("\n", 0, other.start()) + 1)
    layout = _to_layout({name.lower(): value for name, value in fields.items()})
    check_layout(read_captions([*pasted.lines[: first - 1], *pasted.lines[last:]]), layout)
    return Contents(layout)


def _to_layout(fields: dict[str, Any]) -> Layout:
    width, height, listed = (fields.get(name) for name in ("x_size", "y_size", "mine_coords"))
    if type(width) is not int or type(height) is not int or not isinstance(listed, list):
        raise UnreadableFileError("It needs x_size and y_size as whole numbers, and mine_coords as a list.")
    grid, mines = Grid(width, height), set[Square]()
    for number, pair in enumerate(listed, 1):
        if not isinstance(pair, list) or list(map(type, pair)) != [int, int]:
            raise UnreadableFileError(f"Mine {number} is not two whole numbers, [x, y].")
        square = (pair[0], pair[1])
        if square not in grid:
            raise UnreadableFileError(f"Mine {number} is off the {width}x{height} board.")
        if square in mines:
            raise UnreadableFileError(
                f"It has two mines in one square, at {describe(square)}, which Minewise does not play."
            )
        mines.add(square)
    return Layout(grid, grid.bits(mines))
