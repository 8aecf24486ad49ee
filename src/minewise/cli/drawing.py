"""Boards as coloured text. Each can be read without its colours too."""

from collections.abc import Callable, Iterator
from functools import partial

from rich.text import Text

from minewise.coach.analysis import Answer
from minewise.core.grid import Square
from minewise.core.layout import Layout
from minewise.core.position import Position
from minewise.solver.solution import Solution
from minewise.text.numbers import percent

Cell = tuple[str, str]
"""A square's symbol and style."""

_CELL_WIDTH = 3
_LABEL_WIDTH = 4
_NUMBER_STYLES = ("dim", "bright_blue", "green", "red", "magenta", "yellow", "cyan", "bold", "bright_black")
SAFE = ("ok", "bold color(16) on color(77)")
MINE = ("*", "bold color(231) on color(124)")
_UNDECIDED = ("#", "dim")
BEST_STYLE = "bold color(16) on color(51)"
_RISK_COLOURS = (194, 230, 229, 222, 222, 215, 215, 209, 209, 203)
"""A background for each tenth of risk, from pale green through amber to red."""


def draw_layout(layout: Layout, start: Square | None = None) -> list[Text]:
    """The mines as `*` and the rest as `.`, with any start picked out."""
    rows = [Text(" ".join(row)) for row in layout.rows]
    for row in rows:
        row.highlight_regex(r"\*", "bold red")
    if start:
        x, y = start
        rows[y].stylize(BEST_STYLE, 2 * x, 2 * x + 1)
    return rows


def draw_cells(cell_at: Callable[[Square], Cell], columns: range, rows: range) -> Iterator[Text]:
    """Yield part of a board line by line, with its columns and rows numbered from 1."""
    # Two digits keep the labels apart on boards over 99 wide.
    yield Text(" " * _LABEL_WIDTH + "".join(str(x + 1)[-2:].center(_CELL_WIDTH) for x in columns), "dim")
    for y in rows:
        cells = (cell_at((x, y)) for x in columns)
        padded = ((symbol.center(_CELL_WIDTH), style) for symbol, style in cells)
        yield Text.assemble((f"{y + 1} ".rjust(_LABEL_WIDTH), "dim"), *padded)


def count_fitting(characters: int) -> int:
    """How many squares fit on a line of this length."""
    return max(1, (characters - _LABEL_WIDTH) // _CELL_WIDTH)


def number_cell(number: int) -> Cell:
    return str(number or "."), _NUMBER_STYLES[number]


def draw_solution(position: Position, solution: Answer, characters: int | None) -> Iterator[Text]:
    """Yield the board line by line, cut into bands if it is wider than `characters`."""
    width = position.width
    bands = 1 if characters is None else -(-width // count_fitting(characters))
    band_width = -(-width // bands)
    for left in range(0, width, band_width):
        band = range(width)[left : left + band_width]
        yield from draw_cells(partial(_cell, position, solution), band, range(position.height))
        yield Text()


def draw_legend(*, with_odds: bool) -> Text:
    rest = (_risk(0.25), " % chance of a mine   ") if with_odds else (_UNDECIDED, " not proved   ")
    return Text.assemble(SAFE, " safe   ", MINE, " mine   ", *rest, (">", BEST_STYLE), " best")


def _cell(position: Position, solution: Answer, square: Square) -> Cell:
    if square in position.numbers:
        return number_cell(position.numbers[square])
    if square in solution.mines:
        return MINE
    if square in solution.safe:
        symbol, style = SAFE
    else:
        symbol, style = _risk(solution.odds[square]) if isinstance(solution, Solution) else _UNDECIDED
    return (f">{symbol}", BEST_STYLE) if square == solution.best else (symbol, style)


def _risk(chance: float) -> Cell:
    """A risk's cell. It has two digits, so that it passes neither for an open number nor for a certainty."""
    digits = percent(min(0.99, max(0.01, chance))).removesuffix("%").zfill(2)
    return digits, f"color(16) on color({_RISK_COLOURS[int(digits) // 10]})"
