"""What a player can see. It holds no layout, so nothing that takes a position can cheat."""

from collections.abc import Mapping
from dataclasses import dataclass

from minewise.core.errors import InvalidBoardError, check_type
from minewise.core.grid import Grid, Square, describe
from minewise.core.position_text import parse_mine_text


@dataclass(frozen=True)
class Position:
    """What a player sees. Take one from a game, or build one with `parse`.

    The grid and `known_safe` serve the package itself, and are no part of the public interface.
    """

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

    def __post_init__(self) -> None:
        for square, number in self.numbers.items():
            self.grid.index(square)
            if not isinstance(number, int) or not 0 <= number <= 8:
                raise InvalidBoardError(f"The number at {describe(square)} is {number!r}, not 0 to 8.")
        for square in self.known_mines:
            if square in self.numbers or square in self.known_safe:
                raise InvalidBoardError(f"The square at {describe(square)} is given as both a mine and safe.")

    @property
    def width(self) -> int:
        return self.grid.width

    @property
    def height(self) -> int:
        return self.grid.height

    @classmethod
    def parse(cls, text: str) -> "Position":
        """Read `.mine` text. Raises `InvalidBoardError`, naming the line at fault.

        Whether any layout fits the numbers is left to the solver.
        """
        check_type(text, str)
        size, rows = parse_mine_text(text)
        symbols = {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}
        return cls(
            size.grid,
            size.mines,
            numbers={square: int(symbol) for square, symbol in symbols.items() if symbol.isdigit()},
            flags=frozenset(square for square, symbol in symbols.items() if symbol == "F"),
            known_mines=frozenset(square for square, symbol in symbols.items() if symbol in "?M"),
        )


def check_position(position: Position) -> None:
    check_type(position, Position, "Pass a game's .position, or use Position.parse(text).")
