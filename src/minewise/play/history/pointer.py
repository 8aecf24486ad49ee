"""Keeping the pointer's path. It comes after the game has ended, so a path that is lost costs no move."""

from dataclasses import replace

from minewise.game.errors import ConflictError
from minewise.play.games import saved
from minewise.play.games.saved import own_game
from minewise.play.limits import check_room
from minewise.store import players, pointer_paths
from minewise.store.database import Transaction


def save_path(
    transaction: Transaction, player: str, game_id: str, packed: bytes, storage_kb: int | None
) -> None:
    """Keep a path with its game, unless it has one already."""
    row = replace(own_game(transaction, player, game_id), pointer=packed)
    if row.game.result is None:
        raise ConflictError("Only a game that is over takes the pointer's path.")
    if not pointer_paths.sum_kb(transaction, [row.number]):
        players.add_stored_kb(transaction, player, row.pointer_kb)
        saved.add_pointer_paths(transaction, [row])
        check_room(transaction, player, storage_kb, 0)
