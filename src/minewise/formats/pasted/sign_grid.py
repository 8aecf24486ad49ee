"""A rectangle of signs, whatever notation it was written in, before any sign has a meaning."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from minewise.core.grid import MAX_SIDE, Grid, Square
from minewise.formats.errors import UnreadableFileError
from minewise.formats.pasted import signs
from minewise.formats.pasted.captions import Caption, check_sides

Row = tuple[int, Sequence[str]]
"""The number of a line, and its signs as they were written."""

_LONGEST_SIGN_SHOWN = 20
_NAMES = {signs.SPACE: "spaces", signs.EMPTY_BRACKETS: "empty brackets"}


@dataclass(frozen=True)
class SignGrid:
    """Rows of signs. Raises `UnreadableFileError` for an unknown sign, an uneven row or a wrong size."""

    rows: Sequence[Row]
    captions: Sequence[Caption] = ()
    is_padded: bool = False
    """Whether some of its spaces may be only a margin, or were added to short rows."""

    def __post_init__(self) -> None:
        if not self.rows:
            raise UnreadableFileError("No line is a row of squares.")
        check_extent(self.rows)
        if unknown := self.signs - signs.KNOWN:
            line, sign = self.find(unknown)
            raise UnreadableFileError(f"Line {line} has {sign!r}, which is not a sign for a square.")
        self._check_widths()
        check_sides(self.captions, self.grid)

    @cached_property
    def grid(self) -> Grid:
        return Grid(len(self.rows[0][1]), len(self.rows))

    @cached_property
    def signs(self) -> frozenset[str]:
        return frozenset(map(str.lower, set().union(*(row for _, row in self.rows))))

    def squares(self, wanted: Collection[str]) -> list[Square]:
        """The squares that show any of these signs, in reading order."""
        rows = enumerate(row for _, row in self.rows)
        return [(x, y) for y, row in rows for x, sign in enumerate(row) if sign.lower() in wanted]

    def numbers(self, empty: Collection[str]) -> dict[Square, int]:
        shown = self.squares(signs.DIGITS.union(empty))
        return {(x, y): 0 if (sign := self.rows[y][1][x]) in empty else int(sign) for x, y in shown}

    def find(self, wanted: Collection[str]) -> tuple[int, str]:
        """The line of the first of these signs, and the sign as it was written."""
        found = ((line, sign) for line, row in self.rows for sign in row if sign.lower() in wanted)
        line, sign = next(found)
        return line, sign[:_LONGEST_SIGN_SHOWN]

    def name(self, wanted: Collection[str]) -> str:
        """The signs, for a sentence."""
        written = (self.find([sign])[1] for sign in sorted(wanted))
        return " and ".join(_NAMES.get(sign, sign if sign.isalnum() else f"'{sign}'") for sign in written)

    def _check_widths(self) -> None:
        widths = [len(row) for _, row in self.rows]
        stated = [caption.sides[0] for caption in self.captions if caption.sides]
        usual = max(widths, key=lambda width: (width in stated, widths.count(width), width))
        model = self.rows[widths.index(usual)][0]
        for place, (line, row) in enumerate(self.rows, 1):
            if len(row) != usual:
                fault = "short" if len(row) < usual else "long"
                if sum(other == line for other, _ in self.rows) > 1:
                    raise UnreadableFileError(
                        f"Row {place}, on line {line}, is too {fault}: its width is {len(row)}, not {usual}."
                    )
                raise UnreadableFileError(
                    f"Line {line} is too {fault}: its width is {len(row)}, "
                    f"and that of line {model} is {usual}."
                )


def check_extent(rows: Sequence[Row]) -> None:
    for place, (line, row) in enumerate(rows):
        if len(row) > MAX_SIDE or place == MAX_SIDE:
            raise too_large(line)


def too_large(line: int) -> UnreadableFileError:
    return UnreadableFileError(f"Line {line} takes the board past {MAX_SIDE} squares a side.")
