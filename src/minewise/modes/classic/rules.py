"""Classic Minesweeper, on an ordinary or a no-guess board, and by the ordinary, Fair or Strict rules."""

from dataclasses import dataclass, replace
from datetime import datetime
from itertools import pairwise
from typing import ClassVar, Literal
from urllib.parse import urlencode

from minewise.core.errors import InvalidBoardError
from minewise.core.game import GameState, Guessing, Rules
from minewise.core.grid import Square
from minewise.core.size import PRESETS
from minewise.dealer.grade import Grade
from minewise.modes.base.deals import DealRequest, NoGuessRequest
from minewise.modes.base.mode import ModeState, Nothing, SizedMode
from minewise.modes.base.scene import Onward
from minewise.modes.base.sizes import key_of, title_of
from minewise.text.messages import Message, say

FirstOpen = Literal["opening", "safe"]
"""What the first open is promised: no mine on or beside its square, or only none on it."""
_BIGGER = dict(pairwise(PRESETS.values()))


@dataclass(frozen=True)
class Classic(SizedMode[Nothing, Nothing]):
    no_guess: bool = False
    grade: Grade | None = None
    marked_start: bool = False
    mode: Literal["classic"] = "classic"
    first_open: FirstOpen = "opening"
    fair: bool = False
    strict: bool = False

    is_standard: ClassVar[bool] = True
    has_plain_rules: ClassVar[bool] = True

    def __post_init__(self) -> None:
        super().__post_init__()
        Guessing.of(fair=self.fair, strict=self.strict, no_guess=self.no_guess)
        if not self.no_guess and (self.grade or self.marked_start):
            raise InvalidBoardError("Only a no-guess board can have a grade or a marked start.")
        if self.no_guess and not self.starts_with_opening:
            raise InvalidBoardError("A no-guess board always starts with an opening.")

    @property
    def starts_with_opening(self) -> bool:
        return self.first_open == "opening"

    @property
    def guessing(self) -> Guessing:
        return Guessing.of(fair=self.fair, strict=self.strict, no_guess=self.no_guess)

    @property
    def variant(self) -> str:
        """The first part of its slot and path."""
        name = "no-guess" if self.no_guess else "fair" if self.fair else "classic"
        return f"strict-{name}" if self.strict else name

    @property
    def page_may_deal(self) -> bool:
        return not self.no_guess

    @property
    def may_be_stocked(self) -> bool:
        return self.no_guess

    @property
    def starts_from_stock(self) -> bool:
        return self.marked_start

    @property
    def slot(self) -> str:
        return f"{self.variant}/{key_of(self.size)}"

    @property
    def path(self) -> str:
        options = {"grade": self.grade, "marked_start": self.marked_start and "true"}
        query = urlencode({name: value for name, value in options.items() if value})
        return f"/{self.slot}{'?' if query else ''}{query}"

    @property
    def ladder(self) -> str:
        return self.slot if self.starts_with_opening else f"{self.slot}/safe-start"

    @property
    def title(self) -> Message:
        title = self._board_title
        return title if self.starts_with_opening else say("classic.safe_start", title=title)

    @property
    def _board_title(self) -> Message:
        if self.guessing is not Guessing.CHANCE:
            return say(f"classic.{self.variant}", size=title_of(self.size))
        if self.size in PRESETS.values():
            return say("classic.no_guess", size=title_of(self.size)) if self.no_guess else title_of(self.size)
        key = "classic.custom_no_guess" if self.no_guess else "classic.custom"
        return say(key, width=self.width, height=self.height, mines=self.mines)

    def begin(self, career: Nothing, now: datetime) -> ModeState[Nothing]:
        grid = self.size.grid
        start = grid.middle if self.marked_start else None
        return ModeState(GameState(Rules(grid, self.mines, start, guessing=self.guessing)), Nothing())

    def request_deal(self, state: ModeState[Nothing], start: Square) -> DealRequest | None:
        return NoGuessRequest(self.size.grid, self.mines, start, self.grade) if self.no_guess else None

    def after_win(self, state: ModeState[Nothing], *, is_first: bool) -> Onward | None:
        if is_first and self.size == PRESETS["beginner"]:
            return say("next.daily"), "daily"
        bigger = _BIGGER.get(self.size)
        if bigger is None or state.board.assisted:
            return None
        game = replace(self, width=bigger.width, height=bigger.height, mines=bigger.mines)
        return say("next.bigger"), game.path[1:]

    def after_bad_luck(self) -> Onward | None:
        if self.no_guess or self.fair:
            return None
        return say("next.fair"), Classic(self.width, self.height, self.mines, fair=True).slot
