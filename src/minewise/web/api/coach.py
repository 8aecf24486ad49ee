"""The JSON routes of the coach, files and links. Their work runs in a worker process."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from fastapi import Request as HttpRequest
from pydantic import Field

from minewise.coach.analysis import Analysis, AnalysisQuery, analyse
from minewise.core.game import Guessing
from minewise.core.grid import Square
from minewise.core.sides import Side
from minewise.modes.practice.rules import Practice
from minewise.play.fields import Count
from minewise.play.games.encoding import write_json
from minewise.play.groups.races import refuse_help
from minewise.play.transfer import opening
from minewise.play.transfer.opening import OpenedFile, PositionRows
from minewise.reviewing.frames import ReplayFrames
from minewise.web.api.downloads import FILE_BODY, JsonBytes
from minewise.web.api.schemas import Request
from minewise.web.server.dependencies import COSTLY, TRANSFER, CurrentPlayer, find_player
from minewise.workers.slices import Unfinished, build_in_slices

router = APIRouter(prefix="/api/v1", dependencies=[Depends(find_player)])


class PositionRequest(Request):
    rows: tuple[str, ...] = Field(
        description="As a game's rows, with M for a known mine, S for a known safe square and ? if hidden."
    )
    mines: Count
    counted: bool = Field(True, description="False if the mine count is not known. `mines` is then ignored.")
    cut: tuple[Side, ...] = Field((), max_length=4, description="The sides beyond which the board may go on.")
    may_be_whole: bool = Field(
        False, description="True if the cuts are only a doubt. It asks for `if_whole`."
    )

    def to_rows(self) -> PositionRows:
        return PositionRows(self.rows, self.mines, self.counted, self.cut, self.may_be_whole)


class AnalysisRequest(PositionRequest):
    odds: bool = True
    hint: bool = True
    near: Square | None = None
    safe_first: bool = Field(False, description="Hint at a safe square if there is one, and not at a mine.")
    fair: bool = Field(False, description="Hint as for a Fair or Strict game, whose forced guesses are safe.")


class PracticeRequest(Request):
    layout: tuple[str, ...]
    rows: tuple[str, ...] | None = None
    guessing: Guessing = Guessing.CHANCE


@dataclass(frozen=True)
class Link:
    path: str


@router.post("/analysis", dependencies=COSTLY)
async def analyse_position(request: AnalysisRequest, current: CurrentPlayer) -> Analysis:
    position = request.to_rows().to_position()
    await current.ask(refuse_help, position)
    near = request.near if request.near and request.near in position.grid else None
    question = AnalysisQuery(
        position, request.odds, request.hint, near, request.may_be_whole, request.safe_first, request.fair
    )
    return await current.run_quickly(analyse, question)


@router.post("/files", response_model=OpenedFile, dependencies=TRANSFER, openapi_extra=FILE_BODY)
async def open_file(
    request: HttpRequest,
    current: CurrentPlayer,
    name: Annotated[str, Query(max_length=1000)] = "",
    game: Annotated[int | None, Query(ge=1, description="Which game of a set.")] = None,
    position: Annotated[bool, Query(description="Prefer a position, if the text is a board too.")] = False,
) -> Response:
    """Reads the body, which is a file, a picture or pasted text. Nothing of it is stored."""
    data = await request.body()
    return JsonBytes(await current.run_slowly(_open, data, name, game, position))


@router.post("/links/practice")
def link_practice(request: PracticeRequest) -> Link:
    return Link(Practice(request.layout, rows=request.rows, guessing=request.guessing).path)


@router.post("/links/position")
def link_position(request: PositionRequest) -> Link:
    rows = request.to_rows()
    rows.to_position()
    return Link(opening.position_path(rows))


@router.get("/links/position", response_model_exclude_defaults=True)
def read_position(code: str) -> PositionRows:
    return opening.read_position_link(code)


def _open(data: bytes, name: str, game: int | None, wants_position: bool) -> bytes | Unfinished[bytes]:
    opened, builder = opening.start_opening(data, name, game, wants_position=wants_position)
    return build_in_slices(builder, partial(_write_opened, opened)) if builder else write_json(opened)


# A long replay's frames are megabytes, so the worker writes the JSON too.
def _write_opened(opened: OpenedFile, frames: ReplayFrames) -> bytes:
    return write_json(replace(opened, film=frames))
