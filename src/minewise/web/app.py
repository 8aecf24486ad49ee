"""Puts the web application together."""

from importlib.metadata import version

from fastapi import Depends, FastAPI
from fastapi.middleware.gzip import GZipMiddleware

from minewise.web import api, assets, coach_api, coach_pages, pages
from minewise.web.context import Context
from minewise.web.errors import translate_errors
from minewise.web.guard import admit


def create_app(context: Context) -> FastAPI:
    app = FastAPI(
        title="Minewise",
        version=version("minewise"),
        openapi_url="/api/v1/openapi.json",
        # FastAPI's own documentation pages load their code from other hosts.
        docs_url=None,
        redoc_url=None,
        dependencies=[Depends(admit)],
    )
    app.state.context = context
    app.add_middleware(GZipMiddleware, minimum_size=1400, compresslevel=5)
    for module in (api, coach_api, assets, pages, coach_pages):
        app.include_router(module.router)
    translate_errors(app)
    return app
