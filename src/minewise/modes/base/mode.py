"""What a mode can change about the game. The defaults here are Classic's."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Any, ClassVar, Generic, TypeVar

from minewise.core.errors import MinewiseError
from minewise.core.game import GameState, Guessing, apply_move, rewind
from minewise.core.grid import Square
from minewise.core.moves import Move
from minewise.core.size import Size
from minewise.formats.replay import Clicks
from minewise.modes.base.deals import DealRequest, DealResult
from minewise.modes.base.outlook import Outlook
from minewise.modes.base.scene import Onward, Scene, Story
from minewise.modes.base.sizes import check_size
from minewise.text.messages import Message, say

Extra = TypeVar("Extra")
Career = TypeVar("Career")

PRACTICE = ("practice", say("category.practice"))


class UnavailableError(MinewiseError):
    """The game is locked, or does not exist yet."""


@dataclass(frozen=True)
class Nothing:
    """For a mode with no state or career of its own."""


@dataclass(frozen=True)
class Tally:
    cleared: int = 0
    flawless: int = 0


@dataclass(frozen=True)
class GameCounts:
    """A player's games in one slot."""

    begun: int
    won: int
    flawless: int
    """Won with no mine opened."""


@dataclass(frozen=True)
class ModeState(Generic[Extra]):
    board: GameState
    extra: Extra
    """The mode's own terms and state. They are saved with the game, so retuning a mode changes no old one."""


