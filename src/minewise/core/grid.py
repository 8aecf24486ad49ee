"""Squares, and sets of squares held as the bits of one integer."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import compress
from operator import index as to_int

from minewise.core.errors import InvalidBoardError

Square = tuple[int, int]
"""`(x, y)`, from 0 at the top left."""

Bits = int
"""A set of squares. Square `(x, y)` is bit `y * grid.stride + x`."""

MAX_SIDE = 255
_TO_BYTES = bytes.maketrans(b"01", b"\0\1")


def to_square(pair: Square) -> Square:
    """A caller's square as a tuple of plain integers. NumPy's would overflow when used as a shift."""
    try:
        x, y = map(to_int, pair)
    except (TypeError, ValueError):
        raise InvalidBoardError(f"A square is two whole numbers, (x, y), not {pair!r}.") from None
    return (x, y)


def describe(square: Square) -> str:
    """Name a square as players count: "row 3, column 5"."""
    return f"row {square[1] + 1}, column {square[0] + 1}"


def generate_indexes(bits: Bits) -> Iterator[int]:
    """Yield the index of each set bit, lowest first, in time linear in the integer's length."""
    digits = bin(bits)[:1:-1]
    index = digits.find("1")
    while index >= 0:
        yield index
        index = digits.find("1", index + 1)


def to_mask(bits: Bits) -> bytes:
    """A byte of 0 or 1 for each bit up to the highest set one, lowest first, for `itertools.compress`."""
    return bin(bits)[:1:-1].encode().translate(_TO_BYTES)


@lru_cache(maxsize=8)
def squares_by_index(stride: int, height: int) -> list[Square]:
    return [(x, y) for y in range(height) for x in range(stride)]


@dataclass(frozen=True)
class Grid:
    """A rectangle of squares, less its holes."""

    width: int
    height: int
    holes: frozenset[Square] = frozenset()

    def __post_init__(self) -> None:
        for name, side in (("width", self.width), ("height", self.height)):
            if not isinstance(side, int) or not 1 <= side <= MAX_SIDE:
                raise InvalidBoardError(
                    f"The {name} must be a whole number from 1 to {MAX_SIDE}, not {side!r}."
                )
        for x, y in self.holes:
            if not (0 <= x < self.width and 0 <= y < self.height):
                raise InvalidBoardError(f"The hole {x},{y} is off the {self.width}x{self.height} board.")

    @cached_property
    def stride(self) -> int:
        """Bits a row. The spare one keeps a sideways shift from wrapping into the next row."""
        return self.width + 1

    @cached_property
    def length(self) -> int:
        """How many bits a set of squares can take."""
        return self.stride * self.height

    @cached_property
    def everything(self) -> Bits:
        """Every square that is not a hole."""
        bits = int(("0" + "1" * self.width) * self.height, 2)
        for x, y in self.holes:
            bits ^= 1 << y * self.stride + x
        return bits

    @cached_property
    def steps(self) -> tuple[int, ...]:
        """What to add to a bit index to reach each of its eight neighbours."""
        row = self.stride
        return (-row - 1, -row, -row + 1, -1, 1, row - 1, row, row + 1)

    @property
    def middle(self) -> Square:
        return (self.width // 2, self.height // 2)

    def __contains__(self, square: Square) -> bool:
        x, y = square
        return 0 <= x < self.width and 0 <= y < self.height and (x, y) not in self.holes

    def index(self, square: Square) -> int:
        """The square's bit index. Raises `InvalidBoardError` if it is not on the board."""
        x, y = square
        if not (0 <= x < self.width and 0 <= y < self.height) or (self.holes and (x, y) in self.holes):
            raise InvalidBoardError(f"Square {x},{y} is not on the {self.width}x{self.height} board.")
        return y * self.stride + x

    def square(self, index: int) -> Square:
        y, x = divmod(index, self.stride)
        return (x, y)

    def bit(self, square: Square) -> Bits:
        return 1 << self.index(square)

    def bits(self, squares: Iterable[Square]) -> Bits:
        packed = bytearray((self.length + 7) // 8)
        for square in squares:
            index = self.index(square)
            packed[index >> 3] |= 1 << (index & 7)
        return int.from_bytes(packed, "little")

    def squares(self, bits: Bits) -> list[Square]:
        """The squares of a set, in reading order."""
        return [self.square(index) for index in generate_indexes(bits)]

    def square_set(self, bits: Bits) -> frozenset[Square]:
        if not bits:
            return frozenset()
        return frozenset(compress(squares_by_index(self.stride, self.height), to_mask(bits)))

    def spread(self, bits: Bits) -> Bits:
        """The squares with all their neighbours."""
        wide = bits | bits << 1 | bits >> 1
        return (wide | wide << self.stride | wide >> self.stride) & self.everything

    def rows(self, digits: str) -> list[str]:
        """Cut a numeral with one digit a bit, highest first, into the board's rows."""
        text = digits.zfill(self.length)[::-1]
        return [text[top : top + self.width] for top in range(0, self.length, self.stride)]
