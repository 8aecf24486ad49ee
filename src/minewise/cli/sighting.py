"""Shows how a picture was read, so that a misreading is never silent."""

from collections.abc import Iterator
from functools import partial

from rich.console import Console
from rich.text import Text

from minewise.cli.drawing import COVERED, FLAG, HIDDEN, MINE, Cell, draw_board, draw_key, number_cell
from minewise.core.grid import Square
from minewise.core.sides import Side, in_order
from minewise.formats import Contents
from minewise.formats.sighting import Sighting

_DOUBTED = "bold color(16) on color(226)"
_CELLS = {"H": COVERED, "F": FLAG, "*": (MINE[0], "red"), "_": HIDDEN}


def print_sighting(console: Console, contents: Contents) -> None:
    """Print a picture's squares as they were read, with its cuts, doubts and counter. Text has none."""
    position, sighting = contents.position, contents.sighting
    if position is None or sighting is None:
        return
    lines = (
        Text("The picture was read as:", "bold"),
        *draw_board(console, position, partial(_cell, sighting)),
        draw_key(position, (COVERED, "covered"), (FLAG, "flag")),
        *map(Text, _generate_notes(sighting)),
        Text(),
    )
    for line in lines:
        console.print(line, soft_wrap=True)


def _cell(sighting: Sighting, square: Square) -> Cell:
    read = sighting.rows[square[1]][square[0]]
    symbol, style = number_cell(int(read)) if read.isdigit() else _CELLS[read]
    return (f"{symbol}?", _DOUBTED) if square in sighting.unsure else (symbol, style)


def _generate_notes(sighting: Sighting) -> Iterator[str]:
    def name(side: Side) -> str:
        return f"{side} (which may be the board's own edge)" if side in sighting.unsure_sides else side

    yield f"Cut sides: {', '.join(map(name, in_order(sighting.cut))) or 'none'}."
    doubts = f"{len(sighting.unsure)}, marked with ?. No answer rests on them" if sighting.unsure else "none"
    yield f"Doubted squares: {doubts}."
    yield f"Counter of mines left: {'none found' if sighting.counter is None else sighting.counter}."
