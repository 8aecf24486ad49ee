"""Getting a game its layout. The no-guess search is slow, so it runs in rounds, outside any transaction."""

from dataclasses import replace
from random import Random
from secrets import randbits

from minewise.core.errors import InvalidBoardError
from minewise.core.game import Rules
from minewise.core.grid import Square, describe
from minewise.core.layout import Layout
from minewise.dealer.no_guess import DEAL_ROUNDS, NoBoardError, no_guess_limit
from minewise.dealer.ordinary import deal_ordinary, room_for_mines
from minewise.game.jobs import SEED_BITS, JobResult
from minewise.game.session import Session
from minewise.modes.base.deals import DealRequest, DealResult, NoGuessRequest
from minewise.text.numbers import counted


def is_hard_to_deal(game: Session) -> bool:
    """Whether it waits for a search that may go on for long."""
    rules = game.board.rules
    is_dense = rules.mines > no_guess_limit(rules.grid.width, rules.grid.height)
    return game.board.layout is None and (is_dense or game.deal_rounds > 0)


def deal(
    game: Session, start: Square, job_result: JobResult | None, given: DealResult | None = None
) -> DealRequest | None:
    """Give the game its layout, or return the search that is needed for one.

    `given` is what the page dealt or took from its stock. Raises `InvalidBoardError` if the game cannot have
    it, and `NoBoardError` when the last round of a search has found nothing.
    """
    mode, rules = game.mode, game.board.rules
    request = mode.request_deal(game.state, start)
    if given is not None:
        dealt = _check_given(game, start, request, given)
    elif request is None:
        seed = randbits(SEED_BITS)
        layout = deal_ordinary(rules.grid, rules.mines, start, Random(seed), opening=mode.starts_with_opening)
        dealt = DealResult((layout,), seed)
    elif job_result is None or job_result.job != request:
        return request
    elif job_result.dealt is None:
        game.deal_rounds += 1
        if game.deal_rounds < DEAL_ROUNDS:
            return request
        grade = f"{request.grade} " if isinstance(request, NoGuessRequest) and request.grade else ""
        mines = counted(rules.mines, "mine")
        raise NoBoardError(f"No {grade}no-guess board with {mines} was found for this size and start.")
    else:
        dealt = job_result.dealt
    game.state = mode.receive(game.state, dealt)
    game.grade = dealt.grade
    return None


def _check_given(game: Session, start: Square, request: DealRequest | None, given: DealResult) -> DealResult:
    mode = game.mode
    is_stocked = mode.may_be_stocked and isinstance(request, NoGuessRequest)
    if not (is_stocked or (mode.page_may_deal and request is None)):
        raise InvalidBoardError("Only the server deals this game.")
    fitted = (_fit(layout, game.board.rules, start, mode.starts_with_opening) for layout in given.layouts)
    dealt = replace(given, layouts=tuple(fitted))
    if isinstance(request, NoGuessRequest):
        request.check(dealt)
    elif len(dealt.layouts) != 1 or dealt.grade:
        raise InvalidBoardError("An ordinary deal is one layout, with no grade.")
    return dealt


def _fit(layout: Layout, rules: Rules, start: Square, opening: bool) -> Layout:
    """The layout on the game's own grid, which may have holes."""
    grid, mines = rules.grid, layout.mine_bits.bit_count()
    if (layout.width, layout.height) != (grid.width, grid.height):
        raise InvalidBoardError(
            f"The layout is {layout.width} by {layout.height}, not {grid.width} by {grid.height}."
        )
    if mines != rules.mines:
        raise InvalidBoardError(f"The layout has {counted(mines, 'mine')}, but the board has {rules.mines}.")
    if layout.mine_bits & ~grid.everything:
        raise InvalidBoardError("The layout has a mine in a hole.")
    if layout.mine_bits & ~room_for_mines(grid, mines, start, opening=opening):
        place = "on or beside" if opening else "on"
        raise InvalidBoardError(f"The layout has a mine {place} the first open, {describe(start)}.")
    return Layout(grid, layout.mine_bits)
