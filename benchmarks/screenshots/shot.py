"""A picture with what it shows."""

from dataclasses import dataclass

from PIL.Image import Image

from minewise.core.sides import Side

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in pixels."""
Edges = tuple[float, ...]
"""Where each column or row starts, and where the last one ends, in pixels."""


@dataclass(frozen=True)
class Shot:
    image: Image
    rows: tuple[str, ...]
    """The whole squares in view: H covered, F a flag, a digit open, and _ hidden."""
    xs: Edges
    ys: Edges
    counter: int | None
    """The mines left, if the picture shows that."""
    cut: frozenset[Side] = frozenset()
    window: Box | None = None
    """Where the program's window is, if the picture is of a whole desktop."""

    @property
    def box(self) -> Box:
        return self.xs[0], self.ys[0], self.xs[-1], self.ys[-1]

    @property
    def pitch(self) -> float:
        return self.xs[1] - self.xs[0]
