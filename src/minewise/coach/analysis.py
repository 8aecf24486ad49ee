"""Everything that the page and the command line show about one position."""

from contextlib import suppress
from dataclasses import dataclass

from minewise.coach.hints import Hint, find_hint
from minewise.core.grid import Square
from minewise.core.position import Position
from minewise.solver.certainties import Certainties, find_certainties
from minewise.solver.errors import ImpossiblePositionError, WorkLimitError, reason_of
from minewise.solver.solution import Solution, odds_in_rows, solve
from minewise.text.messages import place, say
from minewise.text.wording import Words

Answer = Solution | Certainties
Rows = list[list[float | None]]

UNCOUNTED = "With no mine count there are no odds, and only what the numbers alone prove is given."
_TANGLED = "This position is too tangled to solve exactly, so there are no odds, and more may be certain."


@dataclass(frozen=True)
class AnalysisQuery:
    position: Position
    odds: bool
    hint: bool
    near: Square | None
    counted: bool = True
    """Whether the position's mine count is known."""


@dataclass(frozen=True)
class Analysis:
    odds: Rows | None = None
    """Rows of each covered square's chance of a mine: exactly 0 or 1 only when that is certain."""
    hint: Hint | None = None
    fault: str | None = None
    """Why what was asked for is missing: no layout fits, the position is too tangled, or it has no count."""
    fault_square: Square | None = None
    certain: Rows | None = None
    """What stands in for the odds: 0 for a square still proved safe, 1 for a mine, and None for the rest."""
    fault_words: Words | None = None
    """`fault`, if it names a square."""


def analyse(query: AnalysisQuery) -> Analysis:
    position, counted = query.position, query.counted
    try:
        answer, caveat = find_answer(position, counted=counted) if query.odds else (None, "")
        if isinstance(answer, Certainties):
            hint = None
            with suppress(WorkLimitError):
                hint = find_hint(position, query.near, counted=counted) if query.hint else None
            return Analysis(hint=hint, fault=caveat, certain=_to_rows(position, answer))
        hint = find_hint(position, query.near, counted=counted) if query.hint else None
    except ImpossiblePositionError as error:
        if error.square is None:
            return Analysis(fault=str(error))
        words = say("fault.number", square=place(position.grid, [error.square]), reason=reason_of(error))
        return Analysis(fault=str(error), fault_square=error.square, fault_words=words)
    except WorkLimitError as error:
        return Analysis(fault=str(error))
    return Analysis(odds_in_rows(answer) if answer else None, hint)


def find_answer(position: Position, *, counted: bool) -> tuple[Answer, str]:
    """The exact solution or else what is certain, with a sentence on why it is not the solution."""
    if counted:
        with suppress(WorkLimitError):
            return solve(position), ""
    found = find_certainties(position, counted=counted)
    return found, UNCOUNTED if found.is_complete and not counted else _TANGLED


def _to_rows(position: Position, found: Certainties) -> Rows:
    chances = dict.fromkeys(found.safe, 0.0) | dict.fromkeys(found.mines, 1.0)
    return [[chances.get((x, y)) for x in range(position.width)] for y in range(position.height)]
