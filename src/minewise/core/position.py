"""What a player can see. It holds no layout, so nothing that takes a position can cheat."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property, lru_cache
from typing import Any, SupportsFloat

from minewise.core.errors import InvalidBoardError, check_type
from minewise.core.grid import Grid, Square, describe, to_square
from minewise.core.position_text import Header, parse_mine_text, read_array
from minewise.core.sides import ALL_SIDES, Side
from minewise.core.svg import draw_svg

_COVERED, _FLAG, _KNOWN_MINE, _HIDDEN = -1, -2, -3, -4
_SYMBOLS = "012345678_?FH"
"""The symbols by a square's code, so the negative ones count from the end."""
_AROUND = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]


@dataclass(frozen=True)
class Position:
    """What a player sees. Take one from a game, or build one with `parse` or `from_array`.

    The grid and `known_safe` serve the package itself, and are no part of the public interface.
    """

    grid: Grid
    mine_count: int | None
    """Every mine on the board, flagged, shown or not. None if that is not known."""
    numbers: Mapping[Square, int]
    """The open squares."""
    flags: frozenset[Square] = frozenset()
    """The player's belief, which may be wrong."""
    known_mines: frozenset[Square] = frozenset()
    """Squares shown to be mines."""
    known_safe: frozenset[Square] = frozenset()
    """Covered squares shown to be safe."""
    cut: frozenset[Side] = frozenset()
    """The sides beyond which the board may go on."""
    hidden: frozenset[Square] = frozenset()
    """Squares out of view, which may be open, covered or mines."""

    def __post_init__(self) -> None:
        for square, number in self.numbers.items():
            self.grid.index(square)
            if not isinstance(number, int) or not 0 <= number <= 8:
                raise InvalidBoardError(f"The number at {describe(square)} is {number!r}, not 0 to 8.")
        for square in self.known_mines:
            if square in self.numbers or square in self.known_safe:
                raise InvalidBoardError(f"The square at {describe(square)} is given as both a mine and safe.")
        for square in self.hidden:
            self.grid.index(square)
            if any(square in seen for seen in (self.numbers, self.flags, self.known_mines, self.known_safe)):
                raise InvalidBoardError(f"The square at {describe(square)} is given as both hidden and seen.")
        if not ALL_SIDES.issuperset(self.cut):
            raise InvalidBoardError(f"A cut is a set of some of {', '.join(Side)}, not {self.cut!r}.")

    @property
    def width(self) -> int:
        return self.grid.width

    @property
    def height(self) -> int:
        return self.grid.height

    @cached_property
    def covered(self) -> frozenset[Square]:
        """The squares in view that are not open, marked or not."""
        return _all_squares(self.grid).difference(self.numbers, self.hidden)

    @cached_property
    def frontier(self) -> frozenset[Square]:
        """The covered squares that touch an open one."""
        opened = self.grid.bits(self.numbers)
        return self.grid.square_set(self.grid.spread(opened) & ~(opened | self.grid.bits(self.hidden)))

    def neighbours(self, square: Square) -> list[Square]:
        """The squares that touch this one, open or not, in reading order."""
        grid = self.grid
        x, y = square = to_square(square)
        grid.index(square)
        around = [(x + dx, y + dy) for dx, dy in _AROUND]
        if 0 < x < grid.width - 1 and 0 < y < grid.height - 1 and not grid.holes:
            return around
        return [other for other in around if other in grid]

    @classmethod
    def parse(cls, text: str) -> "Position":
        """Read `.mine` text. Raises `InvalidBoardError`, naming the line at fault.

        Whether any layout fits the numbers is left to the solver.
        """
        check_type(text, str)
        header, rows = parse_mine_text(text)
        symbols = {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}
        return cls(
            header.grid,
            header.mines,
            numbers={square: int(symbol) for square, symbol in symbols.items() if symbol.isdigit()},
            flags=frozenset(square for square, symbol in symbols.items() if symbol == "F"),
            known_mines=frozenset(square for square, symbol in symbols.items() if symbol in "?M"),
            cut=header.cut or frozenset(),
            hidden=frozenset(square for square, symbol in symbols.items() if symbol == "_"),
        )

    @classmethod
    def from_array(cls, rows: Iterable[Iterable[SupportsFloat]], mine_count: int) -> "Position":
        """Read nested lists or a NumPy array, with the codes of `to_list`. Raises `InvalidBoardError`."""
        size, codes = read_array(rows, mine_count, range(_KNOWN_MINE, 9))
        return cls(
            size.grid,
            size.mines,
            numbers={square: code for square, code in codes.items() if code >= 0},
            flags=frozenset(square for square, code in codes.items() if code == _FLAG),
            known_mines=frozenset(square for square, code in codes.items() if code == _KNOWN_MINE),
        )

    def to_list(self) -> list[list[int]]:
        """The rows, so `[y][x]`: a number, or -1 for a covered square, -2 for a flag, -3 for a known mine.

        A hidden square is -4, which `from_array` does not take: an array holds only a whole board.
        """
        rows = [[_COVERED] * self.width for _ in range(self.height)]
        marks = dict.fromkeys(self.flags, _FLAG) | dict.fromkeys(self.known_mines, _KNOWN_MINE)
        marks |= dict.fromkeys(self.hidden, _HIDDEN)
        for (x, y), code in (*marks.items(), *self.numbers.items()):
            rows[y][x] = code
        return rows

    @property
    def __array_interface__(self) -> dict[str, Any]:
        """Lets `numpy.array(position)` work, with no need to import NumPy here."""
        data = bytearray([code & 0xFF for row in self.to_list() for code in row])
        return {"version": 3, "shape": (self.height, self.width), "typestr": "|i1", "data": data}

    def __str__(self) -> str:
        """`.mine` text, which `parse` reads."""
        header = Header(self.grid, self.mine_count, None if is_complete(self) else self.cut)
        return "\n".join([str(header), *mine_text_rows(self)])

    def __hash__(self) -> int:
        seen = (frozenset(self.numbers.items()), self.flags, self.known_mines)
        return hash((self.grid, self.mine_count, *seen, frozenset(self.cut), self.hidden))

    def _repr_svg_(self) -> str:
        return draw_svg(mine_text_rows(self))


