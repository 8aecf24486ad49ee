"""Starting a game, and taking one up again. Either makes the caller's tab its one writer."""

from collections.abc import Collection
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import reduce

from minewise.core.game import GameState, Status
from minewise.modes.catalogue import AnyMode
from minewise.play.errors import ConflictError, GameWaitingError, LimitError, UnknownGameError
from minewise.play.games import careers, saved
from minewise.play.games.delay import NO_DELAY, Delay
from minewise.play.games.results import count_game
from minewise.play.games.saved import SavedGame
from minewise.play.limits import check_room
from minewise.play.players.identity import writing
from minewise.store import aliases
from minewise.store.database import Database, Transaction, now_ms
from minewise.store.outcomes import delete_outcome
from minewise.text.wording import to_text

MOST_MOVES_IN_A_BRANCH = 2000
"""They are replayed while the player's row is locked."""
_TRAVEL_MS = 2000
"""An age leaves out the time that its request took to arrive."""


def preview_game(database: Database, player: str, mode: AnyMode) -> tuple[SavedGame, bool]:
    """What a new game would look like, and whether an unfinished one is waiting in its slot."""
    with database.reading() as transaction:
        waiting = any(map(_is_worth_resuming, saved.find_waiting(transaction, player, mode.slot)))
        return _new_game(transaction, player, mode, ""), waiting


def preview_for_anyone(mode: AnyMode) -> SavedGame:
    """What a new game would look like to a player with no past, even if it is not open to them yet."""
    return SavedGame("", "", mode, mode.preview(mode.career_type(), datetime.now(UTC)))


def read_game(database: Database, player: str, game_id: str) -> SavedGame:
    with database.reading() as transaction:
        return own_game(transaction, player, game_id)


def own_game(transaction: Transaction, player: str, game_id: str) -> SavedGame:
    game = saved.find_game(transaction, player, game_id)
    if game is None and (true_id := aliases.find_game_id(transaction, player, game_id)):
        game = saved.find_game(transaction, player, true_id)
    if game is None:
        raise UnknownGameError
    return game


def claim_game(
    database: Database,
    player: str,
    game_id: str,
    tab: str,
    mode: AnyMode,
    retry_of: str | None = None,
    storage_kb: int | None = None,
    delay: Delay = NO_DELAY,
    branch_of: tuple[str, int] | None = None,
    replaces: Collection[str] | None = None,
) -> SavedGame:
    """Make this the player's game in its slot, creating it if the id is new. Asking twice changes nothing.

    The game that it displaces is kept, and can be claimed back; that is how a restart is undone. A claim
    that was held up displaces no game that another device has begun since. Its own is put aside instead.

    With `replaces`, it displaces no played game but those, and is refused if it was not held up.
    With `branch_of`, a new game begins as a copy of that one after so many moves.
    """
    with writing(database, player) as transaction:
        claimed_ms = now_ms() - delay.age_ms
        game = saved.find_game(transaction, player, game_id)
        if game is None:
            game = _new_game(transaction, player, mode, game_id, delay.age_ms)
            if retry_of is not None:
                game = _retry(own_game(transaction, player, retry_of), game_id)
            if branch_of is not None:
                game = _branch(
                    transaction, own_game(transaction, player, branch_of[0]), branch_of[1], game_id
                )
            game.created_ms = game.updated_ms = claimed_ms
            check_room(transaction, player, storage_kb, game.stored_kb)
            saved.add_game(transaction, game)
        if game.mode.slot != mode.slot:
            raise ConflictError(f"That game is {to_text(game.mode.title)}, not {to_text(mode.title)}.")
        if game.board.status is not Status.PLAYING:
            return game
        played = [other for other in saved.find_waiting(transaction, player, mode.slot) if other.board.clicks]
        is_blocked = replaces is not None and any(other.id not in (game_id, *replaces) for other in played)
        if is_blocked and not delay.held_up:
            raise GameWaitingError
        is_overtaken = delay.held_up and any(
            other.writer != tab and other.created_ms > claimed_ms + _TRAVEL_MS for other in played
        )
        if not is_blocked and not is_overtaken:
            game.age_ms = delay.age_ms
            _vacate_slot(transaction, game)
            # A restart that is undone abandoned nothing.
            delete_outcome(transaction, game.number)
            _hand_over(transaction, game, tab)
        return game


def resume_game(database: Database, player: str, tab: str, mode: AnyMode) -> SavedGame | None:
    """Take over the unfinished game in the mode's slot, if there is one worth going back to."""
    with writing(database, player) as transaction:
        for game in saved.find_waiting(transaction, player, mode.slot):
            if _is_worth_resuming(game):
                _hand_over(transaction, game, tab)
                return game
    return None


def _is_worth_resuming(game: SavedGame) -> bool:
    return game.board.clicks > 0 or game.retry_of is not None


def _new_game(
    transaction: Transaction, player: str, mode: AnyMode, game_id: str, age_ms: int = 0
) -> SavedGame:
    career = careers.find_career(transaction, player, mode.name)
    return SavedGame(
        game_id, player, mode, mode.begin(career, datetime.now(UTC) - timedelta(milliseconds=age_ms))
    )


def _retry(original: SavedGame, game_id: str) -> SavedGame:
    mode, board = original.mode, original.board
    if board.status is Status.PLAYING or not mode.is_standard:
        raise ConflictError("Only a finished Classic game can be retried.")
    # A no-guess board keeps its promise only from the square that it was dealt for.
    is_no_guess = board.first_open and mode.request_deal(original.state, board.first_open)
    rules = replace(board.rules, start=board.first_open) if is_no_guess else board.rules
    state = replace(original.state, board=GameState(rules, board.layout))
    return SavedGame(game_id, original.player, mode, state, retry_of=original.id, grade=original.grade)


def _branch(transaction: Transaction, original: SavedGame, move_count: int, game_id: str) -> SavedGame:
    mode = original.mode
    if not mode.works_offline or original.board.layout is None or move_count > original.move_count:
        raise ConflictError("That game cannot be played on in two ways from there.")
    if move_count > MOST_MOVES_IN_A_BRANCH:
        raise LimitError(f"A game can be copied only within its first {MOST_MOVES_IN_A_BRANCH:,} moves.")
    moves = saved.find_moves(transaction, original, 0, move_count)
    state = reduce(mode.apply, moves, mode.rewind(original.state))
    if state.board.status is not Status.PLAYING:
        raise ConflictError("That game was already over.")
    game = SavedGame(game_id, original.player, mode, state, retry_of=original.retry_of, grade=original.grade)
    game.record(moves)
    return game


def _vacate_slot(transaction: Transaction, game: SavedGame) -> None:
    for other in saved.find_waiting(transaction, game.player, game.mode.slot):
        if other.id == game.id:
            continue
        if other.board.clicks:
            other.writer, other.age_ms = None, game.age_ms
            saved.update_games(transaction, other)
            count_game(transaction, other)
        else:
            saved.delete_game(transaction, other)


def _hand_over(transaction: Transaction, game: SavedGame, tab: str) -> None:
    game.writer = tab
    game.deal_rounds = 0
    game.state = game.mode.resume(game.state, careers.find_career(transaction, game.player, game.mode.name))
    saved.update_games(transaction, game)
