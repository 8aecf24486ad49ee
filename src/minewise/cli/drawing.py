"""Boards as coloured text. Each can be read without its colours too."""

from collections.abc import Iterator

from rich.text import Text

from minewise.core.grid import Square
from minewise.core.position import Position
from minewise.library import Board
from minewise.solver.solution import Solution

CELL_WIDTH = 3
LABEL_WIDTH = 4
NUMBER_STYLES = ("dim", "bright_blue", "green", "red", "magenta", "yellow", "cyan", "bold", "bright_black")
SAFE = ("ok", "bold color(16) on color(77)")
MINE = ("*", "bold color(231) on color(124)")
BEST_STYLE = "bold color(16) on color(51)"
_RISK_COLOURS = (194, 230, 229, 222, 222, 215, 215, 209, 209, 203)
"""A background for each tenth of risk, from pale green through amber to red."""


def draw_board(board: Board) -> list[Text]:
    """The mines as `*` and the rest as `.`, with the start picked out."""
    rows = [Text(" ".join(row)) for row in board.layout.rows]
    for row in rows:
        row.highlight_regex(r"\*", "bold red")
    x, y = board.start
    rows[y].stylize(BEST_STYLE, 2 * x, 2 * x + 1)
    return rows


def draw_solution(position: Position, solution: Solution, columns: int | None) -> Iterator[Text]:
    """Yield the board line by line, cut into bands if it is wider than `columns` characters."""
    width = position.grid.width
    fitting = width if columns is None else max(1, (columns - LABEL_WIDTH) // CELL_WIDTH)
    bands = -(-width // fitting)
    band_width = -(-width // bands)
    for left in range(0, width, band_width):
        band = range(left, min(left + band_width, width))
        # Two digits keep the labels apart on boards over 99 wide.
        yield Text(" " * LABEL_WIDTH + "".join(str(x + 1)[-2:].center(CELL_WIDTH) for x in band), "dim")
        for y in range(position.grid.height):
            cells = (_cell(position, solution, (x, y)) for x in band)
            padded = ((symbol.center(CELL_WIDTH), style) for symbol, style in cells)
            yield Text.assemble((f"{y + 1} ".rjust(LABEL_WIDTH), "dim"), *padded)
        yield Text()


def draw_legend() -> Text:
    return Text.assemble(
        SAFE,
        " safe   ",
        MINE,
        " mine   ",
        _risk(0.25),
        " % chance of a mine   ",
        (">", BEST_STYLE),
        " best",
    )


def _cell(position: Position, solution: Solution, square: Square) -> tuple[str, str]:
    if square in position.numbers:
        number = position.numbers[square]
        return str(number or "."), NUMBER_STYLES[number]
    if square in solution.mines:
        return MINE
    symbol, style = SAFE if square in solution.safe else _risk(solution.odds[square])
    return (f">{symbol}", BEST_STYLE) if square == solution.best else (symbol, style)


def _risk(chance: float) -> tuple[str, str]:
    """Always two digits, so that it passes neither for an open number nor for a certainty."""
    percent = min(99, max(1, round(100 * chance)))
    return f"{percent:02}", f"color(16) on color({_RISK_COLOURS[percent // 10]})"
