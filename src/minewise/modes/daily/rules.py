"""Daily: a quick board and a full one for each date, and a streak for clearing either on its own day."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from typing import ClassVar, Literal

from minewise.core.game import GameState, Rules, Status
from minewise.core.grid import Square
from minewise.core.size import Size
from minewise.modes.base.deals import DealRequest
from minewise.modes.base.mode import GameCounts, Mode, ModeState, UnavailableError
from minewise.modes.base.outlook import Outlook
from minewise.modes.base.scene import Meter, Scene, Story
from minewise.modes.base.sizes import check_range, measures_of
from minewise.modes.daily.board import DailyRequest, grade_on, size_on
from minewise.modes.daily.career import DailyCareer, Day
from minewise.modes.daily.streak import DAYS_TO_EARN, Streak
from minewise.text.messages import Message, say
from minewise.text.wording import to_text

FIRST_DAY = date(2020, 1, 1)
_FIRST_ZONE = timedelta(hours=14)
_LAST_ZONE = timedelta(hours=-12)
DAYS_AHEAD = 7
"""How many days' boards a device holds beyond today's."""
_PREVIEWED = timedelta(DAYS_AHEAD + 1)
_LONGEST_SHARE = 300
_SPARE_DAYS = 3660
"""How many more Dailies an import may hold than there have been, in case a clock was or is wrong."""


@dataclass(frozen=True)
class Attempt:
    number: int
    possible: bool
    """Whether it was still this date anywhere on Earth when the game was set up."""
    begun: bool = False
    on_the_day: bool = False


def latest_day(now: datetime) -> date:
    """The latest date that has begun anywhere, for a time in UTC."""
    return (now + _FIRST_ZONE).date()


@dataclass(frozen=True)
class Daily(Mode[Attempt, DailyCareer]):
    day: date
    mode: Literal["daily"] = "daily"
    quick: bool = False

    extra_type: ClassVar[type[Attempt]] = Attempt
    career_type: ClassVar[type[DailyCareer]] = DailyCareer
    counts_games: ClassVar[bool] = True

    @property
    def slot(self) -> str:
        return f"daily/quick/{self.day}" if self.quick else f"daily/{self.day}"

    @property
    def ladder(self) -> str:
        return f"daily/{self._size}"

    @property
    def category(self) -> tuple[str, Message]:
        if self.quick:
            return self.ladder, say("daily.quick_category")
        return self.ladder, say("daily.category", weekday=say("weekday", number=self.day.isoweekday()))

    @property
    def title(self) -> Message:
        return say(
            "daily.quick_title" if self.quick else "daily.title",
            day=self.day.day,
            month=say("month", number=self.day.month),
            year=str(self.day.year),
        )

    @property
    def _size(self) -> Size:
        return size_on(self.day, self.quick)

    @property
    def _difficulty(self) -> Message:
        return say(f"daily.{grade_on(self.day, self.quick)}")

    def _record_in(self, career: DailyCareer) -> Day:
        return career.days_of(self.quick).get(self.day, Day())

    @property
    def may_be_stocked(self) -> bool:
        return True

    def begin(self, career: DailyCareer, now: datetime) -> ModeState[Attempt]:
        # A day that the player has begun stays open when the clock is put back.
        if self.day > latest_day(now) and self.day not in career.days_of(self.quick):
            raise UnavailableError(f"{self.day} has not begun anywhere on Earth yet.")
        if self.day < FIRST_DAY:
            raise UnavailableError(f"The Daily boards begin on {FIRST_DAY}.")
        size = self._size
        attempt = Attempt(self._record_in(career).attempts + 1, self.day >= (now + _LAST_ZONE).date())
        return ModeState(GameState(Rules(size.grid, size.mines, size.grid.middle)), attempt)

    def preview(self, career: DailyCareer, now: datetime) -> ModeState[Attempt]:
        return self.begin(career, min(max(now, datetime.combine(self.day, time(), UTC)), now + _PREVIEWED))

    def outlook(self, career: DailyCareer) -> Outlook:
        return Outlook(opens_on=self.day, attempts=self._record_in(career).attempts)

    def request_deal(self, state: ModeState[Attempt], start: Square) -> DealRequest:
        return DailyRequest(self.day, self.quick)

    def note(
        self, career: DailyCareer, state: ModeState[Attempt], began_on: date | None
    ) -> tuple[DailyCareer, ModeState[Attempt]]:
        day, attempt = self._record_in(career), state.extra
        if not attempt.begun and state.board.first_open:
            day = replace(day, attempts=day.attempts + 1)
            attempt = Attempt(day.attempts, attempt.possible, True, attempt.possible and began_on == self.day)
        if state.board.status is Status.WON:
            day = replace(day, cleared=True, on_the_day=day.on_the_day or attempt.on_the_day)
        day = replace(day, assisted=day.assisted or state.board.assisted)
        career, state = career.with_days(self.quick, {self.day: day}), replace(state, extra=attempt)
        if day.cleared and day.share is None:
            day = replace(day, share=self.story(state, career).share)
        return career.with_days(self.quick, {self.day: day}), state

    @classmethod
    def merge_careers(cls, ours: DailyCareer, theirs: DailyCareer, now: datetime) -> DailyCareer:
        for quick in (False, True):
            ours = ours.with_days(quick, _merge_days(ours.days_of(quick), theirs.days_of(quick), now))
        return ours

    @classmethod
    def recount(cls, career: DailyCareer, counts: Mapping[str, GameCounts]) -> DailyCareer:
        """Attempts made as two players add up. One that is deleted was still made."""
        for quick in (False, True):
            raised = {
                when: replace(day, attempts=max(day.attempts, games.begun))
                for when, day in career.days_of(quick).items()
                if (games := counts.get(cls(when, quick=quick).slot))
            }
            career = career.with_days(quick, raised)
        return career

    def why_unranked(self, state: ModeState[Attempt]) -> Message | None:
        return say("daily.unranked") if state.extra.number > 1 else super().why_unranked(state)

    @classmethod
    def summarise(cls, career: DailyCareer, today: date) -> Message:
        is_done = any(cls(today, quick=quick)._record_in(career).cleared for quick in (False, True))
        board = say("daily.done" if is_done else "daily.new")
        streak = career.current_streak(today)
        return say("daily.progress", board=board, streak=str(streak)) if streak else board

    def scene(self, state: ModeState[Attempt]) -> Scene:
        return Scene(
            say("daily.begun" if state.board.opened else "daily.start"),
            (Meter("again", say("daily.attempt"), str(state.extra.number)),),
            restart_cost=say("daily.restart"),
        )

    def story(self, state: ModeState[Attempt], career: DailyCareer) -> Story:
        if state.board.status is not Status.WON:
            return Story(say("daily.lost"), say("daily.retry"))
        helped = self._record_in(career).assisted
        share = say(
            "daily.share_quick" if self.quick else "daily.share",
            day=str(self.day),
            size=say("daily.measures", size=measures_of(self._size), grade=self._difficulty),
            seconds=f"{state.board.clock_ms / 1000:.1f}",
            attempt=say("daily.helped" if helped else "daily.unhelped", number=str(state.extra.number)),
        )
        if not state.extra.on_the_day:
            onward = say("daily.onward"), "daily"
            return Story(say("story.cleared"), say("daily.other_day"), share=share, onward=onward)
        streak = career.streaks[self.day]
        share = say("daily.share_streak", result=share, streak=say("daily.streak", days=streak.length))
        return Story(say("story.cleared"), _look_ahead(streak), share=share)


def _look_ahead(streak: Streak) -> Message:
    """The streak, and a reason to come back."""
    if streak.length == 1:
        return say("daily.streak_begun")
    if streak.run == 1:
        key = "daily.streak_saved"
    else:
        key = "daily.streak_earned" if streak.run == DAYS_TO_EARN else "daily.streak_grown"
    return say(key, days=streak.length, next=streak.length + 1)


def _merge_days(ours: dict[date, Day], theirs: dict[date, Day], now: datetime) -> dict[date, Day]:
    days = dict(ours)
    for when, day in theirs.items():
        # The day may lie ahead, if either install's clock has ever been wrong.
        if not FIRST_DAY <= when < date.max or (day.share and len(to_text(day.share)) > _LONGEST_SHARE):
            raise UnavailableError(f"The Daily of {when} cannot have been played.")
        check_range("A Daily's attempts", day.attempts, 0, 10**6)
        days[when] = days.get(when, Day()).merged_with(day)
    if len(days) > max(0, (latest_day(now) - FIRST_DAY).days) + _SPARE_DAYS:
        raise UnavailableError(f"{len(days):,} Dailies cannot have been played.")
    return days
