"""Draws a hint's proof step by step, for `hint` and `review`."""

from functools import partial

from rich.console import Console
from rich.text import Text

from minewise.cli.drawing import (
    BEST_STYLE,
    BEYOND,
    COVERED,
    FLAG,
    HIDDEN,
    MINE,
    SAFE,
    Cell,
    count_fitting,
    draw_cells,
    draw_key,
    list_lines,
    number_cell,
)
from minewise.coach.hints import Hint
from minewise.coach.wording.steps import Step
from minewise.core.grid import Square
from minewise.core.position import Position
from minewise.text.messages import Tone
from minewise.text.wording import to_spans

_MARGIN = 2
_BLUE, _ORANGE = "bold color(231) on color(26)", "bold color(16) on color(214)"
_SUPPOSED = "color(16) on color(183)"
_TONES: dict[Tone | None, str] = {
    "number": "bold",
    "blue": _BLUE,
    "orange": _ORANGE,
    "safe": "green",
    "mine": "bold red",
    "guess": BEST_STYLE,
}


def print_steps(console: Console, position: Position, found: Hint) -> None:
    """Each step's words, over the part of the board that the whole proof uses."""
    squares = [found.square, *(square for step in found.steps for square in _list_cells(position, step))]
    xs, ys = list_lines(position)
    columns, rows = _span([x for x, _ in squares], xs), _span([y for _, y in squares], ys)
    fitting = count_fitting(console.width) if console.is_terminal else len(columns)
    for number, step in enumerate(found.steps, 1):
        spans = [(text, _TONES.get(tone, "")) for text, tone in to_spans(step.words)]
        words = Text.assemble(f"{number}. " if len(found.steps) > 1 else "", *spans)
        console.print(words, soft_wrap=not console.is_terminal)
        cell_at = partial(_cell, position, _list_cells(position, step))
        for first in range(0, len(columns), fitting):
            for line in draw_cells(cell_at, columns[first : first + fitting], rows):
                console.print(line, soft_wrap=True)
        console.print()
    console.print(_draw_legend(position, found))


def _span(places: list[int], lines: range) -> range:
    return range(max(lines.start, min(places) - _MARGIN), min(lines.stop, max(places) + _MARGIN + 1))


def _list_cells(position: Position, step: Step) -> dict[Square, Cell]:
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


def _cell(position: Position, picked: dict[Square, Cell], square: Square) -> Cell:
    if square in picked:
        return picked[square]
    if square in position.numbers:
        return number_cell(position.numbers[square])
    if square in position.known_mines:
        return MINE[0], "red"
    if square in position.hidden:
        return HIDDEN
    if square not in position.grid:
        return BEYOND
    return FLAG if square in position.flags else COVERED


def _draw_legend(position: Position, found: Hint) -> Text:
    entries = [(COVERED, "covered")]
    for entry, meaning, fields in (
        (("b", _BLUE), "first number and its group", [step.blue for step in found.steps if not step.guess]),
        (("b", _BLUE), "safest square", [step.blue for step in found.steps if step.guess]),
        (("o", _ORANGE), "second number", [step.orange for step in found.steps]),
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
    return draw_key(position, *entries)
