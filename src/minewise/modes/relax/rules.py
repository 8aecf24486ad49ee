"""Relax: no clock and no losing. A mine is a slip, and sonar helps."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import ClassVar, Literal

from minewise.core.game import GameState, Rules, Sonar, Status
from minewise.core.grid import Square
from minewise.modes.base.deals import DealRequest, NoGuessRequest
from minewise.modes.base.mode import GameCounts, ModeState, Nothing, SizedMode, Tally
from minewise.modes.base.scene import Meter, Scene, Story
from minewise.modes.base.sizes import key_of, title_of
from minewise.text.messages import Message, say, sentences

FIRST_CHARGES = 3
_RECHARGES_A_BOARD = 5
_RECHARGE_RANGE = (15, 100)


@dataclass(frozen=True)
class RelaxCareer:
    tallies: dict[str, Tally] = field(default_factory=dict)
    """Of the wins in the history, by slot."""


@dataclass(frozen=True)
class Relax(SizedMode[Nothing, RelaxCareer]):
    mode: Literal["relax"] = "relax"

    career_type: ClassVar[type[RelaxCareer]] = RelaxCareer
    counts_games: ClassVar[bool] = True
    is_timed: ClassVar[bool] = False

    @property
    def slot(self) -> str:
        return f"relax/{key_of(self.size)}"

    @property
    def title(self) -> Message:
        return say("relax.title", size=title_of(self.size))

    @property
    def may_be_stocked(self) -> bool:
        return True

    def begin(self, career: RelaxCareer, now: datetime) -> ModeState[Nothing]:
        fewest, most = _RECHARGE_RANGE
        recharge = max(fewest, min(most, (self.width * self.height - self.mines) // _RECHARGES_A_BOARD))
        rules = Rules(self.size.grid, self.mines, lives=None, sonar=Sonar(FIRST_CHARGES, recharge))
        return ModeState(GameState(rules), Nothing())

    def request_deal(self, state: ModeState[Nothing], start: Square) -> DealRequest:
        return NoGuessRequest(self.size.grid, self.mines, start)

    def note(
        self, career: RelaxCareer, state: ModeState[Nothing], began_on: date | None
    ) -> tuple[RelaxCareer, ModeState[Nothing]]:
        if state.board.status is not Status.WON:
            return career, state
        old = career.tallies.get(self.slot, Tally())
        new = Tally(old.cleared + 1, old.flawless + (not state.board.exploded))
        return RelaxCareer(career.tallies | {self.slot: new}), state

    @classmethod
    def recount(cls, career: RelaxCareer, counts: Mapping[str, GameCounts]) -> RelaxCareer:
        return RelaxCareer(
            {slot: Tally(games.won, games.flawless) for slot, games in counts.items() if games.won}
        )

    def why_unranked(self, state: ModeState[Nothing]) -> Message:
        return say("relax.unranked")

    @classmethod
    def summarise(cls, career: RelaxCareer, today: date) -> Message:
        return say("relax.progress", boards=sum(tally.cleared for tally in career.tallies.values()))

    @classmethod
    def tallies(cls, career: RelaxCareer) -> dict[str, Tally]:
        return career.tallies

    def scene(self, state: ModeState[Nothing]) -> Scene:
        board, tip = state.board, say("relax.start")
        if board.opened and board.rules.sonar and (recharge := board.rules.sonar.recharge):
            tip = say("relax.sonar", wanted=recharge - board.cleared_since_start % recharge)
        return Scene(tip, (Meter("slip", say("relax.slips"), str(board.exploded.bit_count())),))

    def story(self, state: ModeState[Nothing], career: RelaxCareer) -> Story:
        slips, tally = state.board.exploded.bit_count(), career.tallies[self.slot]
        play = say("relax.slipped" if slips else "relax.flawless", slips=slips, scans=state.board.scans)
        return Story(say("story.cleared"), sentences(play, say("relax.tally", **vars(tally))))
