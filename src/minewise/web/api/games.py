"""The JSON routes for games and settings."""

from fastapi import APIRouter, Depends

from minewise.dealer.no_guess import no_guess_limit
from minewise.modes.base.sizes import check_size
from minewise.play.games import starting
from minewise.play.players import settings
from minewise.play.players.settings import Settings
from minewise.web.api.schemas import ClaimRequest, GameId, GameView, NoGuessLimit, ResumeRequest
from minewise.web.server.dependencies import CurrentPlayer, StoredPlayer, find_player

router = APIRouter(prefix="/api/v1", dependencies=[Depends(find_player)])


@router.post("/games/resume")
def resume_game(request: ResumeRequest, current: StoredPlayer) -> GameView | None:
    """Take over the unfinished game of this kind. The answer is null if there is none."""
    game = starting.resume_game(current.database, current.player, request.tab, request.setup)
    return GameView.of(game) if game else None


@router.put("/games/{game_id}")
def claim_game(game_id: GameId, request: ClaimRequest, current: StoredPlayer) -> GameView:
    """Start a game under an id of the caller's choosing, or take that game over."""
    game = starting.claim_game(
        current.database,
        current.player,
        game_id,
        request.tab,
        request.setup,
        request.retry_of,
        current.server.storage_kb,
        request.delay,
        request.branch_of,
        request.replaces,
    )
    return GameView.of(game)


@router.get("/games/{game_id}")
def read_game(game_id: GameId, current: CurrentPlayer) -> GameView:
    return GameView.of(starting.read_game(current.database, current.player, game_id))


@router.get("/no-guess-limit")
def read_no_guess_limit(width: int, height: int) -> NoGuessLimit:
    check_size(width, height, 1)
    return NoGuessLimit(no_guess_mines=no_guess_limit(width, height))


@router.get("/settings")
def read_settings(current: CurrentPlayer) -> Settings:
    return settings.read_settings(current.database, current.player)


@router.patch("/settings")
def change_settings(changes: Settings, current: StoredPlayer) -> Settings:
    return settings.change_settings(current.database, current.player, changes)
