"""A board's dimensions and mine count."""

import re
from dataclasses import dataclass
from functools import cached_property

from minewise.core.errors import InvalidBoardError
from minewise.core.grid import Grid

_DIMENSIONS = re.compile(r"\s*[x\N{MULTIPLICATION SIGN}]\s*".join([r"([0-9]{1,9})"] * 3), re.IGNORECASE)


def is_size(text: str) -> bool:
    """Whether the text is `WIDTHxHEIGHTxMINES`, in range or not."""
    return _DIMENSIONS.fullmatch(text) is not None


@dataclass(frozen=True)
class Size:
    width: int
    height: int
    mines: int

    def __post_init__(self) -> None:
        squares = self.grid.width * self.grid.height
        if not isinstance(self.mines, int) or not 0 <= self.mines <= squares:
            raise InvalidBoardError(
                f"A {self.width}x{self.height} board holds 0 to {squares} mines, not {self.mines}."
            )

    @classmethod
    def parse(cls, text: str) -> "Size":
        """Read `beginner`, `intermediate`, `expert` or `WIDTHxHEIGHTxMINES`, in either letter case."""
        name = text.strip().lower()
        if name in PRESETS:
            return PRESETS[name]
        if match := _DIMENSIONS.fullmatch(name):
            return cls(*map(int, match.groups()))
        raise InvalidBoardError(
            f"{text!r} is not a board: use {', '.join(PRESETS)} or WIDTHxHEIGHTxMINES, such as 20x20x70."
        )

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.width, self.height)

    def __str__(self) -> str:
        return f"{self.width}x{self.height}x{self.mines}"


PRESETS = {"beginner": Size(9, 9, 10), "intermediate": Size(16, 16, 40), "expert": Size(30, 16, 99)}
