"""Boards that are dealt ahead of their games, for the page to keep."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from minewise.core.grid import Square
from minewise.dealer.no_guess import no_guess_limit
from minewise.game.jobs import run_job
from minewise.game.session import Session
from minewise.modes.base.deals import DealResult, NoGuessRequest
from minewise.modes.base.mode import UnavailableError
from minewise.modes.catalogue import AnyMode
from minewise.workers.pool import RunInWorker


@dataclass(frozen=True)
class StockedBoard:
    game: Session
    """As it would be once dealt. It is not stored."""
    start: Square
    dealt: DealResult | None
    """What the page sends back with the game. None for a board that the server deals alike every time."""


async def deal_stock(mode: AnyMode, career: Any, count: int, run: RunInWorker) -> list[StockedBoard]:
    """Up to `count` boards: fewer if they are hard to find, since nobody is waiting for them."""
    if not mode.may_be_stocked:
        raise UnavailableError("This game's boards are not dealt ahead.")
    state = mode.preview(career, datetime.now(UTC))
    rules = state.board.rules
    start = rules.start or rules.grid.middle
    request = mode.request_deal(state, start)
    if request is None or rules.mines > no_guess_limit(rules.grid.width, rules.grid.height):
        return []
    varies = isinstance(request, NoGuessRequest)
    boards: list[StockedBoard] = []
    while len(boards) < (count if varies else 1) and (dealt := (await run(run_job, request)).dealt):
        game = Session("", mode, mode.receive(state, dealt), grade=dealt.grade)
        boards.append(StockedBoard(game, start, dealt if varies else None))
    return boards
