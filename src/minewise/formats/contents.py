"""What a file holds, whatever its format."""

from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import NamedTuple

from minewise.core.game import GameState, Rules
from minewise.core.grid import Square, describe
from minewise.core.layout import Layout
from minewise.core.position import Position
from minewise.core.ring import usable_total
from minewise.core.sides import Side
from minewise.core.size import Size
from minewise.core.visible import position_of
from minewise.formats.errors import UnwritableFileError
from minewise.formats.replay import Replay
from minewise.formats.sighting import Sighting
from minewise.text.numbers import counted


class GameInSet(NamedTuple):
    """One game of a set, as an EVF file."""

    name: str
    data: bytes
    fault: str = ""
    """Why the set does not give its bytes, if it does not."""


@dataclass(frozen=True)
class Contents:
    """What a file holds. A board has only a layout, a replay has one too, and so may a solved position."""

    layout: Layout | None = None
    position: Position | None = None
    replay: Replay | None = None
    format: str = ""
    """The name of the format that it was read from."""
    start: Square | None = None
    """Where a board is meant to be opened first, if its notation says."""
    games: tuple[GameInSet, ...] = field(default=(), repr=False)
    """The games of a set, which has nothing else."""
    warning: str = field(default="", compare=False)
    """How a text was read, if that took a judgement."""
    sighting: Sighting | None = None
    """What was seen, if the file is a picture. Its doubted squares are hidden in `position`."""
    states_cut: bool = False
    """Whether the text, or whoever brought it, said which sides are cut."""

    @classmethod
    def from_replay(cls, replay: Replay) -> "Contents":
        return cls(replay.layout, replay=replay)

    def read_as(self, reading: str) -> "Contents":
        return replace(self, warning=f"{reading}: {self.summary}.")

    def told(self, mines: int | None, cut: frozenset[Side] | None = None) -> "Contents":
        """The same, with what a person says of its position. That outweighs what a picture seems to show."""
        if self.position is None:
            return self
        position, sighting = self.position, self.sighting
        if cut is not None:
            position = replace(position, cut=cut)
            sighting = sighting and replace(sighting, cut=cut, unsure_sides=frozenset())
        if sighting and (count := sighting.mine_count if mines is None else mines) is not None:
            position = replace(position, mine_count=count)
        return replace(
            self,
            layout=None if position.cut else self.layout,
            position=position,
            sighting=sighting,
            states_cut=self.states_cut or cut is not None,
        )

    def after_start(self) -> "Contents":
        """The position that a board with a start shows once that square is open."""
        layout, start = self.layout, self.start
        assert layout is not None
        assert start is not None
        opened = layout.flood(layout.grid.bit(start), layout.safe_bits)
        game = GameState(Rules(layout.grid, layout.mine_bits.bit_count()), layout, opened=opened)
        seen = Contents(position=position_of(game), format=self.format)
        return seen.read_as(f"Read the board as it is after its first open, at {describe(start)}")

    def require_replay(self) -> Replay:
        if self.replay is None:
            raise UnwritableFileError(f"It needs a replay, and a {self.kind} has no moves.")
        return self.replay

    @property
    def size(self) -> Size:
        """The size. A position with a cut or no count has 0 for its mines."""
        if self.position is not None:
            grid, mines = self.position.grid, usable_total(self.position) or 0
        else:
            assert self.layout is not None
            grid, mines = self.layout.grid, self.layout.mine_bits.bit_count()
        return Size(grid.width, grid.height, mines)

    @property
    def summary(self) -> str:
        """The size in words, such as "9x9, 10 mines"."""
        size, count = self.size, self.mine_count
        return f"{size.width}x{size.height}, {'no mine count' if count is None else counted(count, 'mine')}"

    @property
    def caution(self) -> str:
        """The warning, with a sentence on the squares of a picture that may be misread."""
        if not (self.sighting and self.sighting.unsure):
            return self.warning
        doubted = counted(len(self.sighting.unsure), "square")
        return f"{self.warning} Left out {doubted} that may be misread.".lstrip()

    @property
    def mine_count(self) -> int | None:
        return self.size.mines if self.position is None else self.position.mine_count

    @property
    def may_be_whole(self) -> bool:
        """Whether the position has cuts only because nothing showed that it is whole."""
        if self.position is None or not self.position.cut:
            return False
        return self.sighting.unsure_sides == self.position.cut if self.sighting else not self.states_cut

    @property
    def kind(self) -> str:
        if self.games:
            return "set of replays"
        return "replay" if self.replay else "position" if self.position else "board"


class Likeness(IntEnum):
    """How much some bytes look like a format, before they are read in full."""

    NONE = 0
    POSSIBLE = 1
    LIKELY = 2
    """Enough to outweigh the file's extension."""
    SIGNED = 3
    """The format's own mark. Bytes that bear it are not tried as typed text."""
