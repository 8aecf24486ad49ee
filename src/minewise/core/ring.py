"""The ring of unknown squares past a position's cuts. With it, a piece is reasoned about as any board is.

No number in view reaches further than the ring. A board that ends at a cut is the case in which that part of
the ring holds no mine, so what is true whatever the ring holds is true of that board too.
"""

from dataclasses import dataclass, replace
from functools import cached_property

from minewise.core.errors import InvalidBoardError
from minewise.core.grid import Bits, Grid, Square
from minewise.core.position import Position
from minewise.core.sides import Side


@dataclass(frozen=True)
class RingedGrid(Grid):
    """A grid with one more line of squares past each cut, and the corner between two cuts.

    The squares in view keep their names, so those of the ring have an x of -1 or `width`, or such a y.
    """

    cut: frozenset[Side] = frozenset()

    @cached_property
    def xs(self) -> range:
        return range(-(Side.LEFT in self.cut), self.width + (Side.RIGHT in self.cut))

    @cached_property
    def ys(self) -> range:
        return range(-(Side.TOP in self.cut), self.height + (Side.BOTTOM in self.cut))

    @cached_property
    def stride(self) -> int:
        return len(self.xs) + 1

    @cached_property
    def length(self) -> int:
        return self.stride * len(self.ys)

    @cached_property
    def origin(self) -> int:
        """The bit index of square (0, 0)."""
        return -self.ys.start * self.stride - self.xs.start

    @cached_property
    def everything(self) -> Bits:
        return self.bits((x, y) for y in self.ys for x in self.xs if (x, y) not in self.holes)

    @cached_property
    def ring(self) -> frozenset[Square]:
        return frozenset(
            (x, y) for y in self.ys for x in self.xs if not (0 <= x < self.width and 0 <= y < self.height)
        )

    def __contains__(self, square: Square) -> bool:
        return square[0] in self.xs and square[1] in self.ys and square not in self.holes

    def index(self, square: Square) -> int:
        x, y = square
        if square not in self:
            raise InvalidBoardError(f"Square {x},{y} is not on the {self.width}x{self.height} board.")
        return self.origin + y * self.stride + x

    def square(self, index: int) -> Square:
        y, x = divmod(index, self.stride)
        return (x + self.xs.start, y + self.ys.start)

    def square_set(self, bits: Bits) -> frozenset[Square]:
        return frozenset(self.squares(bits))


def surround(position: Position) -> Position:
    """The position with no cut, but a ring of hidden squares. One that has no cut is itself.

    Its mine total is dropped, since any share of that may lie further out.
    """
    if not position.cut:
        return position
    grid = RingedGrid(position.width, position.height, position.grid.holes, position.cut)
    return replace(position, grid=grid, mine_count=None, cut=frozenset(), hidden=position.hidden | grid.ring)


def ring_of(position: Position) -> frozenset[Square]:
    """The squares that `surround` has added."""
    return position.grid.ring if isinstance(position.grid, RingedGrid) else frozenset()


def usable_total(position: Position) -> int | None:
    """The mine total, if it is known and every mine must lie within the position's sides."""
    return None if position.cut else position.mine_count
