"""A board that is given, not dealt: from a file, a friend's challenge, a ghost or a moment of a review."""

import json
import re
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from hashlib import sha256
from typing import Literal

from minewise.core.errors import InvalidBoardError
from minewise.core.game import GameState, Guessing, Rules, Status
from minewise.core.grid import Square
from minewise.core.layout import Layout
from minewise.core.position_rows import parse_position
from minewise.core.size import Size
from minewise.formats.links import write_code
from minewise.modes.base.mode import PRACTICE, Mode, ModeState, Nothing
from minewise.modes.base.scene import Scene, Story
from minewise.modes.base.sizes import LONGEST_SIDE, check_range, title_of
from minewise.text.messages import Message, say, sentences

_GAME_ID = re.compile("[0-9A-Za-z_-]{1,32}")


@dataclass(frozen=True)
class Practice(Mode[Nothing, Nothing]):
    layout: tuple[str, ...]
    start: Square | None = None
    beat_ms: int | None = None
    rows: tuple[str, ...] | None = None
    """What the player sees at first, if the game begins part way."""
    mode: Literal["practice"] = "practice"
    beat_assisted: bool | None = None
    """Whether `beat_ms` was set with hints or odds. Links leave out None, so the others stay as they were."""
    ghost: str | None = None
    """The id of the player's earlier game on this board, if they are racing it."""
    guessing: Guessing = Guessing.CHANCE
    """As in the game that the board comes from."""

    def __post_init__(self) -> None:
        self._board()
        if self.beat_ms is not None:
            check_range("The time to beat", self.beat_ms, 0, 2**31)
        if self.ghost is not None and not _GAME_ID.fullmatch(self.ghost):
            raise InvalidBoardError("The ghost must be the id of a game.")

    @property
    def slot(self) -> str:
        """The board's own slot, so that opening a link displaces no other game."""
        # Slots are stored, so what is hashed must never change.
        helped = ["assisted"] if self.beat_assisted else []
        raced = [{"ghost": self.ghost}] if self.ghost else []
        terms = json.dumps(
            [
                self.layout,
                self.start,
                self.beat_ms,
                self.rows,
                *helped,
                *raced,
                *filter(None, [self._unusual_guessing]),
            ]
        )
        return f"board/{sha256(terms.encode()).hexdigest()[:32]}"

    @property
    def code(self) -> str:
        """The board, as a link carries it."""
        return write_code(asdict(self) | {"mode": None, "guessing": self._unusual_guessing})

    @property
    def path(self) -> str:
        return f"/board/{self.code}"

    @property
    def category(self) -> tuple[str, Message]:
        return PRACTICE

    @property
    def title(self) -> Message:
        size = Size(len(self.layout[0]), len(self.layout), "".join(self.layout).count("*"))
        if self.ghost:
            return say("practice.ghost_title", size=title_of(size))
        return say("practice.title" if self.beat_ms is None else "challenge.title", size=title_of(size))

    @property
    def has_pace(self) -> bool:
        """Whether it repeats a whole game, as one with a start does. Others begin midway, or by a gamble."""
        return self.start is not None

    @property
    def _unusual_guessing(self) -> Guessing | None:
        return None if self.guessing is Guessing.CHANCE else self.guessing

    @property
    def works_offline(self) -> bool:
        return True

    def begin(self, career: Nothing, now: datetime) -> ModeState[Nothing]:
        return ModeState(self._board(), Nothing())

    def rewind(self, state: ModeState[Nothing]) -> ModeState[Nothing]:
        board = state.board
        if self.guessing is Guessing.CHANCE:
            return ModeState(self._board(), Nothing())
        return ModeState(replace(self._board(), layout=board.layout, forgiven=board.forgiven), Nothing())

    def why_unranked(self, state: ModeState[Nothing]) -> Message:
        return say("practice.unranked")

    def scene(self, state: ModeState[Nothing]) -> Scene:
        rules = say(f"practice.{self.guessing}") if self._unusual_guessing else None
        if self.beat_ms is not None:
            key = "challenge.tip_helped" if self.beat_assisted else "challenge.tip"
            return Scene(sentences(say(key, seconds=f"{self.beat_ms / 1000:.3f}"), rules))
        is_blind = not (state.board.opened or self.start)
        return Scene(sentences(say("practice.tip"), say("practice.blind") if is_blind else None, rules))

    def story(self, state: ModeState[Nothing], career: Nothing) -> Story | None:
        if state.board.status is not Status.WON or self.beat_ms is None:
            return None
        lead = (self.beat_ms - state.board.clock_ms) / 1000
        margin = say("challenge.faster" if lead > 0 else "challenge.slower", seconds=f"{abs(lead):.3f}")
        ours = say("challenge.helped" if state.board.assisted else "challenge.unhelped", margin=margin)
        theirs = say("challenge.they_were_helped") if self.beat_assisted else None
        return Story(say("story.cleared"), sentences(ours, theirs))

    def _board(self) -> GameState:
        layout = Layout.from_rows(self.layout)
        if max(layout.grid.width, layout.grid.height) > LONGEST_SIDE:
            raise InvalidBoardError(f"The page plays boards with sides of up to {LONGEST_SIDE} squares.")
        mines = layout.mine_bits.bit_count()
        opened = flags = 0
        if self.rows is not None:
            position = parse_position(self.rows, mines)
            grid = position.grid
            opened, flags = grid.bits(position.numbers), grid.bits(position.flags | position.known_mines)
            same_sides = (grid.width, grid.height) == (layout.grid.width, layout.grid.height)
            if not same_sides or layout.mine_bits & (opened | ~grid.everything):
                raise InvalidBoardError("The position does not fit the board's mines.")
            layout = Layout(grid, layout.mine_bits)
        if opened == layout.safe_bits:
            raise InvalidBoardError("The board has no safe square left to open.")
        if self.start is not None and (opened or layout.grid.bit(self.start) & layout.mine_bits):
            raise InvalidBoardError("The start square must be safe, and the first to be opened.")
        return GameState(Rules(layout.grid, mines, self.start, guessing=self.guessing), layout, opened, flags)
