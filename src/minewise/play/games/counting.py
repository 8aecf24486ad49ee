"""Entering games in the statistics, as one narrow row each."""

from collections.abc import Sequence
from functools import lru_cache

from minewise.modes.base.mode import PRACTICE
from minewise.modes.catalogue import AnyMode
from minewise.play.games.encoding import encode_title
from minewise.play.games.saved import GameRow
from minewise.store.database import Transaction
from minewise.store.outcomes import OutcomeRow, add_outcomes, replace_outcome
from minewise.text.messages import say


def count_games(transaction: Transaction, rows: Sequence[GameRow]) -> None:
    """Enter a player's games in the statistics. One with no result counts as abandoned, if it was begun."""
    if begun := [row for row in rows if row.game.result or row.game.board.opened]:
        add_outcomes(
            transaction, begun[0].player, [(row.number, _to_outcome(row), row.order_ms) for row in begun]
        )


def recount_game(transaction: Transaction, row: GameRow) -> None:
    """Bring the statistics into line with a game that has been corrected."""
    replace_outcome(transaction, row.number, _to_outcome(row))


def _to_outcome(row: GameRow) -> OutcomeRow:
    game = row.game
    board, mode, result = game.board, game.mode, game.result
    stated = mode.stated_clicks(game.state)
    category, category_title, title = _name(mode, game.ladder, game.retry_of is not None, board.auto_flagged)
    return OutcomeRow(
        game.id,
        category,
        category_title,
        title,
        row.updated_ms,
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
        board.guesses_forgiven,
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
