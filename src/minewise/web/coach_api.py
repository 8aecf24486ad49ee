"""The JSON routes of the coach, files and links. Their work runs in a worker process."""

from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from fastapi import Request as HttpRequest
from pydantic import Field, TypeAdapter
from starlette.concurrency import run_in_threadpool

from minewise.coach.analysis import Analysis, Question, analyse
from minewise.coach.film import Film
from minewise.core.grid import Square
from minewise.formats import MAX_BYTES
from minewise.modes.classic import Classic
from minewise.modes.practice import Practice
from minewise.play import records, sharing
from minewise.play.sharing import Opened, Picture
from minewise.play.statistics import export_history
from minewise.web.api import GameId
from minewise.web.context import Here
from minewise.web.schemas import Count, Request

router = APIRouter(prefix="/api/v1")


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
    film: Film
    exportable: bool
    challenge: str | None


_REVIEWED = TypeAdapter(Reviewed)
_OPENED = TypeAdapter(Opened)


@router.post("/analysis")
async def analyse_position(request: AnalysisRequest, here: Here) -> Analysis:
    position = Picture(request.rows, request.mines).to_position()
    near = request.near if request.near and request.near in position.grid else None
    return await here.workers.run(analyse, Question(position, request.odds, request.hint, near))


@router.get("/games/{game_id}/review", response_model=Reviewed)
async def review_game(game_id: GameId, here: Here) -> Response:
    record = await run_in_threadpool(records.read_record, here.database, here.player, game_id)
    return _json(await here.workers.run(_review, record))


@router.get("/games/{game_id}/file.{extension}", response_class=Response)
async def export_game(
    game_id: GameId, extension: Literal["evf", "rawvf", "mbf", "mine"], here: Here
) -> Response:
    record = await run_in_threadpool(records.read_record, here.database, here.player, game_id)
    data = await here.workers.run(records.export_record, (record, extension))
    return _download(data, f"minewise-{game_id[:8]}.{extension}", "application/octet-stream")


@router.get("/history.csv", response_class=Response)
def download_history(here: Here) -> Response:
    # The mark lets a spreadsheet know that the text is UTF-8.
    return _download(
        export_history(here.database, here.player).encode("utf-8-sig"), "minewise.csv", "text/csv"
    )


@router.post("/files", response_model=Opened)
async def open_file(
    request: HttpRequest, here: Here, name: Annotated[str, Query(max_length=1000)] = ""
) -> Response:
    """The body is the file. Nothing of it is stored."""
    data = bytearray()
    async for chunk in request.stream():
        data += chunk
        # That is enough for the reader to refuse it.
        if len(data) > MAX_BYTES:
            break
    return _json(await here.workers.run(_open, (bytes(data), name)))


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
        Reviewed(game.setup.title, film, isinstance(game.setup, Classic), sharing.challenge_path(game))
    )


def _open(upload: tuple[bytes, str]) -> bytes:
    return _OPENED.dump_json(sharing.open_file(upload))


def _json(data: bytes) -> Response:
    return Response(data, media_type="application/json")


def _download(data: bytes, name: str, media_type: str) -> Response:
    return Response(
        data, media_type=media_type, headers={"Content-Disposition": f'attachment; filename="{name}"'}
    )
