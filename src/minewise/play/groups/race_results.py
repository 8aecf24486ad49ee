"""How one racer came out of a race that is over, for the review of their game."""

from dataclasses import dataclass

from minewise.modes.race.rules import MINE_COST_MS
from minewise.play.games.records import Record
from minewise.play.groups.views import RacerStatus, show_race
from minewise.store.database import Transaction
from minewise.store.groups import races
from minewise.store.groups.races import Race, RaceEntry
from minewise.text.messages import Message, say


@dataclass(frozen=True)
class RaceResult:
    status: RacerStatus
    time_ms: int | None
    """With the cost of the mines. None if the board was not cleared."""
    mines_hit: int
    mine_cost_ms: int
    place: int | None
    entered: int


@dataclass(frozen=True)
class RaceRecord(Record):
    result: RaceResult


def find_result(transaction: Transaction, race: Race, entry: RaceEntry) -> RaceResult:
    """The result as the race's own table has it now: a place changes when another result is struck."""
    standings = races.find_standings(transaction, [race.id])[race.id]
    [member] = (one.member_id for one in standings if one.player_id == entry.player_id)
    table = show_race(race, standings, races.read_clock(transaction))
    [racer] = (one for one in table.racers if one.id == member)
    return RaceResult(racer.status, racer.time_ms, racer.mines_hit, MINE_COST_MS, racer.place, table.entered)


def word_result(result: RaceResult) -> Message:
    if result.time_ms is None:
        return say("race.result.unfinished")
    penalty_ms = result.mines_hit * result.mine_cost_ms
    return say(
        f"race.result.{result.status}{'_slipped' if penalty_ms else ''}",
        place=result.place or 0,
        entered=result.entered,
        seconds=f"{result.time_ms / 1000:.3f}",
        clock=f"{(result.time_ms - penalty_ms) / 1000:.3f}",
        penalty=penalty_ms // 1000,
    )
