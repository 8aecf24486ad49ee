"""What a route needs from the running server."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request

from minewise.store.database import Database
from minewise.web.workers import Workers


@dataclass(frozen=True)
class Context:
    database: Database
    workers: Workers
    install: str
    player: str


async def _context_of(request: Request) -> Context:
    context: Context = request.app.state.context
    return context


Here = Annotated[Context, Depends(_context_of)]
