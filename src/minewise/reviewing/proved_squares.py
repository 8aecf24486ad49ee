"""Keeps what a player could have proved so far, so that most moves need no solve."""

from typing import NamedTuple

from minewise.core.game import GameState
from minewise.core.grid import Bits
from minewise.core.layout import Layout
from minewise.solver.bit_rules import prove_next
from minewise.solver.counting.frontier import Clue, read_surroundings
from minewise.solver.counting.tracking import RegionTracker
from minewise.solver.guessing.safest import most_informative
from minewise.solver.solution import Solution


class Assessment(NamedTuple):
    """What a solve would say of a move, in a position that has a safe square."""

    risk: float
    safe: Bits
    mines: Bits
    best: Bits


class ProvedSquares:
    """The squares proved so far. They stay proved while the board is the same and nothing is covered again.

    The layout serves only as a shortcut to what the open numbers say, as it does in self-play.
    """

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._tracker = RegionTracker(layout.grid)
        self._opened: Bits = 0
        self._seen: Bits = 0
        self._proved: Bits = 0

    def follow(self, game: GameState, layout: Layout) -> "ProvedSquares":
        """What is proved in the game as it now stands: this, unless its proofs no longer hold."""
        seen = game.opened | game.exploded | game.scanned
        if self._seen & ~seen or self._opened & ~game.opened or layout != self._layout:
            return ProvedSquares(layout).follow(game, layout)
        self._opened, self._seen = game.opened, seen
        self._proved |= seen
        return self

    def assess(self, squares: Bits) -> Assessment | None:
        """The assessment of an open or a chord, or None if it takes a whole solve. Raises `WorkLimitError`.

        When the risk is 0, nothing else is worked out.
        """
        layout, grid = self._layout, self._layout.grid
        while squares & ~(self._proved & layout.safe_bits):
            if not (found := prove_next(layout, self._opened, ~self._proved) or self._prove_by_regions()):
                break
            self._proved |= found
        else:
            return Assessment(0.0, 0, 0, 0)
        safe, mines = self._proved & layout.safe_bits & ~self._opened, self._proved & layout.mine_bits
        if not (safe and self._tracker.total_proves_nothing()):
            return None
        risk = 1.0 if squares & mines else self._tracker.measure_risk(squares & ~safe, self._read_clues)
        return Assessment(risk, safe, mines, most_informative(grid, safe, grid.everything & ~self._proved))

    def learn(self, solution: Solution) -> None:
        self._proved |= self._layout.grid.bits(solution.safe | solution.mines)

    def _prove_by_regions(self) -> Bits:
        undecided = self._layout.grid.everything & ~self._proved
        mines_left = (self._layout.mine_bits & undecided).bit_count()
        safe, mines = self._tracker.update(self._opened, undecided, mines_left, self._read_clues)
        return safe | mines

    def _read_clues(self, squares: Bits) -> dict[int, Clue]:
        grid = self._layout.grid
        undecided = grid.everything & ~self._proved
        numbers = self._opened & grid.spread(squares)
        return read_surroundings(grid, numbers, undecided, self._layout.mine_bits & undecided)
