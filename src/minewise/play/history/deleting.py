"""Deleting games from the history. What was earned, such as stars or a streak, stays, but tallies follow."""

from collections.abc import Collection
from dataclasses import dataclass

from minewise.core.game import Status
from minewise.game.errors import ConflictError
from minewise.play.games import saved
from minewise.play.games.careers import recount_careers
from minewise.play.games.saved import GameRow, own_game
from minewise.play.players.identity import writing
from minewise.store import games, history, players, pointer_paths, training
from minewise.store.database import Database, Transaction
from minewise.store.history import Selection
from minewise.store.outcomes import Mark

LOSSES = (Mark.MISTAKE, Mark.BAD_LUCK, Mark.LOST)
UNFINISHED = (Mark.ABANDONED, Mark.DROPPED)
_AT_ONCE = 200
"""SQLite has one writer at a time, so a long job goes in short steps."""


@dataclass(frozen=True)
class Losses:
    lost: int
    abandoned: int


def delete_game(database: Database, player: str, game_id: str) -> None:
    with writing(database, player) as transaction:
        row = own_game(transaction, player, game_id)
        if row.game.writer is not None:
            raise ConflictError("A game that is under way cannot be deleted.")
        _delete(transaction, player, [row])


def count_losses(database: Database, player: str, before_ms: int) -> Losses:
    marks = database.read(history.find_marks, Selection(player, before_ms=before_ms))
    return Losses(sum(map(marks.count, LOSSES)), sum(map(marks.count, UNFINISHED)))


def delete_losses(database: Database, player: str, before_ms: int, *, abandoned: bool) -> int:
    """Delete losses in every mode, and return how many went."""
    selection = Selection(player, marks=LOSSES + UNFINISHED if abandoned else LOSSES, before_ms=before_ms)
    deleted = 0
    while True:
        with writing(database, player) as transaction:
            if not (ids := history.list_ids(transaction, selection, _AT_ONCE)):
                return deleted
            _delete(
                transaction, player, saved.find_games(transaction, {(player, id_) for id_ in ids}).values()
            )
            deleted += len(ids)


def _delete(transaction: Transaction, player: str, doomed: Collection[GameRow]) -> None:
    numbers = [row.number for row in doomed]
    freed_kb = sum(row.stored_kb for row in doomed) + pointer_paths.sum_kb(transaction, numbers)
    games.delete_games(transaction, numbers)
    training.delete_mistakes_of(transaction, player, [row.game.id for row in doomed])
    players.add_stored_kb(transaction, player, -freed_kb)
    recount_careers(
        transaction, player, {row.game.mode.name for row in doomed if row.game.board.status is Status.WON}
    )
