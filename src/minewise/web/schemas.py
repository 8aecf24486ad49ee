"""The JSON of the API."""

from typing import Annotated, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StrictInt, StringConstraints

from minewise.core.game import Status
from minewise.core.grid import Square
from minewise.core.moves import Move, MoveKind
from minewise.core.sight import visible_rows
from minewise.dealer.grade import Grade
from minewise.dealer.no_guess import DEAL_ROUNDS
from minewise.modes.classic import Setup
from minewise.play.moving import Batch
from minewise.play.settings import check_size_fields
from minewise.store.games import SavedGame

ID_PATTERN = "^[0-9A-Za-z_-]{1,32}$"
MOST_MOVES_IN_A_BATCH = 500

Id = Annotated[str, StringConstraints(pattern=ID_PATTERN)]
Count = Annotated[StrictInt, Field(ge=0, lt=2**31)]


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


class ResumeRequest(Request):
    tab: Id
    setup: Annotated[Setup, BeforeValidator(check_size_fields)]


class ClaimRequest(ResumeRequest):
    retry_of: Id | None = None


class MoveRequest(Request):
    kind: MoveKind
    x: Count | None = None
    y: Count | None = None
    clock_ms: Count

    def to_move(self) -> Move:
        square = None if self.x is None or self.y is None else (self.x, self.y)
        return Move(self.kind, square, self.clock_ms)


class BatchRequest(Request):
    tab: Id
    first: Count
    moves: list[MoveRequest] = Field(max_length=MOST_MOVES_IN_A_BATCH)
    has_layout: bool = Field(default=False, description="Leave the layout out of the answer.")

    def to_batch(self) -> Batch:
        return Batch(self.tab, self.first, [move.to_move() for move in self.moves])


class Result(BaseModel):
    bbbv: int = Field(alias="3bv")
    openings: int
    islands: int
    bbbv_per_second: float | None = Field(alias="3bv_per_second")
    efficiency: float | None = Field(description="3BV for each click.")
    no_flags: bool
    personal_best: bool
    best_ms: int | None = Field(description="The record before this game.")
    unranked: str | None = Field(description="Why the game can set no record.")


class Dealing(BaseModel):
    round: int
    rounds: int = DEAL_ROUNDS


class GameView(BaseModel):
    id: str
    setup: Setup
    width: int
    height: int
    mines: int
    rows: list[str] = Field(
        description="A digit (open), H (covered), F (flag), Q (question mark), * (mine), X (exploded mine), "
        "W (wrong flag) or _ (hole) for each square."
    )
    layout: list[str] | None = Field(description="* for a mine and . for a safe square.")
    start: Square | None = Field(description="The marked square, which must be opened first.")
    status: Status
    ended_by: MoveKind | None
    paused: bool
    clock_ms: int
    clicks: int
    move_count: int
    grade: Grade | None
    retry_of: str | None
    dealing: Dealing | None = Field(
        description="The search for a board goes on: send the unsaved moves again."
    )
    result: Result | None

    @classmethod
    def of(cls, game: SavedGame, *, searching: bool = False, with_layout: bool = True) -> Self:
        state = game.state
        rules = state.rules
        dealing = searching or (state.layout is None and rules.start is not None)
        return cls(
            id=game.id,
            setup=game.setup,
            width=rules.grid.width,
            height=rules.grid.height,
            mines=rules.mines,
            rows=visible_rows(state),
            layout=state.layout.rows if state.layout and with_layout else None,
            start=rules.start,
            status=state.status,
            ended_by=state.ended_by,
            paused=state.paused,
            clock_ms=state.clock_ms,
            clicks=state.clicks,
            move_count=game.move_count,
            grade=game.grade,
            retry_of=game.retry_of,
            dealing=Dealing(round=game.deal_rounds) if dealing else None,
            result=Result.model_validate(game.result) if game.result else None,
        )


class WaitingGame(BaseModel):
    slot: str
    title: str
    cleared: float = Field(description="The share of safe squares that are open.")

    @classmethod
    def of(cls, game: SavedGame) -> Self:
        rules = game.state.rules
        cleared = game.state.opened.bit_count() / (rules.grid.everything.bit_count() - rules.mines)
        return cls(slot=game.setup.slot, title=game.setup.title, cleared=cleared)


class Overview(BaseModel):
    waiting: list[WaitingGame]
    best_ms: dict[str, int] = Field(description="By slot.")


class Limits(BaseModel):
    no_guess_mines: int = Field(description="The most mines with which a no-guess deal can be relied on.")
