"""A finished game's figures, and whether it is a record."""

from minewise.core.figures import measure
from minewise.core.game import Status
from minewise.store import games, players
from minewise.store.database import Transaction
from minewise.store.encoding import encode_record
from minewise.store.games import SavedGame


def finish(transaction: Transaction, game: SavedGame) -> None:
    """Work out the result, and free the game's slot."""
    board, setup = game.board, game.setup
    assert board.layout is not None
    figures = measure(board.layout)
    won = board.status is Status.WON
    unranked = _why_unranked(game)
    best_ms = games.find_best_times(transaction, game.player, setup.ladder).get(setup.ladder)
    timed = won and board.clock_ms > 0 and board.cleared_since_start > 0
    story = setup.story(game.play, players.find_career(transaction, game.player, setup.mode))
    game.writer = None
    game.ranked_ms = None if unranked else board.clock_ms
    game.result = {
        "3bv": figures.bbbv,
        "openings": figures.openings,
        "islands": figures.islands,
        "3bv_per_second": figures.bbbv * 1000 / board.clock_ms if timed else None,
        "efficiency": figures.bbbv / board.clicks if won else None,
        "no_flags": not board.used_flags,
        "personal_best": not unranked and (best_ms is None or board.clock_ms < best_ms),
        "best_ms": best_ms,
        "unranked": unranked,
        "story": story and encode_record(story),
    }


def _why_unranked(game: SavedGame) -> str | None:
    if game.board.status is not Status.WON:
        return "A loss sets no record."
    if game.retry_of is not None:
        return "A retry sets no record."
    return game.setup.why_unranked(game.play)
