"""The one place where errors become answers: JSON for the API, and a page for a visitor."""

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from minewise.core.errors import MinewiseError
from minewise.dealer.no_guess import NoBoardError
from minewise.modes.mode import UnavailableError
from minewise.play.errors import ConflictError, TakenOverError, UnknownGameError
from minewise.store.database import DatabaseError
from minewise.web.rendering import render

_INVALID = (422, "invalid")
_ANSWERS: dict[type[Exception], tuple[int, str]] = {
    UnknownGameError: (404, "not_found"),
    TakenOverError: (409, "taken_over"),
    ConflictError: (409, "conflict"),
    UnavailableError: (403, "locked"),
    NoBoardError: (422, "no_board"),
    DatabaseError: (503, "unavailable"),
}
_HTTP_CODES = {403: "forbidden", 404: "not_found", 503: "unavailable"}


def translate_errors(app: FastAPI) -> None:
    for kind in (MinewiseError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _answer)


async def _answer(request: Request, error: Exception) -> Response:
    status, code = _ANSWERS.get(type(error), _INVALID)
    message = str(error)
    if isinstance(error, RequestValidationError):
        message = _describe(error)
    elif isinstance(error, HTTPException):
        status, code = error.status_code, _HTTP_CODES.get(error.status_code, "invalid")
        message = "There is nothing at this address." if status == 404 else error.detail
    if request.url.path.startswith("/api/"):
        return JSONResponse({"error": code, "message": message}, status)
    return render("error.html", status, message=message)


def _describe(error: RequestValidationError) -> str:
    fault = error.errors()[0]
    if isinstance(cause := fault.get("ctx", {}).get("error"), MinewiseError):
        return str(cause)
    if fault["type"] == "json_invalid":
        return "The request's body is not valid JSON."
    place = ".".join(map(str, fault["loc"][1:] or fault["loc"]))
    # The place can quote the request, which need not be valid Unicode.
    return f"{place}: {fault['msg']}.".encode(errors="replace").decode()
