"""Everything that the page and the command line show about one position."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from minewise.coach.hints import Hint, find_hint
from minewise.core.grid import Square
from minewise.core.position import Position
from minewise.solver.certainties import Certainties, find_certainties
from minewise.solver.errors import ImpossiblePositionError, WorkLimitError, reason_of
from minewise.solver.estimate import Estimate, estimate_guess
from minewise.solver.solution import Solution, odds_in_rows, solve
from minewise.text.messages import place, say
from minewise.text.wording import Words

Answer = Solution | Certainties
Rows = list[list[float | None]]
_Found = TypeVar("_Found")

_UNCOUNTED = "With no mine count there are no odds, and only what the numbers alone prove is given."
_CUT = "The board may go on past a cut, so there are no odds, and what is certain holds whatever lies there."
_CUT_AND_UNCOUNTED = (
    "With no mine count there are no odds. The board may go on past a cut, "
    "and what is certain holds whatever lies there."
)
_TANGLED = "This position is too tangled to solve exactly, so there are no odds, and more may be certain."


@dataclass(frozen=True)
class AnalysisQuery:
    position: Position
    odds: bool
    hint: bool
    near: Square | None
    may_be_whole: bool = False
    """Whether the position's cuts are only a doubt, so that the answer for a whole board is wanted too."""
    safe_first: bool = False
    fair: bool = False


@dataclass(frozen=True)
class Analysis:
    odds: Rows | None = None
    """Rows of each covered square's chance of a mine: exactly 0 or 1 only when that is certain."""
    hint: Hint | None = None
    fault: str | None = None
    """Why what was asked for is missing: no layout fits, or it is too tangled, cut or has no count."""
    fault_square: Square | None = None
    certain: Rows | None = None
    """What stands in for the odds: 0 for a square still proved safe, 1 for a mine, and None for the rest."""
    fault_words: Words | None = None
    """`fault`, if it names a square."""
    estimate: Estimate | None = None
    """The guess to make, if the position has a cut and nothing is safe."""
    if_whole: "Analysis | None" = None
    """The same for a board that ends at every cut. None if that was not asked for, or no layout fits it."""


def analyse(query: AnalysisQuery) -> Analysis:
    position = query.position
    try:
        analysis = _analyse(position, query)
    except ImpossiblePositionError as error:
        if error.square is None:
            return Analysis(fault=str(error))
        words = say(
            "fault.number", square=place(position.grid, [error.square], "fault"), reason=reason_of(error)
        )
        return Analysis(fault=str(error), fault_square=error.square, fault_words=words)
    if not query.may_be_whole:
        return analysis
    return replace(analysis, if_whole=ask_if_whole(position, partial(_analyse, query=query)))


def ask_if_whole(position: Position, ask: Callable[[Position], _Found]) -> _Found | None:
    """What `ask` finds if the board ends at every cut. None if there is no cut, or no layout fits then."""
    if position.cut:
        with suppress(ImpossiblePositionError):
            return ask(replace(position, cut=frozenset()))
    return None


def find_answer(position: Position) -> tuple[Answer, str]:
    """The solution with exact odds, or else what is certain, with a sentence on why there are no odds."""
    lack = explain_no_odds(position)
    if not lack:
        with suppress(WorkLimitError):
            return solve(position), ""
    found = find_certainties(position)
    return found, lack if found.is_complete and lack else _TANGLED


def explain_no_odds(position: Position) -> str:
    """Why no amount of work would give the position odds, or nothing if some would."""
    if position.mine_count is None:
        return _CUT_AND_UNCOUNTED if position.cut else _UNCOUNTED
    return _CUT if position.cut else ""


def find_estimate(position: Position, answer: Answer) -> Estimate | None:
    """The guess to make, if the position has a cut and nothing is safe."""
    if position.cut and isinstance(answer, Certainties) and answer.is_complete:
        return estimate_guess(position, answer)
    return None


def _analyse(position: Position, query: AnalysisQuery) -> Analysis:
    answer, caveat = find_answer(position) if query.odds else (None, "")
    hint = None
    try:
        hint = (
            find_hint(position, query.near, safe_first=query.safe_first, fair=query.fair)
            if query.hint
            else None
        )
    except WorkLimitError as error:
        caveat = caveat or str(error)
    if not isinstance(answer, Certainties):
        return Analysis(odds_in_rows(answer) if answer else None, hint, caveat or None)
    certain = _to_rows(position, answer)
    return Analysis(hint=hint, fault=caveat, certain=certain, estimate=find_estimate(position, answer))


def _to_rows(position: Position, found: Certainties) -> Rows:
    chances = dict.fromkeys(found.safe, 0.0) | dict.fromkeys(found.mines, 1.0)
    return [[chances.get((x, y)) for x in range(position.width)] for y in range(position.height)]
