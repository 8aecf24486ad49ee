"""What the routes that send or take large bodies share."""

import logging
from collections.abc import AsyncIterable, Iterator
from contextlib import contextmanager
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from fastapi import HTTPException, Response
from fastapi.responses import StreamingResponse

LINES = "application/jsonl"
_HELD_IN_MEMORY = 2 << 20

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


def open_upload() -> IO[bytes]:
    """A temporary file for a request's body."""
    return SpooledTemporaryFile(_HELD_IN_MEMORY)


@contextmanager
def holding_file() -> Iterator[None]:
    """Turns a fault of the temporary folder into a refusal."""
    try:
        yield
    except OSError as error:
        logging.getLogger("minewise").error("Cannot hold an import in the temporary folder: %s", error)
        raise HTTPException(503, f"The server cannot hold the file: {error.strerror}.") from error


def stream_lines(lines: AsyncIterable[bytes]) -> StreamingResponse:
    """An answer whose lines arrive as they are made. Compression or a proxy's buffer would hold them back."""
    headers = {"Content-Encoding": "identity", "X-Accel-Buffering": "no"}
    return StreamingResponse(lines, headers=headers, media_type=LINES)
