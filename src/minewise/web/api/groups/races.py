"""The JSON routes for races."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from pydantic import BaseModel, Field, StrictBool
from starlette.concurrency import run_in_threadpool

from minewise.game.view import GameView
from minewise.play.fields import Id
from minewise.play.groups import races, views
from minewise.play.groups.race_rows import RaceKind, RaceSize
from minewise.play.groups.views import RaceList, RaceView
from minewise.web.api.downloads import attachment
from minewise.web.api.groups.groups import PathId, check_member
from minewise.web.api.schemas import Request
from minewise.web.server.dependencies import COSTLY, CurrentPlayer, StoredPlayer

router = APIRouter(prefix="/api/v1/groups/{group_id}/races", dependencies=[Depends(check_member)])


class NewRace(Request):
    kind: RaceKind = RaceKind.LIVE
    size: RaceSize = "beginner"
    rematch_of: Id | None = Field(
        default=None, description="If that race has an open rematch, it is the answer."
    )


class AttemptRequest(Request):
    tab: Id


class AttemptView(BaseModel):
    game: GameView
    elapsed_ms: int = Field(description="How long the racer's clock has been running.")


class Strike(Request):
    is_struck: StrictBool


@router.get("")
def list_races(
    group_id: PathId, current: CurrentPlayer, page: Annotated[int, Query(ge=1, le=1000)] = 1
) -> RaceList:
    return views.list_races(current.database, current.player, group_id, page)


@router.post("", dependencies=COSTLY)
async def create_race(group_id: PathId, body: NewRace, current: StoredPlayer) -> RaceView:
    layout = await current.server.workers.quick.run(current.requester, races.deal_board, body.size)
    terms = (group_id, body.kind, body.size, layout, body.rematch_of)
    race_id = await run_in_threadpool(races.create_race, current.database, current.player, *terms)
    return await run_in_threadpool(read_race, group_id, race_id, current)


@router.get("/{race_id}")
def read_race(group_id: PathId, race_id: PathId, current: CurrentPlayer) -> RaceView:
    return views.read_race(current.database, current.player, group_id, race_id)


@router.put("/{race_id}/entry")
def enter_race(group_id: PathId, race_id: PathId, current: StoredPlayer) -> RaceView:
    """Take a place in the lobby."""
    races.enter_race(current.database, current.player, group_id, race_id)
    return read_race(group_id, race_id, current)


@router.delete("/{race_id}/entry")
def withdraw_from_race(group_id: PathId, race_id: PathId, current: StoredPlayer) -> RaceView:
    """Leave the lobby or, having been given the board, give up."""
    races.withdraw(current.database, current.player, group_id, race_id)
    return read_race(group_id, race_id, current)


@router.post("/{race_id}/countdown")
def start_countdown(group_id: PathId, race_id: PathId, current: StoredPlayer) -> RaceView:
    races.start_countdown(current.database, current.player, group_id, race_id)
    return read_race(group_id, race_id, current)


@router.post("/{race_id}/attempt")
def start_attempt(
    group_id: PathId, race_id: PathId, body: AttemptRequest, current: StoredPlayer
) -> AttemptView:
    """Get the board, which in an open race starts the caller's clock. Asking again takes the game over."""
    attempt = races.start_attempt(current.database, current.player, group_id, race_id, body.tab)
    return AttemptView(game=GameView.of(attempt.game), elapsed_ms=attempt.elapsed_ms)


@router.post("/{race_id}/end")
def end_race(group_id: PathId, race_id: PathId, current: StoredPlayer) -> RaceView:
    races.end_race(current.database, current.player, group_id, race_id)
    return read_race(group_id, race_id, current)


@router.patch("/{race_id}/results/{member_id}")
def strike_result(
    group_id: PathId, race_id: PathId, member_id: PathId, body: Strike, current: StoredPlayer
) -> RaceView:
    races.strike_result(current.database, current.player, group_id, race_id, member_id, body.is_struck)
    return read_race(group_id, race_id, current)


@router.get("/{race_id}/results.csv", response_class=Response)
def export_results(group_id: PathId, race_id: PathId, current: CurrentPlayer) -> Response:
    table = views.write_results(read_race(group_id, race_id, current))
    return Response(table, headers=attachment("minewise-race.csv"), media_type="text/csv")
