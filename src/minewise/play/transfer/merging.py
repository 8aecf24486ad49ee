"""Reading a player's whole past, and adding one to another's. Adding it twice changes nothing.

Games travel *whole*: with every move of their log at hand.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import sha256
from itertools import groupby
from operator import itemgetter
from typing import Any

from minewise.game.log import trim_idle_moves
from minewise.modes.catalogue import MODES
from minewise.modes.imported.rules import Imported
from minewise.play.games import careers, saved
from minewise.play.games.counting import count_games
from minewise.play.games.saved import GameRow
from minewise.play.history.imported_games import add_imported
from minewise.play.limits import IMPORT_GRACE_KB, check_room, in_portions
from minewise.play.players.identity import writing
from minewise.play.training.progress import SavedTraining, find_training, merge_training
from minewise.store import aliases, games, players, pointer_paths
from minewise.store.database import Database, Transaction
from minewise.store.tables import Json

GAMES_IN_A_PORTION = 40
_MOVES_IN_A_PORTION = 20_000
NO_TAB = "imported"
"""The writer of an unfinished game that no tab here has held."""


@dataclass(frozen=True)
class Profile:
    """All of a player but their games."""

    settings: Json
    careers: dict[str, Any]
    training: SavedTraining


def read_profile(database: Database, player: str) -> tuple[Profile, list[list[str]]]:
    """A player's profile, and their games' ids in portions that are each quick to read and write."""
    with database.reading() as transaction:
        listed = in_portions(
            games.list_games(transaction, player), GAMES_IN_A_PORTION, itemgetter(1), _MOVES_IN_A_PORTION
        )
        portions = [[game.id for game in portion] for portion in listed]
        settings, training = players.find_settings(transaction, player), find_training(transaction, player)
        return Profile(settings, careers.find_careers(transaction, player), training), portions


def read_whole_games(database: Database, player: str, ids: Sequence[str]) -> list[GameRow]:
    """Games with their whole logs. One that was never dealt has nothing to keep, and is left out."""
    with database.reading() as transaction:
        found = saved.find_games(transaction, {(player, game_id) for game_id in ids})
        in_order = (found.get((player, game_id)) for game_id in ids)
        rows = [row for row in in_order if row and row.game.board.layout]
        paths = pointer_paths.find_paths(transaction, [row.number for row in rows])
        for row in rows:
            row.game.log, row.pointer = saved.find_log(transaction, row), paths.get(row.number, b"")
        return rows


def merge_profile(database: Database, player: str, theirs: Profile) -> None:
    """Add a profile to the player's. Settings that they have chosen here stay as they are."""
    with writing(database, player) as transaction:
        players.save_settings(
            transaction, player, theirs.settings | players.find_settings(transaction, player)
        )
        merge_training(transaction, player, theirs.training)
        for mode, career in theirs.careers.items():
            ours = careers.find_career(transaction, player, mode)
            if (merged := MODES[mode].merge_careers(ours, career, datetime.now(UTC))) != ours:
                careers.save_career(transaction, player, mode, merged)


def merge_games(database: Database, player: str, whole: Sequence[GameRow], storage_kb: int | None) -> int:
    """Add games, and return how many were new, or further on than the copy here."""
    with writing(database, player) as transaction:
        known = games.find_numbers(transaction, player, [row.game.id for row in whole])

        def classify(row: GameRow) -> tuple[bool, bool]:
            is_imported = isinstance(row.game.mode, Imported)
            return is_imported, is_imported or (row.game.writer is None and row.game.id not in known)

        added = 0
        # Nearly all are imported, or new and over, and those go in together.
        for (is_imported, is_simple), run in groupby(whole, classify):
            some = [row.copy_for(player) for row in run]
            if is_imported:
                added += add_imported(transaction, player, some)[0]
            elif is_simple:
                added += _add_games(transaction, some)
            else:
                added += sum(_merge_game(transaction, row) for row in some)
        if added:
            check_room(transaction, player, storage_kb, -IMPORT_GRACE_KB)
        return added


def copy_player(database: Database, source: str, target: str) -> None:
    profile, portions = read_profile(database, source)
    merge_profile(database, target, profile)
    latest_ms = 0
    for ids in portions:
        whole = read_whole_games(database, source, ids)
        latest_ms = keep_in_order(whole, latest_ms)
        merge_games(database, target, whole, None)
    with writing(database, target) as transaction:
        aliases.copy_aliases(transaction, source, target)
    finish_merging(database, target)


def finish_merging(database: Database, player: str) -> None:
    """Bring the careers into line, after the last games have been merged."""
    with writing(database, player) as transaction:
        careers.recount_careers(transaction, player)


def keep_in_order(whole: Iterable[GameRow], latest_ms: int) -> int:
    """Keep the order of arrival, which dates can belie. Pass the result to the next call."""
    for row in whole:
        if row.game.writer is None:
            latest_ms = max(latest_ms, row.updated_ms)
        row.order_ms = max(latest_ms, row.updated_ms)
    return latest_ms


def _merge_game(transaction: Transaction, row: GameRow) -> bool:
    game = row.game
    while here := saved.find_game(transaction, row.player, game.id):
        here.game.log = saved.find_log(transaction, here)
        if _is_beginning_of(row, here):
            return False
        # One with no click would give way below, and the next import would then find its id free.
        if not here.game.result and (not here.game.board.clicks or _is_beginning_of(here, row)):
            saved.delete_game(transaction, here)
            break
        # It was played on in both places, differently. Both are kept.
        game.id = sha256(game.id.encode() + game.log.latest).hexdigest()[:32]
    game.writer = NO_TAB if game.writer and _free_slot(transaction, row) else None
    return bool(_add_games(transaction, [row]))


def _add_games(transaction: Transaction, new: Sequence[GameRow]) -> int:
    saved.add_games(transaction, new)
    count_games(transaction, [row for row in new if row.game.writer is None])
    return len(new)


def _is_beginning_of(row: GameRow, other: GameRow) -> bool:
    """Whether one game begins another. The moves that come of only looking at it do not count."""
    game = row.game
    if (game.mode, row.created_ms) != (other.game.mode, other.created_ms):
        return False
    return other.game.log.latest.startswith(
        game.log.latest if game.result else trim_idle_moves(game.log.latest)
    )


def _free_slot(transaction: Transaction, row: GameRow) -> bool:
    """Whether the slot is now free. A game under way here keeps it; one only looked at gives way."""
    for waiting in saved.find_waiting(transaction, row.player, row.game.mode.slot):
        if waiting.game.board.clicks:
            return False
        saved.delete_game(transaction, waiting)
    return True
