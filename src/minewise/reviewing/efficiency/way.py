"""A way to open some squares, as clicks that have been played by the rules."""

from collections.abc import Iterable
from dataclasses import dataclass

from minewise.core.game import GameState, RunningGame
from minewise.core.grid import Bits, Square, generate_indexes
from minewise.core.moves import MoveKind
from minewise.core.position_rows import COVERED, FLAG
from minewise.core.zini import plan_zini
from minewise.reviewing.efficiency.clicks import Click


@dataclass(frozen=True)
class WayClick:
    kind: MoveKind
    square: Square
    changes: tuple[tuple[int, str], ...]
    """Squares, as `y * width + x`, with their new symbols."""


class Way:
    """Plays opens and chords from a position, with the flags that they need and none that block them."""

    def __init__(self, start: GameState, presses: Iterable[tuple[MoveKind, Square]]) -> None:
        assert start.layout is not None
        self._layout, self._grid, self._game = start.layout, start.layout.grid, RunningGame(start)
        self.moves: list[tuple[MoveKind, Square]] = []
        self._uncovered: list[Bits] = []
        """What each move opened."""
        for kind, square in presses:
            self._press(kind, square)

    @classmethod
    def by_zini(
        cls, start: GameState, wanted: Bits, clicks: Iterable[Click], *, is_human: bool = False
    ) -> "Way":
        """ZiNi's way to open these covered squares. A chord may open others with them.

        Any blank of an opening is as good as another, so it takes one where the player's `clicks` fell.
        """
        layout = start.layout
        assert layout is not None
        grid, blanks = layout.grid, layout.zero_bits & ~start.opened
        clicked = grid.bits(click.square for click in clicks if not click.is_wasted)

        def bring_near(square: Square) -> Square:
            if not (bit := grid.bit(square)) & blanks:
                return square
            opening = layout.flood(bit, blanks)
            return grid.square((opening & clicked or opening & grid.spread(clicked) or bit).bit_length() - 1)

        plan = plan_zini(layout, wanted, start.opened, start.flags | start.exploded, is_human=is_human)
        return cls(start, [(kind, bring_near(square)) for kind, square in plan])

    def __len__(self) -> int:
        return len(self.moves)

    def count(self, kind: MoveKind) -> int:
        return sum(made is kind for made, _ in self.moves)

    def flag(self, mines: Bits) -> None:
        """Flag those of these mines that are not yet marked."""
        self._play_each(MoveKind.FLAG, mines & ~(self._game.flags | self._game.exploded))

    def unflag(self, squares: Bits) -> None:
        """Take any wrong flags off these squares."""
        self._play_each(MoveKind.UNMARK, squares & self._game.flags & self._layout.safe_bits)

    def to_clicks(self, numbers: bytes) -> list[WayClick]:
        """The moves with what each shows, given every square's number by its bit index."""
        grid, clicks = self._grid, []
        for (kind, square), uncovered in zip(self.moves, self._uncovered, strict=True):
            # Each row's spare bit comes off.
            changes = [(at - at // grid.stride, str(numbers[at])) for at in generate_indexes(uncovered)]
            mark = (square[1] * grid.width + square[0], FLAG if kind is MoveKind.FLAG else COVERED)
            clicks.append(WayClick(kind, square, tuple(changes or [mark])))
        return clicks

    def _press(self, kind: MoveKind, square: Square) -> None:
        layout, covered = self._layout, ~self._game.opened
        reached = self._grid.bit(square)
        if kind is MoveKind.CHORD:
            reached = self._grid.spread(reached)
        if safe := reached & layout.safe_bits & covered:
            if self._game.flags & layout.safe_bits:
                self.unflag(layout.flood(safe, covered))
            self.flag(reached & layout.mine_bits)
            self._play(kind, square)

    def _play_each(self, kind: MoveKind, squares: Bits) -> None:
        for square in self._grid.squares(squares) if squares else ():
            self._play(kind, square)

    def _play(self, kind: MoveKind, square: Square) -> None:
        before = self._game.opened
        self._game.apply(kind, square, 0)
        self.moves.append((kind, square))
        self._uncovered.append(self._game.opened ^ before)
