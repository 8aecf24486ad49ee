"""A finished game's figures, and whether it is a record."""

from collections.abc import Sequence
from functools import lru_cache

from minewise.core.figures import Units
from minewise.core.game import Status
from minewise.modes.base.mode import PRACTICE
from minewise.modes.base.scene import Story
from minewise.modes.catalogue import AnyMode
from minewise.play.games.encoding import encode_title
from minewise.play.games.saved import Result, SavedGame
from minewise.reviewing.judging import Cause
from minewise.reviewing.loss import Loss
from minewise.store.database import Transaction
from minewise.store.outcomes import Outcome, add_outcomes, replace_outcome
from minewise.text.messages import Message, say


def finish(
    game: SavedGame, best_ms: int | None, story: Story | None, cause: Cause | None, loss: Loss | None = None
) -> None:
    """Work out the result, and free the game's slot. `best_ms` is the record before it."""
    board = game.board
    assert board.layout is not None
    units = Units(board.layout)
    won = board.status is Status.WON
    unranked = _why_unranked(game)
    timed = won and board.clock_ms > 0 and board.cleared_since_start > 0
    game.writer = None
    game.ranked_ms = None if unranked else board.clock_ms
    game.result = Result(
        bbbv=units.total,
        bbbv_solved=units.count_solved(board.opened),
        openings=len(units.zeros),
        islands=units.count_islands(),
        bbbv_per_second=units.total * 1000 / board.clock_ms if timed else None,
        efficiency=units.total / board.clicks if won else None,
        no_flags=not board.used_flags,
        personal_best=not unranked and (best_ms is None or board.clock_ms < best_ms),
        best_ms=best_ms,
        unranked=unranked,
        story=story,
        cause=cause,
        loss=loss,
    )


def count_game(transaction: Transaction, game: SavedGame) -> None:
    count_games(transaction, [game])


def count_games(transaction: Transaction, games: Sequence[SavedGame]) -> None:
    """Enter a player's games in the statistics. One with no result counts as abandoned, if it was begun."""
    if begun := [game for game in games if game.result or game.board.opened]:
        add_outcomes(
            transaction, begun[0].player, [(game.number, _to_outcome(game), game.order_ms) for game in begun]
        )


def recount_game(transaction: Transaction, game: SavedGame) -> None:
    """Bring the statistics into line with a game that has been corrected."""
    replace_outcome(transaction, game.number, _to_outcome(game))


def _to_outcome(game: SavedGame) -> Outcome:
    board, mode, result = game.board, game.mode, game.result
    stated = mode.stated_clicks(game.state)
    category, category_title, title = _name(mode, game.ladder, game.retry_of is not None, board.auto_flagged)
    return Outcome(
        game.id,
        category,
        category_title,
        title,
        game.updated_ms,
        board.status if result else "abandoned",
        result.cause if result else None,
        board.clock_ms,
        result.bbbv if result and mode.has_pace else None,
        stated.total if stated else board.clicks,
        not board.used_flags,
        mode.is_assisted(game.state),
        # A category of several ladders has no one best time.
        game.ranked_ms if category == game.ladder else None,
        result.bbbv_per_second if result and mode.has_pace and game.ranked_ms is not None else None,
        result.bbbv_solved if result and mode.has_pace else None,
    )


@lru_cache(256)
def _name(mode: AnyMode, ladder: str, is_retry: bool, auto_flagged: bool) -> tuple[str, str, str]:
    """The category, its title and the game's, as they are stored. An import has thousands alike."""
    category, category_title = PRACTICE if is_retry else mode.category
    title = mode.title
    if auto_flagged:
        title = say("title.auto_flagged", title=title)
        if category == mode.ladder:
            category, category_title = ladder, say("title.auto_flagged", title=category_title)
    return category, encode_title(category_title), encode_title(title)


def _why_unranked(game: SavedGame) -> Message | None:
    if game.board.status is not Status.WON:
        return say("unranked.loss")
    if game.retry_of is not None:
        return say("unranked.retry")
    if game.board.assisted:
        return say("unranked.assisted")
    return game.mode.why_unranked(game.state)
