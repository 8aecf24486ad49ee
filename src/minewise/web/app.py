"""Puts the web application together."""

import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp

from minewise.web import (
    api,
    assets,
    coach_api,
    coach_pages,
    health,
    moves_api,
    pages,
    player_api,
    player_pages,
    transfer_api,
)
from minewise.web.downloads import COMPRESSION
from minewise.web.errors import Refusal, translate_errors
from minewise.web.guard import Guard
from minewise.web.site import Site


def create_app(site: Site) -> ASGIApp:
    """The application closes the site when it stops."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        # By default the collector runs every few requests, and at times walks every loaded module.
        gc.freeze()
        gc.set_threshold(50_000)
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
    app.add_middleware(GZipMiddleware, **COMPRESSION)
    apis = (health, moves_api, api, coach_api, player_api, transfer_api)
    for module in (*apis, assets, pages, coach_pages, player_pages):
        app.include_router(module.router)
    translate_errors(app)
    return Guard(moves_api.Shortcut(app), site)
