"""Classic's rules on an ordinary board whose 3BV the player has chosen, so that it sets no record."""

from dataclasses import dataclass
from datetime import datetime
from random import Random
from typing import ClassVar, Literal

from minewise.core.game import GameState, Rules
from minewise.core.grid import Square
from minewise.core.size import Size
from minewise.dealer.bbbv import check_bbbv, deal_by_bbbv
from minewise.modes.base.deals import DealRequest, DealResult
from minewise.modes.base.mode import PRACTICE, ModeState, Nothing, SizedMode
from minewise.modes.base.sizes import LONGEST_SIDE, check_range, key_of, title_of
from minewise.modes.classic.rules import FirstOpen
from minewise.text.messages import Message, say

HIGHEST_3BV = LONGEST_SIDE**2


@dataclass(frozen=True)
class RangeRequest:
    size: Size
    start: Square
    least: int
    most: int
    opening: bool

    def search(self, seed: int) -> DealResult:
        layout = deal_by_bbbv(
            self.size, self.start, self.least, self.most, Random(seed), opening=self.opening
        )
        return DealResult((layout,), seed)


@dataclass(frozen=True)
class Ranged(SizedMode[Nothing, Nothing]):
    least_3bv: int
    most_3bv: int
    mode: Literal["ranged"] = "ranged"
    first_open: FirstOpen = "opening"

    is_standard: ClassVar[bool] = True
    has_plain_rules: ClassVar[bool] = True

    def __post_init__(self) -> None:
        super().__post_init__()
        for end in (self.least_3bv, self.most_3bv):
            check_range("Each end of a range of 3BV", end, 1, HIGHEST_3BV)
        check_bbbv(self.size, self.least_3bv, self.most_3bv)

    @property
    def slot(self) -> str:
        return f"practice/{key_of(self.size)}/{self.least_3bv}-{self.most_3bv}"

    @property
    def category(self) -> tuple[str, Message]:
        return PRACTICE

    @property
    def title(self) -> Message:
        key = "ranged.exact_title" if self.least_3bv == self.most_3bv else "ranged.title"
        return say(key, size=title_of(self.size), least=self.least_3bv, most=self.most_3bv)

    @property
    def starts_with_opening(self) -> bool:
        return self.first_open == "opening"

    @property
    def works_offline(self) -> bool:
        """Only the deal needs the server."""
        return True

    def begin(self, career: Nothing, now: datetime) -> ModeState[Nothing]:
        return ModeState(GameState(Rules(self.size.grid, self.mines)), Nothing())

    def request_deal(self, state: ModeState[Nothing], start: Square) -> DealRequest:
        return RangeRequest(self.size, start, self.least_3bv, self.most_3bv, self.starts_with_opening)

    def why_unranked(self, state: ModeState[Nothing]) -> Message:
        return say("ranged.unranked")
