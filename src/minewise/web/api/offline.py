"""The JSON routes by which the page gets ready to play with no network. They serve the page alone."""

from datetime import date
from typing import Any

from anyio import from_thread
from fastapi import APIRouter
from pydantic import BaseModel, Field, StrictInt, TypeAdapter
from starlette.concurrency import run_in_threadpool

from minewise.core.grid import Square
from minewise.dealer.grade import Grade
from minewise.game.view import GameView
from minewise.modes.base.outlook import Outlook
from minewise.modes.base.scene import Scene
from minewise.modes.catalogue import PACKAGES, AnyMode
from minewise.play.games.stocking import deal_stock
from minewise.play.players.progress import read_progress
from minewise.play.players.settings import Settings, read_settings
from minewise.text.fields import Text
from minewise.web.api.overview import FIRST_DATE, LAST_DATE, Overview
from minewise.web.api.schemas import GivenDealRequest, Request, Setup
from minewise.web.pages.assets import name_release
from minewise.web.pages.shells import MODE_SCREENS
from minewise.web.server.dependencies import COSTLY, CurrentPlayer

MOST_RECENT_GAMES = 6
MOST_WAITING_GAMES = 50
MOST_BOARDS = 8

router = APIRouter(prefix="/api/v1/offline", include_in_schema=False)


class PlanRequest(Request):
    today: date = Field(ge=FIRST_DATE, le=LAST_DATE)
    recent: list[Setup] = Field(max_length=MOST_RECENT_GAMES)


class PlannedGame(BaseModel):
    slot: str
    path: str
    title: Text
    setup: AnyMode
    may_be_stocked: bool
    outlook: Outlook


class Plan(BaseModel):
    """All that a device keeps of its player, but for the stock."""

    install: str
    player: str
    release: str
    settings: Settings
    overview: Overview
    answers: dict[str, Any] = Field(description="Those of the modes' own routes, by name.")
    games: list[PlannedGame]
    waiting: list[GameView]
    personal: list[str] = Field(description="The pages that may have parts marked `data-personal`.")
    offers_code: bool = Field(description="Whether to offer a recovery code.")


class StockRequest(Request):
    setup: Setup
    count: StrictInt = Field(ge=1, le=MOST_BOARDS)


class StockedView(BaseModel):
    """What a deal changes in a game's view."""

    layout: list[str] | None
    start: Square
    treasure: list[Square]
    scene: Scene | None
    grade: Grade | None
    deal: GivenDealRequest | None


@router.post("/plan")
def read_plan(request: PlanRequest, current: CurrentPlayer) -> Plan:
    everything, today = read_progress(current.database, current.player), request.today
    waiting = everything.waiting[:MOST_WAITING_GAMES]
    modes = [*request.recent, *(game.mode for game in waiting)]
    answers: dict[str, object] = {}
    for name, package in PACKAGES.items():
        progress = everything.in_mode(name, today)
        modes += package.likely_games(progress)
        answers |= {path.lstrip("/"): _as_json(answer(progress)) for path, answer in package.answers.items()}
    for game in waiting:
        game.state = game.mode.resume(game.state, everything.careers[game.mode.name])
    # The page that asks may have come from the device's cache, and so have started no worker.
    from_thread.run_sync(current.server.workers.quick.warm_up)
    return Plan(
        install=current.server.install,
        player=current.player,
        release=name_release(),
        settings=read_settings(current.database, current.player),
        overview=Overview.of(everything, today),
        answers=answers,
        games=[
            PlannedGame(
                slot=mode.slot,
                path=path,
                title=mode.title,
                setup=mode,
                may_be_stocked=mode.may_be_stocked,
                outlook=mode.outlook(everything.careers[mode.name]),
            )
            for path, mode in {mode.path: mode for mode in modes if mode.works_offline}.items()
        ],
        waiting=[GameView.of(game) for game in waiting if game.mode.works_offline],
        personal=["/", *MODE_SCREENS],
        offers_code=current.needs_recovery_code,
    )


@router.post("/stock", dependencies=COSTLY)
async def read_stock(request: StockRequest, current: CurrentPlayer) -> list[StockedView]:
    progress = await run_in_threadpool(read_progress, current.database, current.player)
    mode = request.setup
    views = []
    for board in await deal_stock(mode, progress.careers[mode.name], request.count, current.run_slowly):
        deal = GivenDealRequest.of(board.dealt) if board.dealt else None
        views.append(
            StockedView.model_validate(vars(GameView.of(board.game)) | {"start": board.start, "deal": deal})
        )
    return views


def _as_json(answer: object) -> object:
    """By its own type, which knows how to word its messages."""
    return TypeAdapter(type(answer)).dump_python(answer, mode="json")
