"""Saving a batch of moves."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from minewise.core.game import GameState, Status, needs_layout
from minewise.core.moves import Move
from minewise.modes.orders import Order
from minewise.play.dealing import Round, deal
from minewise.play.errors import ConflictError, TakenOverError
from minewise.play.results import finish
from minewise.play.starting import own_game
from minewise.store import games, players
from minewise.store.database import Database, Transaction
from minewise.store.games import SavedGame


@dataclass(frozen=True)
class Batch:
    tab: str
    first: int
    """The number of `moves[0]` in the game, from 0."""
    moves: Sequence[Move]
    began_on: date | None = None
    """The player's local date at the first open."""


def make_moves(
    database: Database, player: str, game_id: str, batch: Batch, finished: Round | None = None
) -> tuple[SavedGame, Order | None]:
    """Save the moves that are new, with the state after them. Moves after the end are dropped.

    An open that needs a no-guess search stops the batch, and that search is returned: run it, and call again
    with the `finished` round. A refused batch saves nothing.
    """
    with database.transaction() as transaction:
        game = own_game(transaction, player, game_id)
        new_moves = batch.moves[max(0, game.move_count - batch.first) :]
        playing = game.board.status is Status.PLAYING
        # A repeat is answered whoever sends it, since the first answer may have been lost.
        if playing and batch.tab != game.writer and (new_moves or not batch.moves):
            raise TakenOverError
        _check_overlap(transaction, game, batch)
        if not playing:
            return game, None

        first = game.move_count
        order = _play(transaction, game, new_moves, batch.began_on, finished)
        games.add_moves(transaction, game.id, first, new_moves[: game.move_count - first])
        games.update_game(transaction, game)
        return game, order


def _check_overlap(transaction: Transaction, game: SavedGame, batch: Batch) -> None:
    if batch.first > game.move_count and game.board.status is Status.PLAYING:
        raise ConflictError(f"The next move is number {game.move_count}, not {batch.first}.")
    if batch.first >= game.move_count:
        return
    saved = games.find_moves(transaction, game.id, batch.first, len(batch.moves))
    for number, (old, new) in enumerate(zip(saved, batch.moves, strict=False), batch.first):
        if old != new:
            if game.writer not in (None, batch.tab):
                raise TakenOverError
            raise ConflictError(f"A different move is already saved as number {number}.")


def _play(
    transaction: Transaction,
    game: SavedGame,
    moves: Sequence[Move],
    began_on: date | None,
    finished: Round | None,
) -> Order | None:
    start = game.board.rules.start
    if game.board.layout is None and start is not None and (order := deal(game, start, finished)):
        return order
    for move in moves:
        if move.square and needs_layout(game.board, move) and (order := deal(game, move.square, finished)):
            return order
        before = game.board
        game.play = game.setup.apply(game.play, move)
        game.move_count += 1
        if _milestones(before) != _milestones(game.board):
            _note_career(transaction, game, began_on)
        if game.board.status is not Status.PLAYING:
            finish(transaction, game, before, move)
            break
    return None


def _milestones(board: GameState) -> object:
    return board.first_open, board.exploded, board.assisted, board.status


def _note_career(transaction: Transaction, game: SavedGame, began_on: date | None) -> None:
    before = players.find_career(transaction, game.player, game.setup.mode)
    career, game.play = game.setup.note(before, game.play, began_on)
    if career != before:
        players.save_career(transaction, game.player, game.setup.mode, career)
