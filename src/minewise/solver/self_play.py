"""Self-play: clears a known layout using only what a player could deduce."""

from collections.abc import Callable

from minewise.core.grid import Bits, Grid, Square, to_square
from minewise.core.layout import Layout, check_layout
from minewise.solver.bit_rules import follow_singles, prove_by_pairs
from minewise.solver.budget import STEP_LIMIT, Budget
from minewise.solver.counting.frontier import Frontier, read_surroundings
from minewise.solver.counting.layout_count import LayoutCount, count_layouts, prove_by_total, prove_region
from minewise.solver.counting.regions import split_regions
from minewise.solver.guessing.guess import choose_guess
from minewise.solver.logic import Logic


class SelfPlay:
    """A game under way, always played as far as single numbers lead. `start` is the first open's bit."""

    def __init__(self, grid: Grid, mines: Bits, start: Bits, step_limit: int | None = STEP_LIMIT) -> None:
        self.grid = grid
        self.step_limit = step_limit
        """The limit for each position on the way."""
        self.opened = 0
        self.hidden_safe = grid.everything ^ mines
        self.hidden_mines = mines
        self.uses = {Logic.PAIRS: 0, Logic.COUNTER: 0, Logic.FULL: 0}
        """How often play was stuck until that logic was applied."""
        self.counting_steps = 0
        self.reveal(start)

    @property
    def is_cleared(self) -> bool:
        return not self.hidden_safe

    def reveal(self, squares: Bits) -> None:
        """Open the safe ones of these squares, mark the mines, and follow the single numbers from there."""
        self.opened, self.hidden_safe, self.hidden_mines = follow_singles(
            self.grid.stride, self.opened, self.hidden_safe, self.hidden_mines & ~squares, squares
        )

    def advance(self, logic: Logic) -> bool:
        """Get unstuck once, by the weakest means up to `logic`. False if that takes a guess."""
        if logic is Logic.SINGLE:
            return False
        used = Logic.PAIRS
        proved = prove_by_pairs(self.grid.stride, self.opened, self.hidden_safe, self.hidden_mines)
        if not proved and not self.hidden_mines and logic is not Logic.PAIRS:
            used, proved = Logic.COUNTER, self.hidden_safe
        if not proved and logic is Logic.FULL:
            used, proved = Logic.FULL, self._prove_by_counting()
        if proved:
            self.uses[used] += 1
            self.reveal(proved)
        return bool(proved)

    def clear(self, logic: Logic) -> bool:
        """Play on until the board is cleared or `logic` proves no more, and say whether it is cleared."""
        while self.hidden_safe and self.advance(logic):
            pass
        return self.is_cleared

    def clear_guessing(self, choose: Callable[[Frontier, LayoutCount], Bits] = choose_guess) -> bool:
        """Play to the end, guessing wherever nothing is certain, and say whether the game is won."""
        while not self.clear(Logic.COUNTER):
            frontier = self.frontier()
            count = count_layouts(frontier, split_regions(frontier), Budget(self.step_limit))
            chosen = count.safe or choose(frontier, count)
            if chosen & self.hidden_mines:
                return False
            self.reveal(chosen | count.mines)
        return True

    def frontier(self) -> Frontier:
        """What the player knows now."""
        undecided = self.hidden_safe | self.hidden_mines
        numbers = self.opened & self.grid.spread(undecided)
        clues = read_surroundings(self.grid, numbers, undecided, self.hidden_mines)
        return Frontier(self.grid, undecided, self.hidden_mines.bit_count(), clues)

    def _prove_by_counting(self) -> Bits:
        """The squares that all layouts agree on, or none unless a safe one is among them."""
        frontier = self.frontier()
        regions = split_regions(frontier)
        budget = Budget(self.step_limit)
        proved = 0
        for region in regions:
            safe, mines = prove_region(frontier, region, budget)
            proved |= safe | mines
        if not proved & self.hidden_safe and self._total_may_matter(frontier):
            safe, mines = prove_by_total(frontier, regions, budget)
            proved |= safe | mines
        self.counting_steps += budget.spent
        return proved if proved & self.hidden_safe else 0

    def _total_may_matter(self, frontier: Frontier) -> bool:
        """False when the interior has mines and room to spare, however the frontier is filled."""
        beside_numbers = (frontier.undecided & self.grid.spread(self.opened)).bit_count()
        return min(frontier.mines_left, self.hidden_safe.bit_count()) <= beside_numbers


def cleared_by(layout: Layout, start: Square, *, step_limit: int | None = STEP_LIMIT) -> Logic | None:
    """The weakest logic that clears the layout from `start` without a guess, or None if none does.

    Raises `WorkLimitError` if a position on the way takes more than `step_limit` steps; None is no limit.
    """
    check_layout(layout)
    first = layout.grid.bit(to_square(start))
    if first & layout.mine_bits:
        return None
    game = SelfPlay(layout.grid, layout.mine_bits, first, step_limit)
    return next((logic for logic in Logic if game.clear(logic)), None)
