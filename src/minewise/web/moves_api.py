"""The two routes that are called all the time. Neither looks up its player ahead of its own work."""

from dataclasses import dataclass, replace
from typing import Literal

from fastapi import APIRouter, Request, Response

from minewise.play.errands import Errand, Inquest, run_errand
from minewise.play.moving import Batch, Receipt
from minewise.web.context import visit_of
from minewise.web.schemas import BatchRequest, GameId, GameView
from minewise.web.site import Site

router = APIRouter(prefix="/api/v1")


@dataclass(frozen=True)
class Health:
    status: Literal["ok"]


@router.post("/games/{game_id}/moves", response_model=GameView, responses={202: {"model": GameView}})
async def make_moves(game_id: GameId, body: BatchRequest, request: Request) -> Response:
    """Save moves. 202 means that the search for a no-guess board goes on, and some are not saved yet."""
    visit = visit_of(request)
    batch = body.to_batch(visit.caller, game_id)
    receipt = await visit.site.moves.save(batch)
    if receipt.errand:
        receipt = await _save_after(visit.site, batch, receipt.errand, receipt)
    # One batch can hold both a first open and a fatal one.
    if isinstance(receipt.errand, Inquest):
        receipt = await _save_after(visit.site, batch, receipt.errand, receipt)
    searching = receipt.errand is not None
    view = GameView.of(receipt.game, searching=searching, with_layout=not body.has_layout)
    return Response(
        view.model_dump_json(by_alias=True), 202 if searching else 200, media_type="application/json"
    )


@router.get("/health")
def check_health(request: Request) -> Health:
    """200 if this process can read the database and its schema is this release's, or else 503."""
    visit_of(request).site.database.check()
    return Health("ok")


async def _save_after(site: Site, batch: Batch, errand: Errand, receipt: Receipt) -> Receipt:
    game, address = receipt.game, batch.caller.address
    lane = site.workers.slow if game.deal_rounds and game.board.layout is None else site.workers.quick
    with site.work.admit(game.player, address):
        finished = await lane.run(address, run_errand, errand)
    return await site.moves.save(replace(batch, finished=finished))
