"""The JSON routes."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Path, Query, Response
from starlette.concurrency import run_in_threadpool

from minewise.dealer.no_guess import no_guess_limit
from minewise.modes.sizes import check_size
from minewise.play import dealing, moving, settings, starting
from minewise.play.progress import read_progress
from minewise.play.settings import Settings
from minewise.web.context import Here
from minewise.web.overview import Calendar, Overview
from minewise.web.schemas import (
    ID_PATTERN,
    BatchRequest,
    ClaimRequest,
    GameView,
    Limits,
    ResumeRequest,
)

router = APIRouter(prefix="/api/v1")
GameId = Annotated[str, Path(pattern=ID_PATTERN)]
Today = Annotated[
    date | None,
    Query(
        ge=date(2000, 1, 1), le=date(9000, 1, 1), description="The player's date. By default, the server's."
    ),
]


@router.post("/games/resume")
def resume_game(request: ResumeRequest, here: Here) -> GameView | None:
    """Take over the unfinished game of this kind. The answer is null if there is none."""
    game = starting.resume_game(here.database, here.player, request.tab, request.setup)
    return GameView.of(game) if game else None


@router.put("/games/{game_id}")
def claim_game(game_id: GameId, request: ClaimRequest, here: Here) -> GameView:
    """Start a game under an id of the caller's choosing, or take that game over."""
    game = starting.claim_game(
        here.database, here.player, game_id, request.tab, request.setup, request.retry_of
    )
    return GameView.of(game)


@router.get("/games/{game_id}")
def read_game(game_id: GameId, here: Here) -> GameView:
    return GameView.of(starting.read_game(here.database, here.player, game_id))


@router.post("/games/{game_id}/moves")
async def make_moves(game_id: GameId, request: BatchRequest, response: Response, here: Here) -> GameView:
    """Save moves. 202 means that the search for a no-guess board goes on, and some are not saved yet."""
    call = (here.database, here.player, game_id, request.to_batch())
    game, order = await run_in_threadpool(moving.make_moves, *call)
    if order:
        finished = await here.workers.run(dealing.search, order)
        game, order = await run_in_threadpool(moving.make_moves, *call, finished)
    if order:
        response.status_code = 202
    return GameView.of(game, searching=order is not None, with_layout=not request.has_layout)


@router.get("/overview")
def read_overview(here: Here, today: Today = None) -> Overview:
    return Overview.of(read_progress(here.database, here.player), today or date.today())


@router.get("/calendar")
def read_calendar(here: Here, today: Today = None) -> Calendar:
    return Calendar.of(read_progress(here.database, here.player), today or date.today())


@router.get("/limits")
def read_limits(width: int, height: int) -> Limits:
    check_size(width, height, 1)
    return Limits(no_guess_mines=no_guess_limit(width, height))


@router.get("/settings")
def read_settings(here: Here) -> Settings:
    return settings.read_settings(here.database, here.player)


@router.patch("/settings")
def change_settings(changes: Settings, here: Here) -> Settings:
    return settings.change_settings(here.database, here.player, changes)