@dataclass(frozen=True)
class Mode(Generic[Extra, Career]):
    """A game that a player can ask for. A subclass's fields are that request, and its methods the rules.

    `Career` is what the mode remembers of a player between games. Both it and `Extra` are saved as JSON.
    """

    extra_type: ClassVar[type[Any]] = Nothing
    career_type: ClassVar[type[Any]] = Nothing
    counts_games: ClassVar[bool] = False
    """Whether the career holds counts of games, which `recount` keeps true. Slots must begin `NAME/`."""
    is_timed: ClassVar[bool] = True
    is_standard: ClassVar[bool] = False
    """Whether it is the standard game on a dealt board: it can be retried and shared."""
    has_plain_rules: ClassVar[bool] = False
    """Whether `apply_move` alone plays it from a blank board, so that a replay file can hold it."""

    @property
    def name(self) -> str:
        """A subclass's `mode` field, which is what requests and saves call it."""
        return str(vars(self)["mode"])

    @property
    def slot(self) -> str:
        """A player has one unfinished game a slot."""
        raise NotImplementedError

    @property
    def path(self) -> str:
        """Where the game is played."""
        return f"/{self.slot}"

    @property
    def ladder(self) -> str:
        """Games on one ladder compete for one best time."""
        return self.slot

    @property
    def category(self) -> tuple[str, Message]:
        """The key and title under which statistics count the game."""
        return self.ladder, self.title

    @property
    def title(self) -> Message:
        raise NotImplementedError

    @property
    def has_pace(self) -> bool:
        """Whether the board's 3BV is the work that the game's time was spent on."""
        return True

    @property
    def starts_with_opening(self) -> bool:
        """Whether an ordinary deal keeps the first open's neighbours clear, as well as the square itself."""
        return True

    @property
    def guessing(self) -> Guessing:
        """What `begin` puts in the game's rules. Any but chance needs the plain `apply`, and one life."""
        return Guessing.CHANCE

    @property
    def page_may_deal(self) -> bool:
        """Whether the page may place an ordinary deal's mines itself, and so know them before the server."""
        return False

    @property
    def may_be_stocked(self) -> bool:
        """Whether the page may hold the game's boards before it is begun."""
        return False

    @property
    def starts_from_stock(self) -> bool:
        """Whether a board from stock is used whenever there is one, and not only with the server away."""
        return self.may_be_stocked

    @property
    def works_offline(self) -> bool:
        """Whether a device may keep the game's screen and an unfinished game, and play on with no server."""
        return self.page_may_deal or self.may_be_stocked

    def preview(self, career: Career, now: datetime) -> ModeState[Extra]:
        """What `begin` will give once the player can have the game."""
        return self.begin(career, now)

    def outlook(self, career: Career) -> Outlook:
        return Outlook()

    def begin(self, career: Career, now: datetime) -> ModeState[Extra]:
        """The game before its deal. Raises `UnavailableError` if the player cannot have it."""
        raise NotImplementedError

    def request_deal(self, state: ModeState[Extra], start: Square) -> DealRequest | None:
        """The search that finds the game's boards, or None for an ordinary deal."""
        return None

    def receive(self, state: ModeState[Extra], dealt: DealResult) -> ModeState[Extra]:
        return replace(state, board=replace(state.board, layout=dealt.layouts[0]))

    def apply(self, state: ModeState[Extra], move: Move) -> ModeState[Extra]:
        return replace(state, board=apply_move(state.board, move))

    def rewind(self, state: ModeState[Extra]) -> ModeState[Extra]:
        """The game as it was dealt, for its moves to be replayed on."""
        return replace(state, board=rewind(state.board))

    def resume(self, state: ModeState[Extra], career: Career) -> ModeState[Extra]:
        """Bring a game that has waited up to date with what the player has done meanwhile."""
        return state

    def note(
        self, career: Career, state: ModeState[Extra], began_on: date | None
    ) -> tuple[Career, ModeState[Extra]]:
        """Called after the first open, each mine, the first hint and the end.

        `began_on` is the player's local date at the first open.
        """
        return career, state

    @classmethod
    def merge_careers(cls, ours: Career, theirs: Career, now: datetime) -> Career:
        """Add an imported career. Twice changes nothing. Raises `MinewiseError` for an impossible one."""
        return ours

    @classmethod
    def recount(cls, career: Career, counts: Mapping[str, GameCounts]) -> Career:
        """With `counts_games`: the career, given the player's games by slot after a merge or a deletion."""
        return career

    def why_unranked(self, state: ModeState[Extra]) -> Message | None:
        """Why this win sets no time record, if it does not."""
        return None if state.board.cleared_since_start else say("unranked.first_click")

    def is_assisted(self, state: ModeState[Extra]) -> bool:
        """Whether the player had help, so that a win adds to no streak."""
        return state.board.assisted

    def stated_clicks(self, state: ModeState[Extra]) -> Clicks | None:
        """For a game whose clicks were not all moves."""
        return None

    def share_done(self, state: ModeState[Extra]) -> float:
        """How far the game has come, from 0 to 1."""
        rules = state.board.rules
        return state.board.opened.bit_count() / (rules.grid.everything.bit_count() - rules.mines)

    @classmethod
    def summarise(cls, career: Career, today: date) -> Message | None:
        """The player's progress, in a line for the start screen."""
        return None

    @classmethod
    def tallies(cls, career: Career) -> dict[str, Tally]:
        """By slot, for a mode that counts boards where others keep times."""
        return {}

    def scene(self, state: ModeState[Extra]) -> Scene | None:
        return None

    def story(self, state: ModeState[Extra], career: Career) -> Story | None:
        """What the result says, beyond Classic's figures."""
        return None

    def after_win(self, state: ModeState[Extra], *, is_first: bool) -> Onward | None:
        """What a win suggests, where its story leads nowhere. `is_first` says that it had no time to beat."""
        return None

    def after_bad_luck(self) -> Onward | None:
        """What a loss on a guess that had to be made suggests."""
        return None


@dataclass(frozen=True)
class SizedMode(Mode[Extra, Career]):
    """A mode whose board the player chooses."""

    width: int
    height: int
    mines: int

    def __post_init__(self) -> None:
        check_size(self.width, self.height, self.mines)

    @property
    def size(self) -> Size:
        return Size(self.width, self.height, self.mines)
