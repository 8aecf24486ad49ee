"""All the deductions of a position, simplest first."""

from contextlib import suppress

from minewise.core.position import Position
from minewise.core.ring import usable_total
from minewise.solver.budget import STEP_LIMIT, Budget
from minewise.solver.deducer import Deducer, Deduction
from minewise.solver.errors import WorkLimitError
from minewise.solver.logic import Logic
from minewise.solver.single_numbers import read_frontier
from minewise.solver.solution import solve


def deduce(
    position: Position, logic: Logic | str = Logic.FULL, *, step_limit: int | None = STEP_LIMIT
) -> list[Deduction]:
    """All that `logic` proves without opening a square, each step by the weakest logic that gives one.

    Flags are ignored, and squares that the position gives as known are not proved again. Raises as `solve`
    does, except that only full logic can run into the step limit. A step may settle squares that are hidden
    or lie just past a cut, since later steps rest on them.
    """
    logic = Logic(logic)
    # Weak logic can miss a contradiction, and would then prove nonsense.
    with suppress(WorkLimitError):
        solve(position, step_limit=step_limit)
    frontier = read_frontier(position, Budget(None), singles=False).frontier
    deducer = Deducer(frontier, Budget(step_limit), counted=usable_total(position) is not None)
    rules = {
        Logic.SINGLE: deducer.by_single,
        Logic.PAIRS: deducer.by_pair,
        Logic.COUNTER: deducer.by_counter,
        Logic.FULL: deducer.by_counting,
    }
    allowed = [rule for level, rule in rules.items() if level <= logic]
    deductions = []
    while found := next(filter(None, (list(rule()) for rule in allowed)), None):
        deductions += found
    return deductions
