"""What a file holds, whatever its format."""

from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import NamedTuple

from minewise.core.grid import Square
from minewise.core.layout import Layout
from minewise.core.position import Position
from minewise.core.size import Size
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
    counted: bool = True
    """Whether a position's mine count was given. If not, its `mine_count` means nothing."""
    start: Square | None = None
    """Where a board is meant to be opened first, if its notation says."""
    games: tuple[GameInSet, ...] = field(default=(), repr=False)
    """The games of a set, which has nothing else."""
    warning: str = field(default="", compare=False)
    """How a text was read, if that took a judgement."""
    sighting: Sighting | None = None
    """What was seen, if the file is a picture. Its doubted squares are hidden in `position`."""

    @classmethod
    def from_replay(cls, replay: Replay) -> "Contents":
        return cls(replay.layout, replay=replay)

    def read_as(self, reading: str) -> "Contents":
        return replace(self, warning=f"{reading}: {self.summary}.")

    def require_replay(self) -> Replay:
        if self.replay is None:
            raise UnwritableFileError(f"It needs a replay, and a {self.kind} has no moves.")
        return self.replay

    @property
    def size(self) -> Size:
        if self.position is not None:
            grid, mines = self.position.grid, self.position.mine_count
        else:
            assert self.layout is not None
            grid, mines = self.layout.grid, self.layout.mine_bits.bit_count()
        return Size(grid.width, grid.height, mines)

    @property
    def summary(self) -> str:
        """The size in words, such as "9x9, 10 mines"."""
        size = self.size
        mines = counted(size.mines, "mine") if self.counted else "no mine count"
        return f"{size.width}x{size.height}, {mines}"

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
