"""The JSON routes for past games: their figures and pointer paths, deleting them, and importing replays."""

import logging
from collections.abc import AsyncGenerator
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import tzinfo
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from starlette.concurrency import iterate_in_threadpool, run_in_threadpool

from minewise.formats.archives import Member, as_member, list_members
from minewise.formats.parsing.dates import from_microseconds, from_text
from minewise.formats.pointer_path import pack_sent_path
from minewise.play.fields import Moment
from minewise.play.games.records import read_record
from minewise.play.history import deleting, figures, pointer, replay_import
from minewise.play.history.deleting import Losses
from minewise.play.history.figures import GameFigures
from minewise.play.history.replay_import import ImportTally, RefusedFile
from minewise.play.transfer.importing import open_scratch
from minewise.web.api.downloads import FILE_BODY, holding_file, stream_progress
from minewise.web.api.schemas import PathId, PlayerZone
from minewise.web.server.dependencies import COSTLY, TRANSFER, CurrentPlayer, PlayerRequest, StoredPlayer
from minewise.web.server.guard import limit_body

router = APIRouter(prefix="/api/v1")

_QUICK_MOVES = 2000
_MOST_FILES_IN_A_FORM = 2000
_LARGEST_FORM = 32 << 20
"""The largest form. It is less than a zip may be, since a form's small files are held in memory."""

# It would log each malformed form, with bytes that a visitor chose.
logging.getLogger("python_multipart").setLevel(logging.CRITICAL)


@dataclass(frozen=True)
class Deleted:
    deleted: int


@dataclass(frozen=True)
class ImportProgress:
    share: float
    """How much of the file is done. The last line has 1, or a failure."""
    imported: int
    duplicates: int
    corrected: int
    """Of the duplicates, those whose mode or player was stored wrongly."""
    refused: int
    refusals: list[RefusedFile]
    """The refused files that no earlier line gave."""
    failure: str | None = None


@router.get("/games/{game_id}/figures", dependencies=COSTLY)
async def read_figures(game_id: PathId, current: CurrentPlayer) -> GameFigures:
    record = await current.ask(read_record, game_id)
    run = current.run_quickly if len(record.moves) <= _QUICK_MOVES else current.run_slowly
    measured: GameFigures = await run(figures.measure_game, record)
    measured.rank = await run_in_threadpool(figures.rank_game, current.database, record.row, measured)
    return measured


@router.put("/games/{game_id}/pointer", status_code=204, dependencies=COSTLY, openapi_extra=FILE_BODY)
async def save_pointer(game_id: PathId, request: Request, current: StoredPlayer) -> None:
    """Keeps the pointer's path, which is the body, with a game that is over."""
    packed = await run_in_threadpool(pack_sent_path, await request.body())
    await current.write(pointer.save_path, game_id, packed, current.server.storage_kb)


@router.delete("/games/{game_id}")
def delete_game(game_id: PathId, current: StoredPlayer) -> Deleted:
    deleting.delete_game(current.database, current.player, game_id)
    return Deleted(1)


@router.get("/losses")
def count_losses(before_ms: Moment, current: CurrentPlayer) -> Losses:
    return deleting.count_losses(current.database, current.player, before_ms)


@router.delete("/losses")
def delete_losses(before_ms: Moment, current: StoredPlayer, abandoned: bool = False) -> Deleted:
    return Deleted(deleting.delete_losses(current.database, current.player, before_ms, abandoned=abandoned))


@router.post("/replays", response_model=ImportProgress, dependencies=TRANSFER, openapi_extra=FILE_BODY)
async def import_replays(
    request: Request,
    current: StoredPlayer,
    zone: PlayerZone,
    name: Annotated[str, Query(max_length=1000)] = "",
    modified_ms: Moment = 0,
) -> Response:
    """Imports a replay, an EVFS set, a zip, or a form with a `file` and a `modified_ms` for each of many.

    The answer is a line of JSON for each portion.
    """
    with ExitStack() as stack, holding_file():
        if request.headers.get("Content-Type", "").startswith("multipart/form-data"):
            members = await _receive_form(request, stack)
        else:
            upload = stack.enter_context(open_scratch())
            async for chunk in request.stream():
                upload.write(chunk)
            members = await run_in_threadpool(
                list_members, upload, name, from_microseconds(1000 * modified_ms)
            )
        tally = ImportTally()
        shares = _import_members(current, members, zone, tally)
        return stream_progress(shares, partial(_report, tally), stack.pop_all())


async def _receive_form(request: Request, stack: ExitStack) -> list[Member]:
    limited = Request(request.scope, limit_body(request, request.receive, _LARGEST_FORM))
    form = await limited.form(max_files=_MOST_FILES_IN_A_FORM, max_fields=_MOST_FILES_IN_A_FORM)
    dates = (from_text(str(text)) for text in form.getlist("modified_ms"))
    return [
        as_member(stack.enter_context(part.file), part.filename or "", next(dates, None))
        for _, part in form.multi_items()
        if not isinstance(part, str)
    ]


async def _import_members(
    current: PlayerRequest, members: list[Member], zone: tzinfo, tally: ImportTally
) -> AsyncGenerator[float, None]:
    done = 0.0
    async for portion in iterate_in_threadpool(replay_import.generate_portions(members)):
        read = await current.run_slowly(replay_import.read_portion, portion, zone)
        await current.ask(replay_import.save_portion, read, current.server.storage_kb, tally)
        done += sum(file.share for file in portion)
        yield min(done / len(members), 0.999)


def _report(tally: ImportTally, share: float, failure: str | None) -> ImportProgress:
    progress = ImportProgress(share, **vars(tally), failure=failure)
    tally.refusals = []
    return progress
