"""The JSON routes of the coach, files and links. Their work runs in a worker process."""

from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query, Response
from fastapi import Request as HttpRequest
from pydantic import Field, TypeAdapter
from starlette.concurrency import run_in_threadpool

from minewise.coach.analysis import Analysis, Question, analyse
from minewise.coach.film import Film
from minewise.core.grid import Square
from minewise.modes.classic import Classic
from minewise.modes.practice import Practice
from minewise.play import records, sharing
from minewise.play.fields import Count
from minewise.play.sharing import Opened, Picture
from minewise.web.context import COSTLY, TRANSFER, Here, find_player
from minewise.web.downloads import FILE_BODY, attachment
from minewise.web.schemas import GameId, Request

router = APIRouter(prefix="/api/v1", dependencies=[Depends(find_player)])


class PositionRequest(Request):
    rows: tuple[str, ...] = Field(
        description="As a game's rows, with M for a known mine and S for a known safe square."
    )
    mines: Count


class AnalysisRequest(PositionRequest):
    odds: bool = True
    hint: bool = True
    near: Square | None = None


class PracticeRequest(Request):
    layout: tuple[str, ...]
    rows: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Link:
    path: str


@dataclass(frozen=True)
class Reviewed:
    title: str
    path: str
    """Where such a game is played."""
    film: Film
    exportable: bool
    challenge: str | None


_REVIEWED = TypeAdapter(Reviewed)
_OPENED = TypeAdapter(Opened)


@router.post("/analysis", dependencies=COSTLY)
async def analyse_position(request: AnalysisRequest, here: Here) -> Analysis:
    position = Picture(request.rows, request.mines).to_position()
    near = request.near if request.near and request.near in position.grid else None
    question = Question(position, request.odds, request.hint, near)
    return await here.site.workers.quick.run(here.address, analyse, question)


@router.get("/games/{game_id}/review", response_model=Reviewed, dependencies=COSTLY)
async def review_game(game_id: GameId, here: Here) -> Response:
    record = await run_in_threadpool(records.read_record, here.database, here.player, game_id)
    return _json(await here.site.workers.slow.run(here.address, _review, record))


@router.get("/games/{game_id}/file.{extension}", response_class=Response, dependencies=COSTLY)
async def export_game(
    game_id: GameId, extension: Literal["evf", "rawvf", "mbf", "mine"], here: Here
) -> Response:
    record = await run_in_threadpool(records.read_record, here.database, here.player, game_id)
    data = await here.site.workers.slow.run(here.address, records.export_record, record, extension)
    headers = attachment(f"minewise-{game_id[:8]}.{extension}")
    return Response(data, headers=headers, media_type="application/octet-stream")


@router.post("/files", response_model=Opened, dependencies=TRANSFER, openapi_extra=FILE_BODY)
async def open_file(
    request: HttpRequest, here: Here, name: Annotated[str, Query(max_length=1000)] = ""
) -> Response:
    """The body is the file. Nothing of it is stored."""
    return _json(await here.site.workers.slow.run(here.address, _open, await request.body(), name))


@router.post("/links/practice")
def link_practice(request: PracticeRequest) -> Link:
    return Link(sharing.path_of(Practice(request.layout, rows=request.rows)))


@router.post("/links/position")
def link_position(request: PositionRequest) -> Link:
    picture = Picture(request.rows, request.mines)
    picture.to_position()
    return Link(sharing.position_path(picture))


@router.get("/links/position")
def read_position(code: str) -> Picture:
    return sharing.read_position_link(code)


# A long game's film is megabytes, so the worker writes the JSON too.
def _review(record: records.Record) -> bytes:
    game = record.game
    film = records.film_record(record)
    return _REVIEWED.dump_json(
        Reviewed(
            game.setup.title,
            sharing.path_of(game.setup),
            film,
            isinstance(game.setup, Classic),
            sharing.challenge_path(game),
        )
    )


def _open(data: bytes, name: str) -> bytes:
    return _OPENED.dump_json(sharing.open_file(data, name))


def _json(data: bytes) -> Response:
    return Response(data, media_type="application/json")
