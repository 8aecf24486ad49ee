"""The JSON routes for sharing a game by a link, and for watching one that is shared."""

from dataclasses import dataclass
from functools import partial

from fastapi import APIRouter, Response

from minewise.play import sharing
from minewise.play.sharing import Sharing
from minewise.web.api.groups.groups import InGroup
from minewise.web.api.review import ReviewedGame, review_for_others
from minewise.web.api.schemas import PathId
from minewise.web.server.dependencies import AnyDevice, CurrentPlayer, PlayerRequest
from minewise.web.server.invitation import Audience, find_public_address

router = APIRouter(prefix="/api/v1")
_ACTIONS: dict[str, Sharing] = {"GET": "ask", "PUT": "share", "DELETE": "withdraw"}


@dataclass(frozen=True)
class SharedLink:
    url: str | None
    """Null while the game is not shared."""
    audience: Audience


@router.get("/shared/{token}", response_model=ReviewedGame)
async def review_shared(token: PathId, current: AnyDevice) -> Response:
    return await review_for_others(current, partial(sharing.read_shared, current.database, token))


def _add_sharing(method: str, action: Sharing) -> None:
    @router.api_route("/games/{game_id}/share", methods=[method], name=f"{action}_game_link")
    def share_game(game_id: PathId, current: CurrentPlayer) -> SharedLink:
        return _link(current, sharing.share_game(current.database, current.player, game_id, action))

    @router.api_route(
        "/groups/{group_id}/races/{race_id}/share", methods=[method], name=f"{action}_race_link"
    )
    def share_race_game(visit: InGroup, race_id: PathId, current: CurrentPlayer) -> SharedLink:
        return _link(current, sharing.share_race_game(visit, race_id, action))


for _method, _action in _ACTIONS.items():
    _add_sharing(_method, _action)


def _link(current: PlayerRequest, token: str | None) -> SharedLink:
    origin, audience = find_public_address(current)
    return SharedLink(token and f"{origin}/shared/{token}", audience)
