"""The JSON of the API."""

from datetime import date
from typing import Annotated, Any, Self

from fastapi import Path
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StrictBool, StrictInt

from minewise.core.errors import InvalidBoardError
from minewise.core.game import Status
from minewise.core.grid import Square
from minewise.core.layout import Layout
from minewise.core.moves import Move, MoveKind
from minewise.core.visible import findings, visible_rows
from minewise.dealer.grade import Grade
from minewise.dealer.no_guess import DEAL_ROUNDS
from minewise.formats.bounds import MOST_ENTRIES
from minewise.modes.base.deals import DealResult
from minewise.modes.base.mode import Mode, SizedMode
from minewise.modes.base.scene import Scene
from minewise.modes.base.sizes import LONGEST_SIDE
from minewise.modes.catalogue import DEFAULT_MODE, MODES, AnyMode
from minewise.play.fields import ID_PATTERN, Coordinate, Count, Id
from minewise.play.games.delay import OLDEST_DAYS, Delay
from minewise.play.games.moving import Batch
from minewise.play.games.saved import Result, SavedGame
from minewise.play.players.identity import Caller
from minewise.play.players.settings import check_size_fields
from minewise.play.transfer.sharing import challenge_path

MOST_MOVES_IN_A_BATCH = MOST_ENTRIES
_MOST_LAYOUTS = 20

GameId = Annotated[str, Path(pattern=ID_PATTERN)]


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


def _prepare_setup(fields: Any) -> Any:
    if not isinstance(fields, dict):
        return fields
    fields = {"mode": DEFAULT_MODE} | fields
    sized = issubclass(MODES.get(str(fields["mode"]), Mode), SizedMode)
    return check_size_fields(fields) if sized else fields


Setup = Annotated[AnyMode, Field(discriminator="mode"), BeforeValidator(_prepare_setup)]


class ResumeRequest(Request):
    tab: Id
    setup: Setup


class LateRequest(Request):
    age_ms: StrictInt = Field(
        default=0, ge=0, description="How long ago the game was started, or the last of these moves was made."
    )
    held_up: StrictBool = Field(default=False, description="It could not be sent at the time.")

    @property
    def delay(self) -> Delay:
        return Delay(min(self.age_ms, OLDEST_DAYS * 86_400_000), self.held_up)


class ClaimRequest(LateRequest, ResumeRequest):
    retry_of: Id | None = None
    branch_of: tuple[Id, Count] | None = Field(
        default=None, description="Begin as a copy of this game, after so many of its moves."
    )
    replaces: list[Id] | None = Field(
        default=None, max_length=8, description="If given, the only played games that this one may displace."
    )


class MoveRequest(Request):
    kind: MoveKind
    x: Coordinate | None = None
    y: Coordinate | None = None
    clock_ms: Count

    def to_move(self) -> Move:
        square = None if self.x is None or self.y is None else (self.x, self.y)
        return Move(self.kind, square, self.clock_ms)


class GivenDealRequest(Request):
    layouts: list[list[str]] = Field(
        min_length=1,
        max_length=_MOST_LAYOUTS,
        description="Each is rows of * for a mine and . for a safe square.",
    )
    seed: str = Field(default="0", pattern="^[0-9a-f]{1,32}$", description="For what else is left to chance.")
    grade: Grade | None = None

    @classmethod
    def of(cls, dealt: DealResult) -> Self:
        return cls(
            layouts=[layout.rows for layout in dealt.layouts], seed=f"{dealt.seed:x}", grade=dealt.grade
        )

    def to_result(self) -> DealResult:
        for rows in self.layouts:
            if max([len(rows), *map(len, rows)]) > LONGEST_SIDE:
                raise InvalidBoardError(f"A layout has sides of up to {LONGEST_SIDE} squares.")
        return DealResult(tuple(map(Layout.from_rows, self.layouts)), int(self.seed, 16), self.grade)


class BatchRequest(LateRequest):
    tab: Id
    first: Count
    moves: list[MoveRequest] = Field(max_length=MOST_MOVES_IN_A_BATCH)
    has_layout: bool = Field(default=False, description="Leave the layout out of the answer.")
    short: bool = Field(default=False, description="In mid-game, answer with `move_count` alone.")
    began_on: date | None = Field(default=None, description="The player's local date at the first open.")
    deal: GivenDealRequest | None = Field(
        default=None, description="The board, if the game has none yet. Left out, the server deals."
    )

    def to_batch(self, caller: Caller, game_id: str) -> Batch:
        return Batch(
            caller,
            game_id,
            self.tab,
            self.first,
            [move.to_move() for move in self.moves],
            self.began_on,
            given=self.deal.to_result() if self.deal else None,
            delay=self.delay,
        )


class ShortAnswer(BaseModel):
    move_count: int


class SonarView(BaseModel):
    charges: int | None = Field(description="Null if the game has no sonar.")
    mines: list[Square]
    safe: list[Square]


class Dealing(BaseModel):
    round: int
    rounds: int = DEAL_ROUNDS


class GameView(BaseModel):
    id: str
    setup: AnyMode
    width: int
    height: int
    mines: int
    rows: list[str] = Field(
        description="A digit (open), H (covered), F (flag), Q (question mark), * (mine), X (exploded mine), "
        "W (wrong flag) or _ (hole) for each square."
    )
    layout: list[str] | None = Field(description="* for a mine and . for a safe square.")
    start: Square | None = Field(description="The marked square, which must be opened first.")
    lives: int | None = Field(description="Mines that it would take to lose. Null is no limit.")
    treasure: list[Square] = Field(description="Covered squares that give a life.")
    sonar: SonarView
    scene: Scene | None
    status: Status
    ended_by: MoveKind | None
    paused: bool
    clock_ms: int
    clicks: int
    move_count: int
    grade: Grade | None
    assisted: bool
    auto_flagged: bool = Field(
        description="Flags were placed for the player, so the game has its own records."
    )
    challenge: str | None = Field(description="The path of a link that challenges a friend.")
    retry_of: str | None
    is_put_aside: bool = Field(description="It is unfinished, and another game has taken its place.")
    dealing: Dealing | None = Field(
        description="The search for a board goes on: send the unsaved moves again."
    )
    result: Result | None

    @classmethod
    def of(cls, game: SavedGame, *, searching: bool = False, with_layout: bool = True) -> Self:
        state = game.board
        found_mines, found_safe = map(state.rules.grid.squares, findings(state))
        rules = state.rules
        dealing = searching or (state.layout is None and rules.start is not None)
        return cls(
            id=game.id,
            setup=game.mode,
            width=rules.grid.width,
            height=rules.grid.height,
            mines=rules.mines,
            rows=visible_rows(state),
            layout=state.layout.rows if state.layout and with_layout else None,
            start=rules.start,
            lives=state.lives_left,
            treasure=rules.grid.squares(state.treasure & ~state.opened),
            sonar=SonarView(
                charges=state.charges_left if rules.sonar else None, mines=found_mines, safe=found_safe
            ),
            scene=game.mode.scene(game.state),
            status=state.status,
            ended_by=state.ended_by,
            paused=state.paused,
            clock_ms=state.clock_ms,
            clicks=state.clicks,
            move_count=game.move_count,
            grade=game.grade,
            assisted=state.assisted,
            auto_flagged=state.auto_flagged,
            challenge=challenge_path(game),
            retry_of=game.retry_of,
            is_put_aside=game.is_put_aside,
            dealing=Dealing(round=game.deal_rounds) if dealing else None,
            result=game.result,
        )


class NoGuessLimit(BaseModel):
    no_guess_mines: int = Field(description="The most mines with which a no-guess deal can be relied on.")
