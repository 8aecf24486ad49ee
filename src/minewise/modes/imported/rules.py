"""A game from another program's replay. Nobody has verified it, so its records are kept apart."""

from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar, Literal

from minewise.core.game import Guessing
from minewise.core.size import Size
from minewise.formats.limits import MAX_EVENTS
from minewise.formats.replay import Clicks
from minewise.formats.replay_mode import ReplayMode
from minewise.modes.base.mode import Mode, ModeState, Nothing, UnavailableError
from minewise.modes.base.sizes import LONGEST_SIDE, check_range, key_of, title_of
from minewise.text.messages import Message, say

_ONLY_WATCHED = "An imported game can be watched, but not played."


@dataclass(frozen=True)
class Origin:
    """What the file says beyond its moves."""

    player: str
    program: str
    clicks: Clicks
    """The clicks, with those off the board, which are no moves."""

    def __post_init__(self) -> None:
        for count in vars(self.clicks).values():
            check_range("A count of clicks", count, 0, MAX_EVENTS)


@dataclass(frozen=True)
class Imported(Mode[Origin, Nothing]):
    width: int
    height: int
    mines: int
    mode: Literal["imported"] = "imported"
    played_as: ReplayMode = ReplayMode.CLASSIC

    extra_type: ClassVar[type[Origin]] = Origin
    has_plain_rules: ClassVar[bool] = True

    def __post_init__(self) -> None:
        check_range("The width", self.width, 1, LONGEST_SIDE)
        check_range("The height", self.height, 1, LONGEST_SIDE)
        check_range("The mines", self.mines, 0, self.width * self.height - 1)

    @property
    def slot(self) -> str:
        slot = f"imported/{key_of(self._size)}"
        return slot if self._is_classic else f"{slot}/{self.played_as.kind}"

    @property
    def path(self) -> str:
        """Where a board of its size is played, if Classic has a name for one."""
        key = key_of(self._size)
        name = "no-guess" if self.played_as.kind == ReplayMode.NO_GUESS else "classic"
        return f"/{name}/{key}" if key.isalpha() else "/"

    @property
    def title(self) -> Message:
        key = "imported.title" if self._is_classic else f"imported.title.{self.played_as.kind}"
        return say(key, size=title_of(self._size))

    @property
    def guessing(self) -> Guessing:
        return self.played_as.guessing

    def begin(self, career: Nothing, now: datetime) -> ModeState[Origin]:
        raise UnavailableError(_ONLY_WATCHED)

    def resume(self, state: ModeState[Origin], career: Nothing) -> ModeState[Origin]:
        raise UnavailableError(_ONLY_WATCHED)

    def why_unranked(self, state: ModeState[Origin]) -> Message | None:
        if self.played_as.is_ranked:
            return super().why_unranked(state)
        return say(f"imported.unranked.{self.played_as.kind}")

    def is_assisted(self, state: ModeState[Origin]) -> bool:
        return state.board.assisted or not self.played_as.is_ranked

    def stated_clicks(self, state: ModeState[Origin]) -> Clicks:
        return state.extra.clicks

    @property
    def _is_classic(self) -> bool:
        return self.played_as is ReplayMode.CLASSIC

    @property
    def _size(self) -> Size:
        return Size(self.width, self.height, self.mines)
