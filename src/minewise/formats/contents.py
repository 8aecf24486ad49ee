"""What a file holds, whatever its format."""

from dataclasses import dataclass
from enum import IntEnum

from minewise.core.layout import Layout
from minewise.core.position import Position
from minewise.core.size import Size
from minewise.formats.errors import UnwritableFileError
from minewise.formats.replay import Replay


@dataclass(frozen=True)
class Contents:
    """A board has only a layout, a replay has one too, and a position has one if it shows every mine."""

    layout: Layout | None = None
    position: Position | None = None
    replay: Replay | None = None
    format: str = ""
    """The name of the format that it was read from."""

    @classmethod
    def from_replay(cls, replay: Replay) -> "Contents":
        return cls(replay.layout, replay=replay)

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
    def kind(self) -> str:
        return "replay" if self.replay else "position" if self.position else "board"


class Likeness(IntEnum):
    """How much some bytes look like a format, before they are read in full."""

    NONE = 0
    POSSIBLE = 1
    SIGNED = 2
    """They bear a mark that outweighs the file's extension."""
