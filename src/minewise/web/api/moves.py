"""The routes that save moves, which is nearly all that a busy server does."""

from fastapi import APIRouter, Request, Response

from minewise.core.game import Status
from minewise.play.games.dealing import is_hard_to_deal
from minewise.play.games.jobs import Job, JobResult, run_job
from minewise.play.games.saved import SavedGame
from minewise.play.groups.race_moves import RaceBatch
from minewise.web.api.groups.groups import PathId
from minewise.web.api.schemas import BatchRequest, GameId, GameView, ShortAnswer
from minewise.web.server.dependencies import device_of
from minewise.web.workers.pool import Requester

router = APIRouter(prefix="/api/v1")


@router.post(
    "/games/{game_id}/moves", response_model=GameView | ShortAnswer, responses={202: {"model": GameView}}
)
async def make_moves(game_id: GameId, body: BatchRequest, request: Request) -> Response:
    """Save moves. 202 means that the search for a no-guess board goes on, and some are not saved yet."""
    device = device_of(request)
    server, caller = device.server, device.caller

    async def run(game: SavedGame, job: Job) -> JobResult:
        pool = server.workers.slow if is_hard_to_deal(game) else server.workers.quick
        with server.work.admit(game.player, caller.address):
            return await pool.run(Requester(game.player, caller.address, request.receive), run_job, job)

    result = await server.moves.play(body.to_batch(caller, game_id), run)
    return _answer(body, result.game, searching=result.job is not None)


# Its transaction checks the membership, so that a move costs no other.
@router.post("/groups/{group_id}/races/{race_id}/moves", response_model=GameView | ShortAnswer)
async def make_race_moves(
    group_id: PathId, race_id: PathId, body: BatchRequest, request: Request
) -> Response:
    """As for a game, but only opens, chords and marks. The server's clock decides the time."""
    device = device_of(request)
    game = await device.server.race_moves.save(RaceBatch(group_id, body.to_batch(device.caller, race_id)))
    return _answer(body, game, searching=False)


def _answer(body: BatchRequest, game: SavedGame, *, searching: bool) -> Response:
    is_short = body.short and game.board.status is Status.PLAYING and not (searching or game.is_put_aside)
    view = (
        ShortAnswer(move_count=game.move_count)
        if is_short
        else GameView.of(game, searching=searching, with_layout=not body.has_layout)
    )
    return Response(view.model_dump_json(), 202 if searching else 200, media_type="application/json")
