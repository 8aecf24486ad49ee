"""What a player can see. It holds no layout, so nothing that takes a position can cheat."""

from collections.abc import Mapping
from dataclasses import dataclass

from minewise.core.grid import Grid, Square


@dataclass(frozen=True)
class Position:
    grid: Grid
    mine_count: int
    """Every mine on the board, flagged, shown or not."""
    numbers: Mapping[Square, int]
    """The open squares."""
    flags: frozenset[Square] = frozenset()
    """The player's belief, which may be wrong."""
    known_mines: frozenset[Square] = frozenset()
    """Squares shown to be mines."""
    known_safe: frozenset[Square] = frozenset()
    """Covered squares shown to be safe."""
