"""What each mode remembers of a player between games, as that mode's own type."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from minewise.modes.base.mode import GameCounts, Nothing
from minewise.modes.catalogue import MODES
from minewise.modes.daily.career import DailyCareer
from minewise.play.games.encoding import decode_record, encode_record
from minewise.store import dailies, games, players
from minewise.store.database import Transaction
from minewise.text.fields import STORED


def find_careers(transaction: Transaction, player: str) -> dict[str, Any]:
    saved = players.find_careers(transaction, player)
    return {
        name: decode_record(mode.career_type, saved.get(name, {}), STORED) for name, mode in MODES.items()
    }


def find_career(transaction: Transaction, player: str, mode: str) -> Any:
    if (kind := MODES[mode].career_type) is Nothing:
        return Nothing()
    return decode_record(kind, players.find_careers(transaction, player, mode).get(mode, {}), STORED)


def save_career(transaction: Transaction, player: str, mode: str, career: object) -> None:
    players.save_career(transaction, player, mode, encode_record(career, STORED))
    if isinstance(career, DailyCareer):
        dailies.save_standings(transaction, player, _sum_up_days(career))


def _sum_up_days(career: DailyCareer) -> dict[date, dailies.Standing]:
    """What groups' tables read of a player's Dailies."""
    streaks = {when: streak.length for when, streak in career.streaks.items()}
    cleared = {when: day.on_the_day for when, day in career.days.items() if day.cleared or day.on_the_day}
    return {
        when: dailies.Standing(streaks.get(when, 0), when in cleared, cleared.get(when, False))
        for when in streaks.keys() | cleared.keys()
    }


def recount_careers(transaction: Transaction, player: str, modes: Iterable[str] = MODES) -> None:
    """Count afresh, so that nothing drifts, once games have been added or deleted other than by play."""
    for name in modes:
        if (mode := MODES[name]).counts_games:
            counts = {
                slot: GameCounts(*rest) for slot, *rest in games.count_by_slot(transaction, player, name)
            }
            career = find_career(transaction, player, name)
            if (recounted := mode.recount(career, counts)) != career:
                save_career(transaction, player, name, recounted)
