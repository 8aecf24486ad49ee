"""The JSON routes for the replays of a group's members."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Path, Response

from minewise.modes.daily.rules import FIRST_DAY
from minewise.play.games.records import Record
from minewise.play.groups import replays
from minewise.web.api.groups.groups import PathId, check_member
from minewise.web.api.review import ReviewedGame, answer_with_review
from minewise.web.server.dependencies import CurrentPlayer, PlayerRequest

router = APIRouter(prefix="/api/v1/groups/{group_id}", dependencies=[Depends(check_member)])

Day = Annotated[date, Path(ge=FIRST_DAY, le=date(9000, 1, 1))]


@router.get("/daily/{day}/replays/{member_id}", response_model=ReviewedGame)
async def review_daily(group_id: PathId, day: Day, member_id: PathId, current: CurrentPlayer) -> Response:
    """Only for a caller who has cleared that Daily."""
    return await review_for_others(
        current, replays.read_daily_replay, current.player, group_id, day, member_id
    )


@router.get("/races/{race_id}/replays/{member_id}", response_model=ReviewedGame)
async def review_race(
    group_id: PathId, race_id: PathId, member_id: PathId, current: CurrentPlayer
) -> Response:
    """Only once the race is over."""
    return await review_for_others(
        current, replays.read_race_replay, current.player, group_id, race_id, member_id
    )


async def review_for_others(current: PlayerRequest, read: Callable[..., Record], *terms: Any) -> Response:
    with current.server.work.admit(current.player, current.address):
        return await answer_with_review(current, partial(read, current.database, *terms))
