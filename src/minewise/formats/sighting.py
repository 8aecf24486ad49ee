"""What was seen in a picture of a board, doubts included."""

from dataclasses import dataclass

from minewise.core.grid import Grid, Square
from minewise.core.position import Position
from minewise.core.sides import Side


@dataclass(frozen=True)
class Sighting:
    """The likeliest reading of a picture, and where in the picture it lies."""

    rows: tuple[str, ...]
    """H is covered, F a flag, a digit open, * a shown mine, and _ a square that something hides."""
    unsure: frozenset[Square]
    """The squares that may be misread."""
    cut: frozenset[Side]
    """The sides on which the board's own edge was not clearly seen."""
    unsure_sides: frozenset[Side]
    """Those of `cut` that look like the board's edge, but not beyond doubt."""
    counter: int | None
    """What the picture's count of mines left shows, if it has one."""
    box: tuple[float, float, float, float]
    """The left, top, right and bottom of the rows, as shares of the upright picture's width and height."""

    def showing(self, symbols: str) -> frozenset[Square]:
        return frozenset(
            (x, y) for y, row in enumerate(self.rows) for x, symbol in enumerate(row) if symbol in symbols
        )

    @property
    def hidden(self) -> frozenset[Square]:
        """The squares on which no answer may rest."""
        return self.unsure | self.showing("_")

    @property
    def mine_count(self) -> int | None:
        """The counter plus the flags, if every flag is certainly in view."""
        if self.counter is None or self.cut or self.hidden or self.showing("*"):
            return None
        return self.counter + len(self.showing("F"))

    def to_position(self) -> Position:
        """The position with every doubted square hidden.

        A shown mine counts as a flag, which proves nothing: some skins mark a square with a mine's picture.
        """
        hidden = self.hidden
        return Position(
            Grid(len(self.rows[0]), len(self.rows)),
            self.mine_count,
            {(x, y): int(self.rows[y][x]) for x, y in sorted(self.showing("012345678") - hidden)},
            flags=self.showing("F*") - hidden,
            cut=self.cut,
            hidden=hidden,
        )
