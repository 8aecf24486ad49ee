"""Asks the solver whether a way of reading a position is possible at all."""

from dataclasses import replace

from minewise.core.position import Position
from minewise.core.ring import usable_total
from minewise.solver.certainties import find_certainties
from minewise.solver.errors import ImpossiblePositionError, WorkLimitError
from minewise.solver.solution import solve

_STEP_LIMIT = 100_000
"""The solver's steps for one reading. A wrong meaning for a sign shows in far fewer."""


def find_misfit(position: Position) -> ImpossiblePositionError | None:
    """Why no layout fits. None if one does, or if it would take long to tell."""
    try:
        if usable_total(position) is None:
            find_certainties(position, step_limit=_STEP_LIMIT)
        else:
            solve(position, step_limit=_STEP_LIMIT)
    except ImpossiblePositionError as error:
        return error
    except WorkLimitError:
        return None
    return None


def fits_only_as_piece(position: Position | None) -> bool:
    """Whether it has cuts, and no layout would fit without them."""
    if position is None or not position.cut:
        return False
    return find_misfit(replace(position, cut=frozenset(), mine_count=None)) is not None
