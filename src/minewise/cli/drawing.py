"""Boards as coloured text. Each can be read without its colours too."""

from collections.abc import Callable, Iterator
from functools import partial

from rich.console import Console
from rich.text import Text

from minewise.coach.analysis import Answer
from minewise.core.grid import Square
from minewise.core.layout import Layout
from minewise.core.position import Position
from minewise.core.ring import RingedGrid, surround
from minewise.solver.solution import Solution
from minewise.text.numbers import percent

Cell = tuple[str, str]
"""A square's symbol and style."""

_CELL_WIDTH = 3
_LABEL_WIDTH = 4
_NUMBER_STYLES = ("dim", "bright_blue", "green", "red", "magenta", "yellow", "cyan", "bold", "bright_black")
SAFE = ("ok", "bold color(16) on color(77)")
MINE = ("*", "bold color(231) on color(124)")
COVERED = ("#", "dim")
FLAG = ("F", "red")
HIDDEN = ("_", "dim")
BEYOND = ("~", "dim")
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


def draw_board(console: Console, position: Position, cell_at: Callable[[Square], Cell]) -> Iterator[Text]:
    """Yield the board line by line, with a line of squares past each cut, in bands that fit the terminal."""
    columns, rows = list_lines(position)
    bands = -(-len(columns) // count_fitting(console.width)) if console.is_terminal else 1
    band_width = -(-len(columns) // bands)

    def cell_or_beyond(square: Square) -> Cell:
        return cell_at(square) if square in position.grid else BEYOND

    for left in range(0, len(columns), band_width):
        yield from draw_cells(cell_or_beyond, columns[left : left + band_width], rows)
        yield Text()


def list_lines(position: Position) -> tuple[range, range]:
    """The columns and the rows to draw."""
    grid = surround(position).grid
    return (grid.xs, grid.ys) if isinstance(grid, RingedGrid) else (range(grid.width), range(grid.height))


def draw_key(position: Position, *entries: tuple[Cell, str]) -> Text:
    """What the symbols mean, with those for any squares that the position has out of view."""
    unseen = [(BEYOND, "beyond the cut")] * bool(position.cut) + [(HIDDEN, "hidden")] * bool(position.hidden)
    return Text("   ").join(Text.assemble(cell, f" {meaning}") for cell, meaning in (*entries, *unseen))


def draw_solution(console: Console, position: Position, solution: Answer) -> Iterator[Text]:
    """Yield the board with what is known of each square, and then its key."""
    yield from draw_board(console, position, partial(_cell, position, solution))
    rest = (_risk(0.25), "% chance of a mine") if isinstance(solution, Solution) else (COVERED, "not proved")
    yield draw_key(position, (SAFE, "safe"), (MINE, "mine"), rest, ((">", BEST_STYLE), "best"))


def _cell(position: Position, solution: Answer, square: Square) -> Cell:
    if square in position.numbers:
        return number_cell(position.numbers[square])
    if square in position.hidden:
        return HIDDEN
    if square in solution.mines:
        return MINE
    if square in solution.safe:
        symbol, style = SAFE
    else:
        symbol, style = _risk(solution.odds[square]) if isinstance(solution, Solution) else COVERED
    return (f">{symbol}", BEST_STYLE) if square == solution.best else (symbol, style)


def _risk(chance: float) -> Cell:
    """A risk's cell. It has two digits, so that it passes neither for an open number nor for a certainty."""
    digits = percent(min(0.99, max(0.01, chance))).removesuffix("%").zfill(2)
    return digits, f"color(16) on color({_RISK_COLOURS[int(digits) // 10]})"
