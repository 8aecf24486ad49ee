"""Arguments and options that several commands share."""

import re
from typing import Annotated

import typer

from minewise.core.errors import InvalidBoardError
from minewise.core.grid import Grid, Square

BoardArgument = Annotated[
    str, typer.Argument(metavar="BOARD", help="beginner, intermediate, expert or WIDTHxHEIGHTxMINES.")
]
PositionArgument = Annotated[
    str, typer.Argument(metavar="FILE", help="A position, as text or a picture, or - to read it in.")
]
MinesOption = Annotated[
    int | None,
    typer.Option(metavar="N", min=0, help="All the mines, flagged or not, if the file does not say."),
]
CutOption = Annotated[
    str | None,
    typer.Option(metavar="SIDES", help="Where the board goes on: all, none, or sides such as top,left."),
]
GameOption = Annotated[
    int | None, typer.Option(metavar="N", min=1, help="Which game of an EVFS set, as inspect numbers them.")
]
StartOption = Annotated[
    str | None,
    typer.Option(metavar="X,Y", show_default="the middle", help="The first open, from 0,0 at the top left."),
]
SeedOption = Annotated[
    int | None, typer.Option(metavar="N", min=0, help="The same seed gives the same boards.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]

_SQUARE = re.compile(r"\s*(-?[0-9]{1,9})\s*,\s*(-?[0-9]{1,9})\s*")


def parse_start(text: str | None, grid: Grid) -> Square:
    if text is None:
        return grid.middle
    if not (match := _SQUARE.fullmatch(text)):
        raise InvalidBoardError(f"--start must be X,Y, such as 3,0, not {text!r}.")
    square = (int(match[1]), int(match[2]))
    if square not in grid:
        last = f"{grid.width - 1},{grid.height - 1}"
        raise InvalidBoardError(f"--start {text.strip()} is off the board, which runs from 0,0 to {last}.")
    return square
