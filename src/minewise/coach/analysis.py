"""Everything that the page shows about one position."""

from dataclasses import dataclass

from minewise.coach.hints import Hint, find_hint
from minewise.core.grid import Square
from minewise.core.position import Position
from minewise.solver.errors import ImpossiblePositionError, WorkLimitError
from minewise.solver.solution import odds_in_rows, solve


@dataclass(frozen=True)
class Question:
    position: Position
    odds: bool
    hint: bool
    near: Square | None


@dataclass(frozen=True)
class Analysis:
    odds: list[list[float | None]] | None = None
    """Rows of each covered square's chance of a mine: exactly 0 or 1 only when that is certain."""
    hint: Hint | None = None
    fault: str | None = None
    """Why there is no answer: no layout fits, or the position is too tangled."""
    fault_square: Square | None = None


def analyse(question: Question) -> Analysis:
    position = question.position
    try:
        odds = odds_in_rows(solve(position)) if question.odds else None
        hint = find_hint(position, question.near) if question.hint else None
    except ImpossiblePositionError as error:
        return Analysis(fault=str(error), fault_square=error.square)
    except WorkLimitError as error:
        return Analysis(fault=str(error))
    return Analysis(odds, hint)
