"""Links by which anyone can watch a finished game, or a racer's game in a race that is over."""

import secrets
from typing import Literal

from minewise.game.errors import ConflictError
from minewise.play.errors import NotFoundError
from minewise.play.games.records import Record
from minewise.play.games.saved import own_game
from minewise.play.groups.access import Visit
from minewise.play.groups.replays import find_entry_record, find_game_record, find_played
from minewise.play.players.identity import writing
from minewise.store.database import Database
from minewise.store.groups import races, shares

Sharing = Literal["ask", "share", "withdraw"]
"""What to do about a game's link. Sharing twice gives the same one, and a withdrawn one never comes back."""


def read_shared(database: Database, token: str) -> Record:
    with database.reading() as transaction:
        if found := shares.find_shared(transaction, token):
            return find_game_record(transaction, *found)
        if entry := races.find_shared_entry(transaction, token):
            race = races.find_races(transaction, [entry.race_id])[entry.race_id]
            return find_entry_record(transaction, race, entry)
    raise NotFoundError("This link is wrong, or its replay is no longer shared.")


def share_game(database: Database, player: str, game_id: str, action: Sharing) -> str | None:
    """Act on a game's link, and return its token, if it now has one."""
    with database.reading() if action == "ask" else writing(database, player) as transaction:
        row = own_game(transaction, player, game_id)
        if action == "share" and row.game.result is None:
            raise ConflictError("Only a finished game can be shared.")
        old = shares.find_token(transaction, row.number)
        if (token := _token_after(action, old)) != old:
            shares.replace_token(transaction, row.number, token)
        return token


def share_race_game(visit: Visit, race_id: str, action: Sharing) -> str | None:
    """Act on the link to the player's own game in a race, as `share_game` does."""
    with visit.reading() if action == "ask" else visit.changing() as access:
        _, entry = find_played(access, race_id, visit.player)
        if (token := _token_after(action, entry.share)) != entry.share:
            entry.share = token
            races.save_entries(access.transaction, entry)
        return token


def _token_after(action: Sharing, token: str | None) -> str | None:
    return {"ask": token, "share": token or secrets.token_hex(12), "withdraw": None}[action]
