"""Adventure: a map of levels, played with lives that carry from one to the next."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime
from random import Random
from typing import ClassVar, Literal

from minewise.core.figures import Units
from minewise.core.game import GameState, Rules, Sonar, Status
from minewise.core.grid import Square
from minewise.core.moves import Move, MoveKind
from minewise.modes.adventure.levels import Goal, Level, all_levels
from minewise.modes.base.deals import DealRequest, DealResult, NoGuessRequest
from minewise.modes.base.mode import Mode, ModeState, UnavailableError
from minewise.modes.base.outlook import CarriedLives, Outlook
from minewise.modes.base.scene import Meter, Scene, Star, Story
from minewise.modes.base.sizes import check_range
from minewise.text.messages import Message, say, verbatim

FIRST_LIVES = 3
MOST_LIVES_CARRIED = 5
_LEAST_LEFT = 6
"""A small board that the first open all but clears would teach nothing."""

_BRIEF_GOALS = {Goal.SECONDS: "goal.brief", Goal.FLAGS: "goal.flags", Goal.CHORDS: "goal.brief.chords"}
"""The goals of the levels with a lesson, in words that fit above its tip."""


@dataclass(frozen=True)
class LevelState:
    goal: Goal
    target: int
    par: int | None = None
    chests: tuple[Square, ...] = ()
    """Treasures and traps, which look alike."""
    lives_charged: int = 0
    """How many lives this try has already cost the career."""
    chords: int = 0
    flagged: int = 0
    """The most mines that were flagged at once. A win flags the rest by itself."""


@dataclass(frozen=True)
class AdventureCareer:
    lives: int = FIRST_LIVES
    stars: dict[int, int] = field(default_factory=dict)
    """The most earned on each cleared level."""

    def is_unlocked(self, level: int) -> bool:
        return level <= self.next_level

    @property
    def next_level(self) -> int:
        return max(self.stars, default=0) + 1


def describe_goal(goal: Goal, target: int) -> Message:
    return say("goal.no_sonar") if goal is Goal.SCANS and not target else say(f"goal.{goal}", target=target)


@dataclass(frozen=True)
class Adventure(Mode[LevelState, AdventureCareer]):
    level: int
    mode: Literal["adventure"] = "adventure"

    extra_type: ClassVar[type[LevelState]] = LevelState
    career_type: ClassVar[type[AdventureCareer]] = AdventureCareer

    def __post_init__(self) -> None:
        check_range("The level", self.level, 1, len(all_levels()))

    @property
    def data(self) -> Level:
        return all_levels()[self.level - 1]

    @property
    def slot(self) -> str:
        return f"adventure/{self.level}"

    @property
    def category(self) -> tuple[str, Message]:
        return "adventure", say("adventure.category")

    @property
    def title(self) -> Message:
        return say("adventure.title", number=self.level, name=self.data.name)

    @property
    def may_be_stocked(self) -> bool:
        return True

    def begin(self, career: AdventureCareer, now: datetime) -> ModeState[LevelState]:
        if not career.is_unlocked(self.level):
            raise UnavailableError(f"Level {self.level} is locked: clear level {self.level - 1} first.")
        return self.preview(career, now)

    def preview(self, career: AdventureCareer, now: datetime) -> ModeState[LevelState]:
        level = self.data
        rules = Rules(
            level.grid,
            level.mines,
            level.start,
            career.lives,
            Sonar(level.charges) if level.charges else None,
        )
        return ModeState(GameState(rules), LevelState(level.goal, level.target))

    def outlook(self, career: AdventureCareer) -> Outlook:
        return Outlook(
            after=None if career.is_unlocked(self.level) else Adventure(self.level - 1).slot,
            onward=self._onward,
            lives=CarriedLives(career.lives, FIRST_LIVES, MOST_LIVES_CARRIED),
        )

    def request_deal(self, state: ModeState[LevelState], start: Square) -> DealRequest:
        rules = state.board.rules
        return NoGuessRequest(rules.grid, rules.mines, start, self.data.grade, least_left=_LEAST_LEFT)

    def receive(self, state: ModeState[LevelState], dealt: DealResult) -> ModeState[LevelState]:
        [layout] = dealt.layouts
        level, grid, random = self.data, layout.grid, Random(dealt.seed)
        # Chests lie beyond the first opening, so that they have to be reached.
        beyond = grid.everything & ~layout.flood(grid.bit(level.start), layout.safe_bits)
        hiding_places = grid.squares(beyond & layout.safe_bits)
        treasures = random.sample(hiding_places, level.treasures)
        chests = sorted(treasures + random.sample(grid.squares(layout.mine_bits), level.traps))
        par = -(-Units(layout).total * level.target // 100) if level.goal is Goal.PAR else None
        board = replace(state.board, layout=layout, treasure=grid.bits(treasures))
        return ModeState(board, replace(state.extra, chests=tuple(chests), par=par))

    def apply(self, state: ModeState[LevelState], move: Move) -> ModeState[LevelState]:
        before, level_state = state.board, state.extra
        after = super().apply(state, move).board
        chorded = move.kind is MoveKind.CHORD and after.opened != before.opened
        right_flags = before.flags & before.layout.mine_bits if before.layout else 0
        flagged = max(level_state.flagged, right_flags.bit_count())
        return ModeState(after, replace(level_state, chords=level_state.chords + chorded, flagged=flagged))

    def rewind(self, state: ModeState[LevelState]) -> ModeState[LevelState]:
        return ModeState(super().rewind(state).board, replace(state.extra, chords=0, flagged=0))

    def resume(self, state: ModeState[LevelState], career: AdventureCareer) -> ModeState[LevelState]:
        """The career's lives are the one count. Past moves cost at most what was charged, so they replay."""
        rules = replace(state.board.rules, lives=career.lives + state.extra.lives_charged)
        return replace(state, board=replace(state.board, rules=rules))

    def note(
        self, career: AdventureCareer, state: ModeState[LevelState], began_on: date | None
    ) -> tuple[AdventureCareer, ModeState[LevelState]]:
        board, charged = state.board, state.extra.lives_charged
        if not board.lives_left or board.rules.lives is None:
            return replace(career, lives=FIRST_LIVES), state
        # The career takes the change, not the count, since other levels may have been played meanwhile.
        lost = board.rules.lives - board.lives_left
        if board.status is Status.PLAYING:
            # A lost life is gone at once, but treasure is banked only by a win: restarts gain nothing.
            lost = max(lost, charged)
            career = replace(career, lives=max(1, career.lives + charged - lost))
            return career, self.resume(replace(state, extra=replace(state.extra, lives_charged=lost)), career)
        stars = max(career.stars.get(self.level, 0), sum(star.earned for star in _stars(state)))
        lives = max(1, min(career.lives + charged - lost, MOST_LIVES_CARRIED))
        return AdventureCareer(lives, career.stars | {self.level: stars}), state

    @classmethod
    def merge_careers(cls, ours: AdventureCareer, theirs: AdventureCareer, now: datetime) -> AdventureCareer:
        check_range("Adventure's lives", theirs.lives, 1, MOST_LIVES_CARRIED)
        stars = dict(ours.stars)
        for level, earned in theirs.stars.items():
            check_range("The level", level, 1, len(all_levels()))
            stars[level] = max(stars.get(level, 0), check_range("A level's stars", earned, 1, 3))
        further = len(theirs.stars) > len(ours.stars) or ours == AdventureCareer()
        return AdventureCareer(theirs.lives if further else ours.lives, stars)

    @classmethod
    def summarise(cls, career: AdventureCareer, today: date) -> Message:
        stars = career.stars
        return say("adventure.progress", cleared=len(stars), all=len(all_levels()), stars=sum(stars.values()))

    def scene(self, state: ModeState[LevelState]) -> Scene:
        board, level_state, level = state.board, state.extra, self.data
        meters = [Meter("heart", say("adventure.lives"), str(board.lives_left))]
        if level_state.goal is Goal.PAR:
            meters.append(Meter("par", say("adventure.par"), f"{board.clicks}/{level_state.par or 0}"))
        goal = describe_goal(level_state.goal, level_state.target)
        if level.lesson:
            brief = say(_BRIEF_GOALS[level_state.goal], target=level_state.target)
            scene = Scene(say(f"adventure.tip.{level.lesson}"), goal=brief)
        else:
            stars = say("adventure.stars", goal=goal)
            scene = Scene(stars if board.opened else verbatim(level.world.idea))
        unopened = ~(board.opened | board.exploded)
        chests = tuple(square for square in level_state.chests if board.rules.grid.bit(square) & unopened)
        return replace(scene, meters=tuple(meters), chests=chests)

    def story(self, state: ModeState[LevelState], career: AdventureCareer) -> Story:
        if state.board.status is Status.LOST:
            return Story(say("adventure.lost"), say("adventure.again", lives=FIRST_LIVES))
        if self.level == len(all_levels()):
            return Story(say("adventure.last"), say("adventure.all_safe"), _stars(state), onward=self._onward)
        text = say("adventure.go_on", lives=career.lives)
        return Story(say("adventure.won"), text, _stars(state), onward=self._onward)

    @property
    def _onward(self) -> tuple[Message, str]:
        if self.level == len(all_levels()):
            return say("adventure.ending"), "adventure/ending"
        following = all_levels()[self.level]
        label = (
            say("adventure.next")
            if following.world == self.data.world
            else say("adventure.next_world", name=following.world.name)
        )
        return label, f"adventure/{following.number}"


def _stars(state: ModeState[LevelState]) -> tuple[Star, ...]:
    board, level_state = state.board, state.extra
    reached = {
        Goal.SECONDS: board.clock_ms <= level_state.target * 1000,
        Goal.FLAGS: level_state.flagged >= level_state.target,
        Goal.CHORDS: level_state.chords >= level_state.target,
        Goal.SCANS: board.scans <= level_state.target,
        Goal.PAR: board.clicks <= (level_state.par or 0),
    }[level_state.goal]
    return (
        Star(say("goal.clear"), True),
        Star(say("goal.no_mine"), not board.exploded),
        Star(describe_goal(level_state.goal, level_state.target), reached),
    )
