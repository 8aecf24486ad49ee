"""Watching the games of a group's other members."""

from datetime import date

from minewise.modes.base.mode import UnavailableError
from minewise.play.errors import NotFoundError
from minewise.play.games.records import Record, find_record
from minewise.play.games.saved import own_game
from minewise.play.groups.access import GroupAccess, reading_group
from minewise.play.groups.race_results import RaceRecord, find_result
from minewise.play.groups.race_rows import Phase, game_of, phase_of
from minewise.play.groups.tables import find_first_wins, has_cleared
from minewise.store.database import Database, Transaction
from minewise.store.groups import races
from minewise.store.groups.races import Race, RaceEntry


def read_daily_replay(database: Database, player: str, group_id: str, day: date, member_id: str) -> Record:
    with reading_group(database, player, group_id) as access:
        other = access.member(member_id).player_id
        if not has_cleared(access, day):
            raise UnavailableError("Clear this Daily yourself first. Then its replays open.")
        win = find_first_wins(access, [day])[day].get(other)
        if win is None:
            raise NotFoundError("That member has no replay of this Daily to show.")
        return find_game_record(access.transaction, other, win.game_id)


def read_race_replay(database: Database, player: str, group_id: str, race_id: str, member_id: str) -> Record:
    with reading_group(database, player, group_id) as access:
        race, entry = find_played(access, race_id, access.member(member_id).player_id)
        return find_entry_record(access.transaction, race, entry)


def find_played(access: GroupAccess, race_id: str, player: str) -> tuple[Race, RaceEntry]:
    race = access.race(race_id)
    if phase_of(race, access.now) is not Phase.OVER:
        raise UnavailableError("A race's replays open when it is over.")
    entry = races.find_entry(access.transaction, race_id, player)
    if entry is None or not entry.moves:
        raise NotFoundError("That member made no move in this race.")
    return race, entry


def find_game_record(transaction: Transaction, player: str, game_id: str) -> Record:
    return find_record(transaction, own_game(transaction, player, game_id))


def find_entry_record(transaction: Transaction, race: Race, entry: RaceEntry) -> Record:
    game = game_of(race, entry)
    return RaceRecord(game, game.log.read(), b"", find_result(transaction, race, entry))
