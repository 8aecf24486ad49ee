"""Starting a game, and taking one up again. Either makes the caller's tab its one writer."""

from dataclasses import replace

from minewise.core.game import GameState, Status
from minewise.modes.classic import Setup
from minewise.play.errors import ConflictError, UnknownGameError
from minewise.store import games
from minewise.store.database import Database, Transaction
from minewise.store.games import SavedGame


def blank_game(player: str, setup: Setup, game_id: str = "") -> SavedGame:
    return SavedGame(game_id, player, setup, GameState(setup.rules))


def read_game(database: Database, player: str, game_id: str) -> SavedGame:
    with database.transaction() as transaction:
        return own_game(transaction, player, game_id)


def own_game(transaction: Transaction, player: str, game_id: str) -> SavedGame:
    game = games.find_game(transaction, game_id)
    if game is None or game.player != player:
        raise UnknownGameError
    return game


def claim_game(
    database: Database, player: str, game_id: str, tab: str, setup: Setup, retry_of: str | None = None
) -> SavedGame:
    """Make this the player's game in its slot, creating it if the id is new. Asking twice changes nothing.

    The game that it displaces is kept, and can be claimed back; that is how a restart is undone.
    """
    with database.transaction() as transaction:
        game = games.find_game(transaction, game_id)
        if game is None:
            game = blank_game(player, setup, game_id)
            if retry_of is not None:
                game = _retry(own_game(transaction, player, retry_of), game_id)
            games.add_game(transaction, game)
        elif game.player != player:
            raise UnknownGameError
        if game.setup.slot != setup.slot:
            raise ConflictError(f"That game is {game.setup.title}, not {setup.title}.")
        if game.state.status is Status.PLAYING:
            _vacate_slot(transaction, game)
            _hand_over(transaction, game, tab)
        return game


def resume_game(database: Database, player: str, tab: str, setup: Setup) -> SavedGame | None:
    """Take over the unfinished game in the setup's slot, if there is one worth going back to."""
    with database.transaction() as transaction:
        for game in games.find_waiting(transaction, player, setup.slot):
            if game.state.clicks or game.setup == setup:
                _hand_over(transaction, game, tab)
                return game
    return None


def has_waiting_game(database: Database, player: str, setup: Setup) -> bool:
    with database.transaction() as transaction:
        return bool(games.find_waiting(transaction, player, setup.slot))


def _retry(original: SavedGame, game_id: str) -> SavedGame:
    state = original.state
    if state.status is Status.PLAYING:
        raise ConflictError("Only a finished game can be retried.")
    # A no-guess board keeps its promise only from the square that it was dealt for.
    rules = replace(state.rules, start=state.first_open) if original.setup.no_guess else state.rules
    return SavedGame(
        game_id,
        original.player,
        original.setup,
        GameState(rules, state.layout),
        retry_of=original.id,
        grade=original.grade,
    )


def _vacate_slot(transaction: Transaction, game: SavedGame) -> None:
    for other in games.find_waiting(transaction, game.player, game.setup.slot):
        if other.id == game.id:
            continue
        if other.state.clicks:
            games.update_game(transaction, replace(other, writer=None))
        else:
            games.delete_game(transaction, other.id)


def _hand_over(transaction: Transaction, game: SavedGame, tab: str) -> None:
    game.writer = tab
    game.deal_rounds = 0
    games.update_game(transaction, game)
