"""Puts the web application together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware

from minewise.web import (
    api,
    assets,
    coach_api,
    coach_pages,
    moves_api,
    pages,
    player_api,
    player_pages,
    transfer_api,
)
from minewise.web.errors import Refusal, translate_errors
from minewise.web.guard import Guard
from minewise.web.site import Site


def create_app(site: Site) -> FastAPI:
    """The application closes the site when it stops."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with closing(site):
            yield

    app = FastAPI(
        title="Minewise",
        version=version("minewise"),
        description="A player is known by a cookie, which the first write sets. Keep it, and send it back.",
        openapi_url="/api/v1/openapi.json",
        # FastAPI's own documentation pages load their code from other hosts.
        docs_url=None,
        redoc_url=None,
        responses={status: {"model": Refusal, "description": "Refused"} for status in ("4XX", "5XX")},
        lifespan=lifespan,
    )
    app.add_middleware(GZipMiddleware, minimum_size=1400, compresslevel=5)
    app.add_middleware(Guard, site=site)
    for module in (
        moves_api,
        api,
        coach_api,
        player_api,
        transfer_api,
        assets,
        pages,
        coach_pages,
        player_pages,
    ):
        app.include_router(module.router)
    translate_errors(app)
    return app
