"""The JSON routes for other people's replays, and for sharing one's own."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Path, Response

from minewise.modes.daily.rules import FIRST_DAY
from minewise.play.games.records import Record
from minewise.play.groups import replays
from minewise.play.groups.replays import Sharing
from minewise.web.api.groups.groups import PathId, check_member
from minewise.web.api.review import ReviewedGame, answer_with_review
from minewise.web.server.dependencies import AnyDevice, CurrentPlayer, PlayerRequest
from minewise.web.server.invitation import Audience, find_public_address

router = APIRouter(prefix="/api/v1")
_MEMBERS = [Depends(check_member)]
_ACTIONS: dict[str, Sharing] = {"GET": "ask", "PUT": "share", "DELETE": "withdraw"}

Day = Annotated[date, Path(ge=FIRST_DAY, le=date(9000, 1, 1))]


@dataclass(frozen=True)
class SharedLink:
    url: str | None
    """Null while the game is not shared."""
    audience: Audience


@router.get("/shared/{token}", response_model=ReviewedGame)
async def review_shared(token: PathId, current: AnyDevice) -> Response:
    return await _review(current, replays.read_shared, token)


@router.get(
    "/groups/{group_id}/daily/{day}/replays/{member_id}", response_model=ReviewedGame, dependencies=_MEMBERS
)
async def review_daily(group_id: PathId, day: Day, member_id: PathId, current: CurrentPlayer) -> Response:
    """Only for a caller who has cleared that Daily."""
    return await _review(current, replays.read_daily_replay, current.player, group_id, day, member_id)


@router.get(
    "/groups/{group_id}/races/{race_id}/replays/{member_id}",
    response_model=ReviewedGame,
    dependencies=_MEMBERS,
)
async def review_race(
    group_id: PathId, race_id: PathId, member_id: PathId, current: CurrentPlayer
) -> Response:
    """Only once the race is over."""
    return await _review(current, replays.read_race_replay, current.player, group_id, race_id, member_id)


def _add_sharing(method: str, action: Sharing) -> None:
    @router.api_route("/games/{game_id}/share", methods=[method], name=f"{action}_game_link")
    def share_game(game_id: PathId, current: CurrentPlayer) -> SharedLink:
        return _link(current, replays.share_game(current.database, current.player, game_id, action))

    path = "/groups/{group_id}/races/{race_id}/share"

    @router.api_route(path, methods=[method], name=f"{action}_race_link", dependencies=_MEMBERS)
    def share_race_game(group_id: PathId, race_id: PathId, current: CurrentPlayer) -> SharedLink:
        return _link(
            current, replays.share_race_game(current.database, current.player, group_id, race_id, action)
        )


for _method, _action in _ACTIONS.items():
    _add_sharing(_method, _action)


def _link(current: PlayerRequest, token: str | None) -> SharedLink:
    origin, audience = find_public_address(current)
    return SharedLink(token and f"{origin}/shared/{token}", audience)


async def _review(current: PlayerRequest, read: Callable[..., Record], *terms: Any) -> Response:
    with current.server.work.admit(current.player, current.address):
        return await answer_with_review(current, partial(read, current.database, *terms))
