"""`minewise solve`."""

import json
from collections.abc import Iterable, Iterator
from decimal import Decimal

from rich.console import Console

from minewise.cli.drawing import draw_legend, draw_solution
from minewise.cli.files import load_position
from minewise.cli.options import JsonOption, PositionArgument
from minewise.core.grid import Square, describe
from minewise.core.position import Position
from minewise.solver import solution as solver

_MOST_LAYOUTS_IN_FULL = 10**15


def solve(file: PositionArgument, as_json: JsonOption = False) -> None:
    """Show a position's safe squares, mines and exact odds."""
    position = load_position(file)
    solution = solver.solve(position)
    if as_json:
        print(_to_json(solution))
        return
    console = Console(highlight=False, soft_wrap=True)
    for line in draw_solution(position, solution, console.width if console.is_terminal else None):
        console.print(line)
    console.print(draw_legend())
    for sentence in _summarise(position, solution):
        console.print(sentence)


def _to_json(solution: solver.Solution) -> str:
    return json.dumps(
        {
            # `str` refuses an integer of more than 4,300 digits, but not a Decimal.
            "layouts": str(Decimal(solution.layouts)),
            "safe": _in_reading_order(solution.safe),
            "mines": _in_reading_order(solution.mines),
            "odds": solver.odds_in_rows(solution),
            "best": solution.best,
            "win_chance": solution.win_chance,
        }
    )


def _summarise(position: Position, solution: solver.Solution) -> Iterator[str]:
    layouts = solution.layouts
    amount = f"{layouts:,}" if layouts <= _MOST_LAYOUTS_IN_FULL else f"about {Decimal(layouts):.2e}"
    yield f"Layouts that fit: {amount}. Safe: {len(solution.safe)}. Mines: {len(solution.mines)}."
    for square in _in_reading_order(position.flags & solution.safe):
        yield f"The flag at {describe(square)} is wrong."
    if solution.best is None:
        yield "Every safe square is open."
    elif solution.safe:
        yield f"Best: {describe(solution.best)}, which is safe."
    else:
        yield f"Best guess: {describe(solution.best)}, with a {100 * solution.odds[solution.best]:.3g}% risk."
    if solution.layouts > 1 and solution.win_chance is not None:
        yield f"Perfect play from here wins {100 * solution.win_chance:.3g}% of the time."


def _in_reading_order(squares: Iterable[Square]) -> list[Square]:
    return sorted(squares, key=lambda square: square[::-1])
