"""Watching other people's games: those of a group, and those that are shared by a link."""

import secrets
from datetime import date
from typing import Literal

from minewise.game.errors import ConflictError
from minewise.modes.base.mode import UnavailableError
from minewise.play.errors import NotFoundError
from minewise.play.games.records import Record, find_record
from minewise.play.games.saved import own_game
from minewise.play.groups.access import GroupAccess, changing_group, reading_group
from minewise.play.groups.race_results import RaceRecord, find_result
from minewise.play.groups.race_rows import Phase, game_of, phase_of
from minewise.play.groups.tables import find_first_wins, has_cleared
from minewise.play.players.identity import writing
from minewise.store.database import Database, Transaction
from minewise.store.groups import races, shares
from minewise.store.groups.races import Entry, Race

Sharing = Literal["ask", "share", "withdraw"]
"""What to do about a game's link. Sharing twice gives the same one, and a withdrawn one never comes back."""


def read_daily_replay(database: Database, player: str, group_id: str, day: date, member_id: str) -> Record:
    with reading_group(database, player, group_id) as access:
        other = access.member(member_id).player_id
        if not has_cleared(access, day):
            raise UnavailableError("Clear this Daily yourself first. Then its replays open.")
        win = find_first_wins(access, [day])[day].get(other)
        if win is None:
            raise NotFoundError("That member has no replay of this Daily to show.")
        return _game_record(access.transaction, other, win.game_id)


def read_race_replay(database: Database, player: str, group_id: str, race_id: str, member_id: str) -> Record:
    with reading_group(database, player, group_id) as access:
        race, entry = _find_played(access, race_id, access.member(member_id).player_id)
        return _entry_record(access.transaction, race, entry)


def read_shared(database: Database, token: str) -> Record:
    with database.reading() as transaction:
        if found := shares.find_shared(transaction, token):
            return _game_record(transaction, *found)
        if entry := races.find_shared_entry(transaction, token):
            race = races.find_races(transaction, [entry.race_id])[entry.race_id]
            return _entry_record(transaction, race, entry)
    raise NotFoundError("This link is wrong, or its replay is no longer shared.")


def share_game(database: Database, player: str, game_id: str, action: Sharing) -> str | None:
    """Returns the token of the game's link, if it now has one."""
    with database.reading() if action == "ask" else writing(database, player) as transaction:
        row = own_game(transaction, player, game_id)
        if action == "share" and row.game.result is None:
            raise ConflictError("Only a finished game can be shared.")
        old = shares.find_token(transaction, row.number)
        if (token := _token_after(action, old)) != old:
            shares.replace_token(transaction, row.number, token)
        return token


def share_race_game(
    database: Database, player: str, group_id: str, race_id: str, action: Sharing
) -> str | None:
    """The same, for the player's own game in a race."""
    with (reading_group if action == "ask" else changing_group)(database, player, group_id) as access:
        _, entry = _find_played(access, race_id, player)
        if (token := _token_after(action, entry.share)) != entry.share:
            entry.share = token
            races.save_entries(access.transaction, entry)
        return token


def _token_after(action: Sharing, token: str | None) -> str | None:
    return {"ask": token, "share": token or secrets.token_hex(12), "withdraw": None}[action]


def _find_played(access: GroupAccess, race_id: str, player: str) -> tuple[Race, Entry]:
    race = access.race(race_id)
    if phase_of(race, access.now) is not Phase.OVER:
        raise UnavailableError("A race's replays open when it is over.")
    entry = races.find_entry(access.transaction, race_id, player)
    if entry is None or not entry.moves:
        raise NotFoundError("That member made no move in this race.")
    return race, entry


def _game_record(transaction: Transaction, player: str, game_id: str) -> Record:
    return find_record(transaction, own_game(transaction, player, game_id))


def _entry_record(transaction: Transaction, race: Race, entry: Entry) -> Record:
    game = game_of(race, entry)
    return RaceRecord(game, game.log.read(), b"", find_result(transaction, race, entry))