def is_complete(position: Position) -> bool:
    """Whether it is a whole board, all in view, with a mine count."""
    return not (position.cut or position.hidden or position.mine_count is None)


def supposing(position: Position, *, safe: Iterable[Square] = (), mines: Iterable[Square] = ()) -> Position:
    """The position, were these covered squares shown to be safe, and those to be mines."""
    given = {field.name: getattr(position, field.name) for field in fields(position)}
    supposed = {
        "known_safe": position.known_safe.union(safe),
        "known_mines": position.known_mines.union(mines),
    }
    return trusted_position(**given | supposed)


def without_count(position: Position) -> Position:
    """The position as it is to someone who does not know how many mines there are."""
    return replace(position, mine_count=None)


def mines_of(position: Position) -> int:
    """The mine count of a position that is known to have one, as a game's does."""
    assert position.mine_count is not None
    return position.mine_count


def mine_text_rows(position: Position) -> list[str]:
    return ["".join([_SYMBOLS[code] for code in row]) for row in position.to_list()]


def trusted_position(**given: Any) -> Position:
    """A position from all its fields, unchecked. Checking a game's own would cost more than the move."""
    position = object.__new__(Position)
    vars(position).update(given)
    return position


@lru_cache(maxsize=8)
def _all_squares(grid: Grid) -> frozenset[Square]:
    return grid.square_set(grid.everything)


def check_position(position: Position) -> None:
    check_type(position, Position, "Pass a game's .position, or use Position.parse(text).")
