"""The JSON routes for games and settings."""

from fastapi import APIRouter, Depends
from pydantic import BaseModel, Field

from minewise.dealer.bbbv import survey
from minewise.dealer.no_guess import no_guess_limit
from minewise.game.session import Session
from minewise.game.view import GameView
from minewise.modes.base.sizes import check_size
from minewise.play.games import starting
from minewise.play.games.saved import own_game
from minewise.play.players import settings
from minewise.play.players.settings import Settings
from minewise.web.api.schemas import ClaimRequest, NoGuessLimit, PathId, ResumeRequest, read_layout
from minewise.web.server.dependencies import COSTLY, CurrentPlayer, PlayerRequest, StoredPlayer, find_player

router = APIRouter(prefix="/api/v1", dependencies=[Depends(find_player)])


@router.post("/games/resume")
def resume_game(request: ResumeRequest, current: StoredPlayer) -> GameView | None:
    """Take over the unfinished game of this kind. The answer is null if there is none."""
    game = starting.resume_game(current.database, current.player, request.tab, request.setup)
    return GameView.of(game) if game else None


@router.put("/games/{game_id}")
async def claim_game(game_id: PathId, request: ClaimRequest, current: StoredPlayer) -> GameView:
    """Start a game under an id of the caller's choosing, or take that game over."""
    copy = await _branch(current, game_id, request.layout, *request.branch_of) if request.branch_of else None
    claim = starting.Claim(
        game_id,
        request.tab,
        request.setup,
        request.retry_of,
        copy,
        request.replaces,
        request.age,
        request.held_up,
    )
    return GameView.of(await current.write(starting.claim_game, claim, current.server.storage_kb))


async def _branch(
    current: PlayerRequest, game_id: str, rows: list[str] | None, original_id: str, move_count: int
) -> Session | None:
    """A copy of a game. Replaying a long one is slow, so a worker does it, before any lock is taken."""
    layout = None if rows is None else read_layout(rows)
    original = await current.ask(starting.read_original, original_id, game_id)
    with current.server.work.admit(current.player, current.address):
        return original and await current.run_slowly(original.branch, game_id, move_count, layout)


@router.get("/games/{game_id}")
def read_game(game_id: PathId, current: CurrentPlayer) -> GameView:
    return GameView.of(current.database.read(own_game, current.player, game_id).game)


@router.get("/no-guess-limit")
def read_no_guess_limit(width: int, height: int) -> NoGuessLimit:
    check_size(width, height, 1)
    return NoGuessLimit(no_guess_mines=no_guess_limit(width, height))


class Usual3bv(BaseModel):
    """Nine in ten ordinary boards of a size have a 3BV from the least to the most."""

    least_3bv: int
    most_3bv: int
    boards: dict[int, int] = Field(description="How many boards of the sample had each 3BV.")


@router.get("/usual-3bv", dependencies=COSTLY)
async def read_usual_3bv(width: int, height: int, mines: int, current: CurrentPlayer) -> Usual3bv:
    """The 3BV that boards of a size usually have, by a sample that is opened in the middle."""
    found = await current.run_quickly(survey, check_size(width, height, mines))
    return Usual3bv(least_3bv=found.usual[0], most_3bv=found.usual[1], boards=found.counts)


@router.get("/settings")
def read_settings(current: CurrentPlayer) -> Settings:
    return settings.read_settings(current.database, current.player)


@router.patch("/settings")
def change_settings(changes: Settings, current: StoredPlayer) -> Settings:
    return settings.change_settings(current.database, current.player, changes)
