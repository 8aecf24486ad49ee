"""The routes that carry a player's whole past out and in."""

import io
from contextlib import ExitStack
from dataclasses import astuple, dataclass
from datetime import date

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import TypeAdapter
from starlette.concurrency import run_in_threadpool

from minewise.play.transfer import exporting
from minewise.play.transfer.export_lines import check_start
from minewise.play.transfer.export_survey import most_uploaded_bytes
from minewise.play.transfer.importing import Import, ImportCounts, open_scratch, receive_export
from minewise.web.api.downloads import FILE_BODY, LINES, attachment, holding_file, stream_progress
from minewise.web.api.schemas import PlayerZone
from minewise.web.server.dependencies import TRANSFER, CurrentPlayer, StoredPlayer
from minewise.web.server.guard import check_size, limit_body

router = APIRouter(prefix="/api/v1", dependencies=TRANSFER)


@dataclass(frozen=True)
class ImportStep(ImportCounts):
    share: float
    """How much of the work is done. The last line has 1, or a failure."""
    failure: str | None


@router.get("/export", response_class=Response)
async def export_player(current: CurrentPlayer) -> Response:
    """Every game, with progress and settings, as one file."""
    pieces = await exporting.export_player(current.database, current.player, current.run_slowly)
    headers = attachment(f"minewise-{date.today()}.jsonl.gz")
    return StreamingResponse(pieces, headers=headers, media_type="application/gzip")


@router.post(
    "/import",
    response_model=ImportCounts,
    responses={200: {"content": {LINES: {"schema": TypeAdapter(ImportStep).json_schema()}}}},
    openapi_extra=FILE_BODY,
)
async def import_player(
    request: Request, current: StoredPlayer, progress: bool = False
) -> ImportCounts | Response:
    """Adds an export, which is the body, to what the player has. A bad file changes nothing.

    With `progress`, the answer is a line for each step, so no time limit cuts it short.
    """
    storage_kb = current.storage_kb
    limited = Request(request.scope, limit_body(request, request.receive, most_uploaded_bytes(storage_kb)))
    with ExitStack() as stack, holding_file():
        upload = stack.enter_context(open_scratch())
        await receive_export(limited.stream(), upload)
        work = Import(current.database, current.player, upload, storage_kb, current.run_slowly)
        if progress:
            return stream_progress(
                work.generate_progress(),
                lambda *step: ImportStep(*astuple(work.result), *step),
                stack.pop_all(),
            )
        async for _ in work.generate_progress():
            pass
        return work.result


@router.post("/import/sample", status_code=204, openapi_extra=FILE_BODY)
async def sample_import(request: Request, current: CurrentPlayer, size: int) -> None:
    """Refuses a file of `size` bytes, given its start, if the whole file is sure to be refused."""
    await run_in_threadpool(check_start, io.BytesIO(await request.body()))
    check_size(size, most_uploaded_bytes(current.storage_kb))


@router.get("/history.csv", response_class=Response)
async def download_history(current: CurrentPlayer, zone: PlayerZone) -> Response:
    data = await exporting.export_history(current.database, current.player, zone, current.run_slowly)
    return Response(data, headers=attachment("minewise.csv"), media_type="text/csv")
