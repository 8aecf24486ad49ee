"""The guide's small boards. The solver, not the text, says what their answers are."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from minewise.core.layout import Layout
from minewise.core.position import Position, mines_of
from minewise.core.position_rows import COVERED, FLAG, parse_position, position_rows
from minewise.solver.deductions import deduce
from minewise.solver.logic import Logic
from minewise.solver.solution import Solution, odds_in_rows, solve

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
EXERCISE_NAMES = tuple(_PICTURES)
"""The names of the exercises. Saves and exports hold them."""


@dataclass(frozen=True)
class Answers:
    """What is so in one position. Squares are `y * width + x`."""

    safe: list[int]
    """All that can be proved safe. In a guess, the squares with the best odds."""
    mines: list[int]
    goal_safe: list[int]
    """What the lesson's own logic proves, which is all that it takes to solve it."""
    goal_mines: list[int]


@dataclass(frozen=True)
class Exercise:
    task: Task
    rows: list[str]
    mines: int
    answers: dict[str, Answers]
    """The answers in each position that safe moves can reach, by its joined rows without the flags."""
    numbers: list[str]
    """What each square shows when opened."""
    odds: list[list[float | None]]
    """The odds at the start."""


@cache
def all_exercises() -> dict[str, Exercise]:
    return {name: _build(*picture) for name, picture in _PICTURES.items()}


def _build(task: Task, logic: Logic, picture: list[str]) -> Exercise:
    layout = Layout.from_rows(["".join("*" if symbol in "*F" else "." for symbol in row) for row in picture])
    across, down = range(layout.grid.width), range(layout.grid.height)
    numbers = ["".join(str(layout.number((x, y))) for x in across) for y in down]
    marks = {".": COVERED, "*": COVERED, "F": FLAG, "W": FLAG}
    rows = ["".join(marks.get(picture[y][x], numbers[y][x]) for x in across) for y in down]
    start = replace(parse_position(rows, len(layout.mines)), flags=frozenset())
    answers: dict[str, Answers] = {}
    reached = [start]
    for position in reached:
        key = "".join(position_rows(position))
        if key not in answers:
            solution = solve(position)
            answers[key] = _answer(task, logic, position, solution)
            reached += [
                replace(position, numbers={**position.numbers, square: layout.number(square)})
                for square in sorted(solution.safe)
            ]
    return Exercise(task, rows, mines_of(start), answers, numbers, odds_in_rows(solve(start)))


def _answer(task: Task, logic: Logic, position: Position, solution: Solution) -> Answers:
    odds, steps = solution.odds, deduce(position, logic)
    groups = (
        [square for square in odds if odds[square] == min(odds.values())]
        if task == "guess"
        else solution.safe,
        solution.mines,
        [square for step in steps for square in step.safe],
        [square for step in steps for square in step.mines],
    )
    return Answers(*(sorted(y * position.width + x for x, y in group) for group in groups))
