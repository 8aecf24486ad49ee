"""The JSON routes for a player's progress: over all modes, and those that modes bring."""

from collections.abc import Callable, Iterable
from datetime import date
from typing import Annotated, Any, Self, get_type_hints

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from minewise.game.session import Session
from minewise.modes.base.mode import Tally
from minewise.modes.base.package import Progress
from minewise.modes.catalogue import MODES, PACKAGES
from minewise.play.games.encoding import encode_record
from minewise.play.players.progress import AllProgress, read_progress
from minewise.text.fields import Text
from minewise.web.server.dependencies import CurrentPlayer, PlayerRequest

router = APIRouter(prefix="/api/v1")
FIRST_DATE, LAST_DATE = date(2000, 1, 1), date(9000, 1, 1)
Today = Annotated[
    date | None,
    Query(ge=FIRST_DATE, le=LAST_DATE, description="The player's date. By default, the server's."),
]


class WaitingGame(BaseModel):
    id: str
    slot: str
    path: str
    title: Text
    cleared: float = Field(description="The share of safe squares opened, or of a boss's health taken.")

    @classmethod
    def of(cls, game: Session) -> Self:
        mode = game.mode
        return cls(
            id=game.id, slot=mode.slot, path=mode.path, title=mode.title, cleared=mode.share_done(game.state)
        )


class Overview(BaseModel):
    waiting: list[WaitingGame]
    best_ms: dict[str, int] = Field(
        description="By ladder. A Classic game's ladder is its slot, followed by /safe-start and /auto-flag "
        "where those apply."
    )
    tallies: dict[str, Tally] = Field(description="Relax boards cleared, by slot.")
    progress: dict[str, Text] = Field(description="A line for each mode.")

    @classmethod
    def of(cls, progress: AllProgress, today: date) -> Self:
        tallies: dict[str, Tally] = {}
        lines = {}
        for name, career in progress.careers.items():
            tallies |= MODES[name].tallies(career)
            if line := MODES[name].summarise(career, today):
                lines[name] = line
        waiting = list(map(WaitingGame.of, progress.waiting))
        return cls(waiting=waiting, best_ms=progress.best_ms, tallies=tallies, progress=lines)


class StoreSummary(BaseModel):
    """The part of a device's store that the start screen and the modes' hubs draw."""

    today: date
    overview: Overview
    shares: dict[str, float] = Field(description="How far the player has come in each mode.")
    hubs: dict[str, Any] = Field(description="What each mode's own screen draws.")
    offers_code: bool = Field(description="Whether to offer a recovery code.")

    @classmethod
    def of(cls, current: PlayerRequest, progress: AllProgress, today: date, with_hubs: Iterable[str]) -> Self:
        modes = {name: progress.in_mode(name, today) for name in PACKAGES}
        return cls(
            today=today,
            overview=Overview.of(progress, today),
            shares={name: package.share_done(modes[name]) for name, package in PACKAGES.items()},
            hubs={name: encode_record(PACKAGES[name].hub(modes[name])) for name in with_hubs},
            offers_code=current.needs_recovery_code,
        )


@router.get("/overview")
def read_overview(current: CurrentPlayer, today: Today = None) -> Overview:
    return Overview.of(read_progress(current.database, current.player), today or date.today())


def _add_answer(mode: str, path: str, answer: Callable[[Progress[Any]], object]) -> None:
    @router.get(path, name=answer.__name__, response_model=get_type_hints(answer)["return"])
    def read(current: CurrentPlayer, today: Today = None) -> object:
        return answer(read_progress(current.database, current.player).in_mode(mode, today or date.today()))


for _name, _package in PACKAGES.items():
    if _package.hub_route:
        _add_answer(_name, _package.hub_route, _package.hub)
