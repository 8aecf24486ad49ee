"""Keeps what a player could have proved so far, so that most moves need no solve."""

from minewise.core.game import GameState
from minewise.core.grid import Bits
from minewise.core.layout import Layout
from minewise.solver.shortcuts import prove_by_pairs
from minewise.solver.solution import Solution


class Knowledge:
    """What is proved stays proved for as long as the board is the same and nothing is covered again.

    The layout serves only as a shortcut to what the open numbers say, as it does in self-play.
    """

    def __init__(self) -> None:
        self._layout: Layout | None = None
        self._seen: Bits = 0
        self._proved: Bits = 0

    def proves_safe(self, game: GameState, layout: Layout, squares: Bits) -> bool:
        """Whether earlier proofs, single numbers and pairs show that all the squares are safe."""
        seen = game.opened | game.exploded | game.scanned
        if self._seen & ~seen or layout != self._layout:
            self._layout, self._proved = layout, 0
        self._seen = seen
        self._proved |= seen
        if squares & layout.mine_bits:
            return False
        grid = layout.grid
        while squares & ~self._proved:
            safe, mines = layout.safe_bits & ~self._proved, layout.mine_bits & ~self._proved
            found = grid.spread(game.opened & ~grid.spread(safe)) & mines
            found |= grid.spread(game.opened & ~grid.spread(mines ^ found)) & safe
            found = found or prove_by_pairs(grid.stride, game.opened, safe, mines)
            if not found:
                return False
            self._proved |= found
        return True

    def learn(self, game: GameState, solution: Solution) -> None:
        self._proved |= game.rules.grid.bits(solution.safe | solution.mines)
