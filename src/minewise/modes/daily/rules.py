"""Daily: one board a date, and a streak for clearing each on its own day."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time, timedelta
from typing import ClassVar, Literal

from minewise.core.game import GameState, Rules, Status
from minewise.core.grid import Square
from minewise.modes.base.deals import DealRequest
from minewise.modes.base.mode import GameCounts, Mode, ModeState, UnavailableError
from minewise.modes.base.outlook import Outlook
from minewise.modes.base.scene import Meter, Scene, Story
from minewise.modes.base.sizes import check_range, title_of
from minewise.modes.daily.board import DailyRequest, size_on
from minewise.text.fields import Text
from minewise.text.messages import Message, say, sentences
from minewise.text.wording import to_text

FIRST_DAY = date(2020, 1, 1)
_FIRST_ZONE = timedelta(hours=14)
_LAST_ZONE = timedelta(hours=-12)
_DAY = timedelta(days=1)
DAYS_AHEAD = 7
"""How many days' boards a device holds beyond today's."""
_PREVIEWED = (DAYS_AHEAD + 1) * _DAY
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


@dataclass(frozen=True)
class Day:
    attempts: int = 0
    cleared: bool = False
    on_the_day: bool = False
    """Cleared in a game begun on its own date, so that it counts for streaks."""
    assisted: bool = False
    share: Text | None = None
    """The result to copy, from the first clearing."""

    def merged_with(self, other: "Day") -> "Day":
        return Day(
            max(self.attempts, other.attempts),
            self.cleared or other.cleared,
            self.on_the_day or other.on_the_day,
            self.assisted or other.assisted,
            self.share or other.share,
        )


@dataclass(frozen=True)
class DailyCareer:
    days: dict[date, Day] = field(default_factory=dict)

    def run_ending(self, day: date) -> int:
        length = 0
        while self.days.get(day - length * _DAY, Day()).on_the_day:
            length += 1
        return length

    def current_streak(self, today: date) -> int:
        """Today's board can still be played. A player who has flown west may have cleared tomorrow's."""
        return max(self.run_ending(today + ahead * _DAY) for ahead in (-1, 0, 1))

    @property
    def best_streak(self) -> int:
        ends = (day for day in self.days if not self.days.get(day + _DAY, Day()).on_the_day)
        return max(map(self.run_ending, ends), default=0)


def latest_day(now: datetime) -> date:
    """The latest date that has begun anywhere, for a time in UTC."""
    return (now + _FIRST_ZONE).date()


@dataclass(frozen=True)
class Daily(Mode[Attempt, DailyCareer]):
    day: date
    mode: Literal["daily"] = "daily"

    extra_type: ClassVar[type[Attempt]] = Attempt
    career_type: ClassVar[type[DailyCareer]] = DailyCareer
    counts_games: ClassVar[bool] = True

    @property
    def slot(self) -> str:
        return f"daily/{self.day}"

    @property
    def ladder(self) -> str:
        return f"daily/{size_on(self.day)}"

    @property
    def category(self) -> tuple[str, Message]:
        return self.ladder, say("daily.category", weekday=self._weekday)

    @property
    def title(self) -> Message:
        return say(
            "daily.title",
            day=self.day.day,
            month=say("month", number=self.day.month),
            year=str(self.day.year),
        )

    @property
    def _weekday(self) -> Message:
        return say("weekday", number=self.day.isoweekday())

    @property
    def may_be_stocked(self) -> bool:
        return True

    def begin(self, career: DailyCareer, now: datetime) -> ModeState[Attempt]:
        # A day that the player has begun stays open when the clock is put back.
        if self.day > latest_day(now) and self.day not in career.days:
            raise UnavailableError(f"{self.day} has not begun anywhere on Earth yet.")
        if self.day < FIRST_DAY:
            raise UnavailableError(f"The Daily boards begin on {FIRST_DAY}.")
        size = size_on(self.day)
        attempt = Attempt(
            career.days.get(self.day, Day()).attempts + 1, self.day >= (now + _LAST_ZONE).date()
        )
        return ModeState(GameState(Rules(size.grid, size.mines, size.grid.middle)), attempt)

    def preview(self, career: DailyCareer, now: datetime) -> ModeState[Attempt]:
        return self.begin(career, min(max(now, datetime.combine(self.day, time(), UTC)), now + _PREVIEWED))

    def outlook(self, career: DailyCareer) -> Outlook:
        return Outlook(opens_on=self.day, attempts=career.days.get(self.day, Day()).attempts)

    def request_deal(self, state: ModeState[Attempt], start: Square) -> DealRequest:
        return DailyRequest(self.day)

    def note(
        self, career: DailyCareer, state: ModeState[Attempt], began_on: date | None
    ) -> tuple[DailyCareer, ModeState[Attempt]]:
        day, attempt = career.days.get(self.day, Day()), state.extra
        if not attempt.begun and state.board.first_open:
            day = replace(day, attempts=day.attempts + 1)
            attempt = Attempt(day.attempts, attempt.possible, True, attempt.possible and began_on == self.day)
        if state.board.status is Status.WON:
            day = replace(day, cleared=True, on_the_day=day.on_the_day or attempt.on_the_day)
        day = replace(day, assisted=day.assisted or state.board.assisted)
        career, state = DailyCareer(career.days | {self.day: day}), replace(state, extra=attempt)
        if day.cleared and day.share is None:
            career = DailyCareer(
                career.days | {self.day: replace(day, share=self.story(state, career).share)}
            )
        return career, state

    @classmethod
    def count_streaks(cls, career: DailyCareer) -> dict[date, int]:
        """A day that was cleared late has 0."""
        streaks: dict[date, int] = {}
        for when, day in sorted(career.days.items()):
            if day.on_the_day:
                streaks[when] = streaks.get(when - _DAY, 0) + 1
            elif day.cleared:
                streaks[when] = 0
        return streaks

    @classmethod
    def merge_careers(cls, ours: DailyCareer, theirs: DailyCareer, now: datetime) -> DailyCareer:
        days = dict(ours.days)
        for when, day in theirs.days.items():
            # The day may lie ahead, if either install's clock has ever been wrong.
            if not FIRST_DAY <= when < date.max or (day.share and len(to_text(day.share)) > _LONGEST_SHARE):
                raise UnavailableError(f"The Daily of {when} cannot have been played.")
            check_range("A Daily's attempts", day.attempts, 0, 10**6)
            days[when] = days.get(when, Day()).merged_with(day)
        if len(days) > max(0, (latest_day(now) - FIRST_DAY).days) + _SPARE_DAYS:
            raise UnavailableError(f"{len(days):,} Dailies cannot have been played.")
        return DailyCareer(days)

    @classmethod
    def recount(cls, career: DailyCareer, counts: Mapping[str, GameCounts]) -> DailyCareer:
        """Attempts made as two players add up. One that is deleted was still made."""
        days = dict(career.days)
        for slot, games in counts.items():
            if day := days.get(when := date.fromisoformat(slot.removeprefix("daily/"))):
                days[when] = replace(day, attempts=max(day.attempts, games.begun))
        return DailyCareer(days)

    def why_unranked(self, state: ModeState[Attempt]) -> Message | None:
        return say("daily.unranked") if state.extra.number > 1 else super().why_unranked(state)

    @classmethod
    def summarise(cls, career: DailyCareer, today: date) -> Message:
        board = say("daily.done" if career.days.get(today, Day()).cleared else "daily.new")
        streak = career.current_streak(today)
        return say("daily.progress", board=board, streak=str(streak)) if streak else board

    def scene(self, state: ModeState[Attempt]) -> Scene:
        advice = say("daily.begun" if state.board.opened else "daily.start")
        return Scene(
            sentences(say("daily.tip", weekday=self._weekday), advice),
            (Meter("again", say("daily.attempt"), str(state.extra.number)),),
            restart_cost=say("daily.restart"),
        )

    def story(self, state: ModeState[Attempt], career: DailyCareer) -> Story:
        helped, on_the_day = career.days[self.day].assisted, state.extra.on_the_day
        attempt = say("daily.helped" if helped else "daily.unhelped", number=str(state.extra.number))
        if state.board.status is not Status.WON:
            return Story(say("daily.lost"), say("daily.again", attempt=attempt))
        streak = say("daily.streak", days=career.run_ending(self.day))
        seconds = f"{state.board.clock_ms / 1000:.1f}"
        share = say(
            "daily.share",
            day=str(self.day),
            size=title_of(size_on(self.day)),
            seconds=seconds,
            attempt=attempt,
        )
        return Story(
            say("story.cleared"),
            sentences(say("daily.won", attempt=attempt), streak if on_the_day else say("daily.late")),
            share=say("daily.share_streak", result=share, streak=streak) if on_the_day else share,
        )
