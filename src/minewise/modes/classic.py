"""Classic Minesweeper, on an ordinary or a no-guess board."""

from dataclasses import dataclass

from minewise.core.errors import InvalidBoardError
from minewise.core.game import Rules
from minewise.core.size import PRESETS, Size
from minewise.dealer.grade import Grade

SHORTEST_SIDE = 4
LONGEST_SIDE = 100
RESERVED_SQUARES = 9
"""The first open and its neighbours."""


def check_size(width: object, height: object, mines: object) -> Size:
    """The size, if it can be played. Raises `InvalidBoardError` with the valid range otherwise."""
    width = _whole_number("Width", width, SHORTEST_SIDE, LONGEST_SIDE)
    height = _whole_number("Height", height, SHORTEST_SIDE, LONGEST_SIDE)
    return Size(width, height, _whole_number("Mines", mines, 1, width * height - RESERVED_SQUARES))


def _whole_number(name: str, value: object, low: int, high: int) -> int:
    if type(value) is not int or not low <= value <= high:
        raise InvalidBoardError(f"{name} must be a whole number from {low} to {high}.")
    return value


@dataclass(frozen=True)
class Setup:
    """The game that a player asks for."""

    width: int
    height: int
    mines: int
    no_guess: bool = False
    grade: Grade | None = None
    marked_start: bool = False

    def __post_init__(self) -> None:
        check_size(self.width, self.height, self.mines)
        if not self.no_guess and (self.grade or self.marked_start):
            raise InvalidBoardError("Only a no-guess board can have a grade or a marked start.")

    @property
    def size(self) -> Size:
        return Size(self.width, self.height, self.mines)

    @property
    def preset(self) -> str | None:
        return next((name for name, size in PRESETS.items() if size == self.size), None)

    @property
    def slot(self) -> str:
        """A player has one unfinished game, and one set of records, for each slot."""
        return f"{'no-guess' if self.no_guess else 'classic'}/{self.preset or self.size}"

    @property
    def title(self) -> str:
        name = (
            self.preset.title()
            if self.preset
            else f"{self.width}\N{MULTIPLICATION SIGN}{self.height}/{self.mines}"
        )
        return f"{name} No-Guess" if self.no_guess else name

    @property
    def rules(self) -> Rules:
        grid = self.size.grid
        return Rules(grid, self.mines, grid.middle if self.marked_start else None)
