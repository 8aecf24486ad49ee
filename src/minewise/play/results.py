"""A finished game's figures, and the player's records."""

from minewise.core.figures import measure
from minewise.core.game import GameState, Status
from minewise.store import games
from minewise.store.database import Database, Transaction
from minewise.store.games import SavedGame


def finish(transaction: Transaction, game: SavedGame) -> None:
    """Work out the result, and free the game's slot."""
    state = game.state
    assert state.layout is not None
    figures = measure(state.layout)
    won = state.status is Status.WON
    unranked = _why_unranked(game)
    slot = game.setup.slot
    best_ms = games.find_best_times(transaction, game.player, slot).get(slot)
    timed = won and state.clock_ms > 0 and not _won_at_once(state)
    game.writer = None
    game.ranked_ms = None if unranked else state.clock_ms
    game.result = {
        "3bv": figures.bbbv,
        "openings": figures.openings,
        "islands": figures.islands,
        "3bv_per_second": figures.bbbv * 1000 / state.clock_ms if timed else None,
        "efficiency": figures.bbbv / state.clicks if won else None,
        "no_flags": not state.used_flags,
        "personal_best": not unranked and (best_ms is None or state.clock_ms < best_ms),
        "best_ms": best_ms,
        "unranked": unranked,
    }


def read_overview(database: Database, player: str) -> tuple[list[SavedGame], dict[str, int]]:
    """The games that the player has begun and not finished, and their best time in each slot."""
    with database.transaction() as transaction:
        waiting = [game for game in games.find_waiting(transaction, player) if game.state.clicks]
        return waiting, games.find_best_times(transaction, player)


def _why_unranked(game: SavedGame) -> str | None:
    if game.state.status is not Status.WON:
        return "A loss sets no record."
    if game.retry_of is not None:
        return "A retry sets no record."
    if _won_at_once(game.state):
        return "A win on the first click sets no record."
    return None


def _won_at_once(state: GameState) -> bool:
    layout, first = state.layout, state.first_open
    assert layout is not None
    assert first is not None
    return layout.flood(layout.grid.bit(first), layout.safe_bits) == layout.safe_bits
