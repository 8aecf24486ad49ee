"""Deleting a player, and adding one to another.

Both are long jobs. One transaction decides each and notes it in the database, so that the steps that follow
can be repeated, by any process, until they are done.
"""

from contextlib import suppress

from minewise.play.errors import SignedOutError
from minewise.play.groups.membership import leave_all, merge_players
from minewise.play.later import or_later
from minewise.play.transfer.merging import copy_player
from minewise.store import devices, games, joins, players
from minewise.store.database import Database, Transaction
from minewise.store.groups import races
from minewise.store.joins import Join

_ERASED_AT_ONCE = 200
"""SQLite has one writer at a time, so a long job goes in short steps."""


def close_player(transaction: Transaction, player: str) -> None:
    """Take away every way in to a player who is locked. Nothing can be written for them afterwards."""
    players.mark_closed(transaction, player)
    devices.delete_devices(transaction, player, keeping=[])
    devices.delete_codes(transaction, player)


def begin_deleting(transaction: Transaction, player: str) -> None:
    """Put a player who is locked out of everyone's sight, with their names, results and links."""
    close_player(transaction, player)
    leave_all(transaction, player)
    players.delete_links(transaction, player)
    for join in joins.list_joins(transaction):
        if join.target == player and join.ends_source:
            players.delete_links(transaction, join.source)


def finish_player(database: Database, player: str) -> None:
    """Complete the joins that wait on the player, and then erase the player if they are closed."""
    with database.reading() as transaction:
        is_closed = player in players.list_closed(transaction)
        waiting = [join for join in joins.list_joins(transaction) if player in (join.source, join.target)]
    for join in waiting:
        if join.source == player:
            _finish_join(database, join)
    if is_closed:
        _erase(database, player)
        for join in waiting:
            if join.source != player:
                finish_player(database, join.source)


def finish_players(database: Database) -> None:
    """Complete every deletion and join that has been begun."""
    with database.reading() as transaction:
        unfinished = {
            *players.list_closed(transaction),
            *(join.source for join in joins.list_joins(transaction)),
        }
    for player in unfinished:
        with or_later():
            finish_player(database, player)


def _finish_join(database: Database, join: Join) -> None:
    # The target may be deleted meanwhile, and what was on its way goes with it.
    with suppress(SignedOutError):
        copy_player(database, join.source, join.target)
        if join.ends_source:
            merge_players(database, join.source, join.target)
    with database.transaction() as transaction:
        joins.delete_join(transaction, join)


def _erase(database: Database, player: str) -> None:
    for step in database.in_steps():
        with step as transaction:
            # Another process may have finished first, and the local player begun afresh under the same id.
            if not players.lock_closed_player(transaction, player):
                return
            erased = games.delete_some_games(transaction, player, _ERASED_AT_ONCE)
            erased += races.delete_some_entries_of(transaction, player, _ERASED_AT_ONCE - erased)
            if erased < _ERASED_AT_ONCE:
                leave_all(transaction, player)
                players.delete_player(transaction, player)
                return
