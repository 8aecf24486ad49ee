"""What is certain in a position that has no odds: it has a cut or no mine total, or is too tangled."""

from dataclasses import dataclass

from minewise.core.grid import Square
from minewise.core.position import Position
from minewise.core.ring import surround
from minewise.solver.budget import STEP_LIMIT, Budget
from minewise.solver.counting.layout_count import impossible_total, prove_region
from minewise.solver.counting.regions import split_regions
from minewise.solver.deducer import settle_by_pairs
from minewise.solver.errors import WorkLimitError
from minewise.solver.guessing.safest import most_informative
from minewise.solver.single_numbers import read_frontier


@dataclass(frozen=True)
class Certainties:
    safe: frozenset[Square]
    mines: frozenset[Square]
    """The certain mines. As in a `Solution`, these and `safe` include what the position gives as known."""
    best: Square | None
    """The safe square to open next, or None if there is none."""
    is_complete: bool
    """Whether it is all that the numbers prove. If not, some region was too tangled to count."""


def find_certainties(position: Position, *, step_limit: int | None = STEP_LIMIT) -> Certainties:
    """What single numbers and pairs prove, and what each region proves that can be counted within the limit.

    Only squares in view are given. It never raises `WorkLimitError`. It raises `ImpossiblePositionError` for
    a contradiction that it meets, but one can hide in a tangled region.
    """
    position = surround(position)
    grid, budget = position.grid, Budget(step_limit)
    safe, mines, whole = read_frontier(position, Budget(None))
    more_safe, more_mines = settle_by_pairs(whole)
    is_complete = True
    frontier = whole.without(more_safe, more_mines)
    for region in sorted(split_regions(frontier), key=len):
        try:
            region_safe, region_mines = prove_region(frontier, region, budget)
        except WorkLimitError:
            is_complete = False
            break
        more_safe |= region_safe
        more_mines |= region_mines
    safe |= more_safe
    mines |= more_mines

    uncertain = whole.undecided & ~(safe | mines)
    if position.mine_count is not None:
        mines_left = position.mine_count - mines.bit_count()
        if not 0 <= mines_left <= uncertain.bit_count():
            raise impossible_total(mines_left, uncertain.bit_count())
        if not mines_left:
            safe, uncertain = safe | uncertain, 0
        elif mines_left == uncertain.bit_count():
            mines, uncertain = mines | uncertain, 0
    in_view = ~grid.bits(position.hidden)
    safe, mines = safe & in_view, mines & in_view
    best = next(iter(grid.squares(most_informative(grid, safe, uncertain))), None)
    return Certainties(grid.square_set(safe), grid.square_set(mines), best, is_complete)
