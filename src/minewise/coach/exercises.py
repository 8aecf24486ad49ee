"""The guide's small boards. The solver, not the text, says what their answers are."""

from dataclasses import dataclass
from typing import Literal

from minewise.core.grid import Square
from minewise.core.layout import Layout
from minewise.core.sight import COVERED, FLAG, parse_position
from minewise.solver.deductions import deduce
from minewise.solver.logic import Logic
from minewise.solver.solution import odds_in_rows, solve

Task = Literal["open", "flag", "both", "unflag", "guess"]

# 'o' is open; '.' is safe and '*' a mine, both covered; 'F' is a right flag and 'W' a wrong one.
_PICTURES: dict[str, tuple[Task, Logic, list[str]]] = {
    "full": ("flag", Logic.SINGLE, ["ooooo", "ooooo", "ooo**"]),
    "satisfied": ("open", Logic.SINGLE, ["ooo..", "ooF.*", "ooo.."]),
    "one-two-one": ("both", Logic.PAIRS, [".*.*.", "ooooo", "ooooo"]),
    "below-zero": ("unflag", Logic.SINGLE, ["ooooo", "oFWoo", "oooFo"]),
    "at-zero": ("open", Logic.COUNTER, ["ooF..", "ooF..", "ooFFF", "ooooo"]),
    "guess": ("guess", Logic.FULL, ["o*..*", ".....", "...*."]),
}


@dataclass(frozen=True)
class Exercise:
    task: Task
    rows: list[str]
    mines: int
    safe: list[Square]
    """What the lesson's logic proves. In a guess, the squares with the best odds."""
    proved_mines: list[Square]
    numbers: list[str]
    """What each square shows when opened."""
    odds: list[list[float | None]]


def all_exercises() -> dict[str, Exercise]:
    return {name: _build(*picture) for name, picture in _PICTURES.items()}


def _build(task: Task, logic: Logic, picture: list[str]) -> Exercise:
    layout = Layout.from_rows(["".join("*" if symbol in "*F" else "." for symbol in row) for row in picture])
    across, down = range(layout.grid.width), range(layout.grid.height)
    numbers = ["".join(str(layout.number((x, y))) for x in across) for y in down]
    marks = {".": COVERED, "*": COVERED, "F": FLAG, "W": FLAG}
    rows = ["".join(marks.get(picture[y][x], numbers[y][x]) for x in across) for y in down]
    position = parse_position(rows, len(layout.mines))
    solution, steps = solve(position), deduce(position, logic)
    odds = solution.odds
    safe = [square for step in steps for square in step.safe]
    if task == "guess":
        safe = [square for square in odds if odds[square] == min(odds.values())]
    mines = [square for step in steps for square in step.mines]
    return Exercise(
        task, rows, position.mine_count, sorted(safe), sorted(mines), numbers, odds_in_rows(solution)
    )
