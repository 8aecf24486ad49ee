"""`minewise solve`."""

import json
from collections.abc import Iterator
from decimal import Decimal

from rich.console import Console

from minewise.cli.drawing import draw_legend, draw_solution
from minewise.cli.errors import print_warning
from minewise.cli.files import load
from minewise.cli.options import JsonOption, MinesOption, PositionArgument
from minewise.cli.reports import in_reading_order, join_warnings
from minewise.coach.analysis import Answer, find_answer
from minewise.core.grid import describe
from minewise.core.position import Position
from minewise.formats import read_position
from minewise.solver.solution import Solution, layouts_of, odds_in_rows

_MOST_LAYOUTS_IN_FULL = 10**15


def solve(file: PositionArgument, mines: MinesOption = None, as_json: JsonOption = False) -> None:
    """Show a position's safe squares, mines and exact odds."""
    contents = load(file, read_position, mines=mines)
    position = contents.position
    assert position is not None
    answer, caveat = find_answer(position)
    warning = join_warnings(contents, caveat)
    print_warning(warning)
    if as_json:
        print(_to_json(answer, warning))
        return
    console = Console(highlight=False, soft_wrap=True)
    for line in draw_solution(position, answer, console.width if console.is_terminal else None):
        console.print(line)
    console.print(draw_legend(with_odds=isinstance(answer, Solution)))
    for sentence in _summarise(position, answer):
        console.print(sentence)


def _to_json(answer: Answer, warning: str) -> str:
    exact = answer if isinstance(answer, Solution) else None
    return json.dumps(
        {
            # `str` refuses an integer of more than 4,300 digits, but not a Decimal.
            "layouts": exact and str(Decimal(layouts_of(exact))),
            "safe": in_reading_order(answer.safe),
            "mines": in_reading_order(answer.mines),
            "odds": exact and odds_in_rows(exact),
            "best": answer.best,
            "win_chance": exact and exact.win_chance,
            "warning": warning or None,
        }
    )


def _summarise(position: Position, answer: Answer) -> Iterator[str]:
    tally = f"Safe: {len(answer.safe)}. Mines: {len(answer.mines)}."
    yield (
        f"Layouts that fit: {_to_amount(layouts_of(answer))}. {tally}"
        if isinstance(answer, Solution)
        else tally
    )
    for square in in_reading_order(position.flags & answer.safe):
        yield f"The flag at {describe(square)} is wrong."
    if answer.best and answer.safe:
        yield f"Best: {describe(answer.best)}, which is safe."
    elif not isinstance(answer, Solution):
        yield "No square is proved safe."
    elif answer.best:
        yield f"Best guess: {describe(answer.best)}, with a {100 * answer.odds[answer.best]:.3g}% risk."
    else:
        yield "Every safe square is open."
    if isinstance(answer, Solution) and answer.layouts != 1 and answer.win_chance is not None:
        yield f"Perfect play from here wins {100 * answer.win_chance:.3g}% of the time."


def _to_amount(layouts: int) -> str:
    return f"{layouts:,}" if layouts <= _MOST_LAYOUTS_IN_FULL else f"about {Decimal(layouts):.2e}"
