"""`minewise hint`."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from typing import Annotated

import typer
from rich.console import Console
from rich.text import Text

from minewise.cli.drawing import BEST_STYLE, CELL_WIDTH, LABEL_WIDTH, MINE, NUMBER_STYLES, SAFE
from minewise.cli.files import read_file
from minewise.cli.options import JsonOption
from minewise.coach.hints import Hint, Verdict, find_hint
from minewise.coach.steps import Step
from minewise.core.grid import Square
from minewise.core.position import Position
from minewise.formats.mine import read_mine

_NOTHING_LEFT = "Nothing is left to do: every covered square is a marked mine."
_MARGIN = 2
_BLUE, _ORANGE = "bold color(231) on color(26)", "bold color(16) on color(214)"
_SUPPOSED = "color(16) on color(183)"


def hint(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A position as .mine text, or - to read it in.")
    ],
    as_json: JsonOption = False,
) -> None:
    """Show the simplest next move, and why it is right."""
    position = read_mine(read_file(file))
    found = find_hint(position)
    if as_json:
        nothing: dict[str, object] = {
            "square": None,
            "verdict": None,
            "because": [],
            "uses_counter": False,
            "text": _NOTHING_LEFT,
        }
        print(json.dumps(asdict(found) if found else nothing))
    elif found:
        console = Console(highlight=False)
        if found.verdict is not Verdict.GUESS:
            console.print(found.headline, style="bold", end="\n\n")
        print_steps(console, position, found)
    else:
        print(_NOTHING_LEFT)


def print_steps(console: Console, position: Position, found: Hint) -> None:
    """Each step's words, over the part of the board that the whole argument uses."""
    squares = [found.square, *(square for step in found.steps for square in _list_cells(position, step))]
    columns = _span([x for x, _ in squares], position.grid.width)
    rows = _span([y for _, y in squares], position.grid.height)
    fitting = max(1, (console.width - LABEL_WIDTH) // CELL_WIDTH) if console.is_terminal else len(columns)
    for number, step in enumerate(found.steps, 1):
        words = Text(f"{number}. {step.text}" if len(found.steps) > 1 else step.text)
        words.highlight_words(["blue"], _BLUE)
        words.highlight_words(["orange"], _ORANGE)
        console.print(words, soft_wrap=not console.is_terminal)
        for first in range(0, len(columns), fitting):
            for line in _draw(position, step, columns[first : first + fitting], rows):
                console.print(line, soft_wrap=True)
        console.print()
    console.print(_draw_legend(found))


def _span(places: list[int], length: int) -> range:
    return range(max(0, min(places) - _MARGIN), min(length, max(places) + _MARGIN + 1))


def _draw(position: Position, step: Step, columns: range, rows: range) -> Iterator[Text]:
    cells = _list_cells(position, step)
    yield Text(" " * LABEL_WIDTH + "".join(str(x + 1)[-2:].center(CELL_WIDTH) for x in columns), "dim")
    for y in rows:
        row = (cells.get((x, y)) or _plain_cell(position, (x, y)) for x in columns)
        padded = ((symbol.center(CELL_WIDTH), style) for symbol, style in row)
        yield Text.assemble((f"{y + 1} ".rjust(LABEL_WIDTH), "dim"), *padded)


def _list_cells(position: Position, step: Step) -> dict[Square, tuple[str, str]]:
    """The squares that the step picks out. Each has a symbol too, to be read without colour."""
    cells = {square: (f"[{position.numbers[square]}]", "bold reverse") for square in step.numbers}
    cells |= dict.fromkeys(step.given_safe, (SAFE[0], "green"))
    cells |= dict.fromkeys(step.given_mines, (MINE[0], "bold red"))
    cells |= dict.fromkeys(step.supposed_safe, ("ok?", _SUPPOSED))
    cells |= dict.fromkeys(step.supposed_mines, ("*?", _SUPPOSED))
    for group, letter, style in ((step.blue, "b", _BLUE), (step.orange, "o", _ORANGE)):
        cells |= {square: (f"{letter}{position.numbers.get(square, '')}", style) for square in group}
    cells |= dict.fromkeys(step.safe, SAFE) | dict.fromkeys(step.mines, MINE)
    return cells | {step.guess: (">?", BEST_STYLE)} if step.guess else cells


def _plain_cell(position: Position, square: Square) -> tuple[str, str]:
    if square in position.numbers:
        number = position.numbers[square]
        return str(number or "."), NUMBER_STYLES[number]
    if square in position.known_mines:
        return MINE[0], "red"
    return ("F", "red") if square in position.flags else ("#", "dim")


def _draw_legend(found: Hint) -> Text:
    entries = [(("#", "dim"), "covered")]
    for entry, meaning, fields in (
        (("b", _BLUE), "blue", [step.blue for step in found.steps]),
        (("o", _ORANGE), "orange", [step.orange for step in found.steps]),
        (SAFE, "safe", [step.safe for step in found.steps]),
        (MINE, "mine", [step.mines + step.given_mines for step in found.steps]),
        (
            ("?", _SUPPOSED),
            "only supposed",
            [step.supposed_safe + step.supposed_mines for step in found.steps],
        ),
        ((">?", BEST_STYLE), "best guess", [(step.guess,) for step in found.steps if step.guess]),
    ):
        if any(fields):
            entries.append((entry, meaning))
    return Text("   ").join(Text.assemble(entry, f" {meaning}") for entry, meaning in entries)
