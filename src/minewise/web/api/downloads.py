"""What the routes that send or take large bodies share."""

import logging
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterator
from contextlib import ExitStack, aclosing, contextmanager
from typing import Any

from fastapi import HTTPException, Response
from fastapi.responses import StreamingResponse

from minewise.core.errors import MinewiseError
from minewise.play.games.encoding import write_json
from minewise.web.server.errors import explain
from minewise.workers.pool import JobStoppedError

LINES = "application/jsonl"

FILE_BODY: dict[str, Any] = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}


class JsonBytes(Response):
    """An answer whose JSON is already written."""

    media_type = "application/json"


def attachment(name: str) -> dict[str, str]:
    """The header that makes an answer a download. `name` must hold nothing that a visitor chose freely."""
    return {"Content-Disposition": f'attachment; filename="{name}"'}


@contextmanager
def holding_file() -> Iterator[None]:
    """Turns a fault of the temporary folder into a refusal."""
    try:
        yield
    except OSError as error:
        logging.getLogger("minewise").error("Cannot hold an import in the temporary folder: %s", error)
        raise HTTPException(503, f"The server cannot hold the file: {error.strerror}.") from error


def stream_progress(
    shares: AsyncGenerator[float, None], describe: Callable[[float, str | None], object], upload: ExitStack
) -> StreamingResponse:
    """An answer with a line for each share of the work done. The last has a share of 1, or a failure."""

    async def generate_lines() -> AsyncIterator[bytes]:
        share, failure = 0.0, None
        try:
            with upload, holding_file():
                async with aclosing(shares):
                    async for share in shares:
                        yield write_json(describe(share, None)) + b"\n"
        except (MinewiseError, HTTPException, JobStoppedError) as error:
            failure = explain(error)[2]
        yield write_json(describe(share if failure else 1, failure)) + b"\n"

    # Compression or a proxy's buffer would hold the lines back.
    headers = {"Content-Encoding": "identity", "X-Accel-Buffering": "no"}
    return StreamingResponse(generate_lines(), headers=headers, media_type=LINES)
