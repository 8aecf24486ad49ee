"""A finished game's figures, and whether it is a record."""

from minewise.coach.review import judge
from minewise.core.figures import measure
from minewise.core.game import GameState, Status
from minewise.core.moves import Move
from minewise.modes.mode import PRACTICE
from minewise.store import games, players
from minewise.store.database import Transaction
from minewise.store.encoding import encode_record
from minewise.store.games import SavedGame
from minewise.store.outcomes import Outcome, add_outcome


def finish(transaction: Transaction, game: SavedGame, before: GameState, last: Move) -> None:
    """Work out the result, count the game and free its slot. `last` was made in the state `before`."""
    board, setup = game.board, game.setup
    assert board.layout is not None
    figures = measure(board.layout)
    won = board.status is Status.WON
    unranked = _why_unranked(game)
    best_ms = games.find_best_times(transaction, game.player, setup.ladder).get(setup.ladder)
    timed = won and board.clock_ms > 0 and board.cleared_since_start > 0
    pace = figures.bbbv * 1000 / board.clock_ms if timed else None
    fatal = judge(before, last, board, proof=False) if board.lives_left == 0 else None
    cause = fatal.cause if fatal else None
    story = setup.story(game.play, players.find_career(transaction, game.player, setup.mode))
    game.writer = None
    game.ranked_ms = None if unranked else board.clock_ms
    game.result = {
        "3bv": figures.bbbv,
        "openings": figures.openings,
        "islands": figures.islands,
        "3bv_per_second": pace,
        "efficiency": figures.bbbv / board.clicks if won else None,
        "no_flags": not board.used_flags,
        "personal_best": not unranked and (best_ms is None or board.clock_ms < best_ms),
        "best_ms": best_ms,
        "unranked": unranked,
        "story": story and encode_record(story),
        "cause": cause,
    }
    count_game(transaction, game, cause, figures.bbbv, None if unranked else pace)


def count_game(
    transaction: Transaction,
    game: SavedGame,
    cause: str | None = None,
    bbbv: int | None = None,
    pace: float | None = None,
) -> None:
    """Enter a game in the statistics. One that is still being played is entered as abandoned."""
    board, setup = game.board, game.setup
    category, category_title = PRACTICE if game.retry_of else setup.category
    outcome = Outcome(
        game.id,
        category,
        category_title,
        setup.title,
        games.now_ms(),
        "abandoned" if board.status is Status.PLAYING else board.status,
        cause,
        board.clock_ms,
        bbbv if setup.has_pace else None,
        board.clicks,
        not board.used_flags,
        board.assisted,
        # A category of several ladders has no one best time.
        game.ranked_ms if category == setup.ladder else None,
        pace if setup.has_pace else None,
    )
    add_outcome(transaction, game.player, outcome)


def _why_unranked(game: SavedGame) -> str | None:
    if game.board.status is not Status.WON:
        return "A loss sets no record."
    if game.retry_of is not None:
        return "A retry sets no record."
    if game.board.assisted:
        return "A game with hints or odds sets no record."
    return game.setup.why_unranked(game.play)
