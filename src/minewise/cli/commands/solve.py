"""`minewise solve`."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from decimal import Decimal

from rich.console import Console

from minewise.cli.drawing import draw_solution
from minewise.cli.errors import print_warning
from minewise.cli.options import CutOption, JsonOption, MinesOption, PositionArgument
from minewise.cli.positions import EITHER_WAY, IF_WHOLE, NOT_WHOLE, join_warnings, load_position
from minewise.cli.reports import Report, in_reading_order
from minewise.cli.sighting import print_sighting
from minewise.coach.analysis import Answer, ask_if_whole, find_answer, find_estimate
from minewise.core.grid import describe
from minewise.core.position import Position
from minewise.core.sides import in_order
from minewise.solver.estimate import Estimate
from minewise.solver.solution import Solution, layouts_of, odds_in_rows
from minewise.text.numbers import percent

_MOST_LAYOUTS_IN_FULL = 10**15


def solve(
    file: PositionArgument, mines: MinesOption = None, cut: CutOption = None, as_json: JsonOption = False
) -> None:
    """Show a position's safe squares, mines and exact odds."""
    contents = load_position(file, mines, cut)
    position = contents.position
    assert position is not None
    console = Console(highlight=False, soft_wrap=True)
    if not as_json:
        print_sighting(console, contents)
    answer, caveat = find_answer(position)
    estimate = find_estimate(position, answer)
    whole = ask_if_whole(position, _find) if contents.may_be_whole else None
    warning = join_warnings(contents, caveat)
    print_warning(warning)
    if as_json:
        more = {
            "cut": in_order(position.cut),
            "estimate": estimate and asdict(estimate),
            "if_whole": whole and _report_certain(whole[1]),
            "warning": warning or None,
        }
        print(json.dumps(_report(answer) | more))
        return
    if contents.may_be_whole:
        console.print(EITHER_WAY, style="underline")
    _print(console, position, answer, estimate)
    if contents.may_be_whole:
        console.print()
        console.print(IF_WHOLE if whole else NOT_WHOLE, style="underline" if whole else "")
    if whole:
        _print(console, *whole)


def _find(position: Position) -> tuple[Position, Answer]:
    return position, find_answer(position)[0]


def _report_certain(answer: Answer) -> Report:
    return {"safe": in_reading_order(answer.safe), "mines": in_reading_order(answer.mines)}


def _report(answer: Answer) -> Report:
    exact = answer if isinstance(answer, Solution) else None
    return {
        # `str` refuses an integer of more than 4,300 digits, but not a Decimal.
        "layouts": exact and str(Decimal(layouts_of(exact))),
        **_report_certain(answer),
        "odds": exact and odds_in_rows(exact),
        "best": answer.best,
        "win_chance": exact and exact.win_chance,
    }


def _print(console: Console, position: Position, answer: Answer, estimate: Estimate | None = None) -> None:
    for line in (*draw_solution(console, position, answer), *_summarise(position, answer)):
        console.print(line)
    if estimate:
        console.print(
            f"Best guess: {describe(estimate.square)}, with an estimated risk of {percent(estimate.risk)}, "
            f"assuming that the board goes on and {percent(estimate.density)} of its squares are mines."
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
        yield "Every safe square in view is open." if position.hidden else "Every safe square is open."
    if isinstance(answer, Solution) and answer.layouts != 1 and answer.win_chance is not None:
        yield f"Perfect play from here wins {100 * answer.win_chance:.3g}% of the time."


def _to_amount(layouts: int) -> str:
    return f"{layouts:,}" if layouts <= _MOST_LAYOUTS_IN_FULL else f"about {Decimal(layouts):.2e}"
