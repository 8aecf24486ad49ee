"""What each mode remembers of a player between games, as that mode's own type."""

from datetime import date, timedelta
from typing import Any

from minewise.modes.catalogue import MODES
from minewise.modes.daily.rules import DailyCareer
from minewise.play.games.encoding import decode_record, encode_record
from minewise.store import dailies, players
from minewise.store.database import Transaction
from minewise.text.fields import STORED


def find_careers(transaction: Transaction, player: str) -> dict[str, Any]:
    saved = players.find_careers(transaction, player)
    return {
        name: decode_record(mode.career_type, saved.get(name, {}), STORED) for name, mode in MODES.items()
    }


def find_career(transaction: Transaction, player: str, mode: str) -> Any:
    saved = players.find_careers(transaction, player, mode).get(mode, {})
    return decode_record(MODES[mode].career_type, saved, STORED)


def save_career(transaction: Transaction, player: str, mode: str, career: object) -> None:
    players.save_career(transaction, player, mode, encode_record(career, STORED))
    if isinstance(career, DailyCareer):
        dailies.save_streaks(transaction, player, _count_streaks(career))


def _count_streaks(career: DailyCareer) -> dict[date, int]:
    """For each cleared day, the streak that ends on it, which is 0 if it was cleared late."""
    streaks: dict[date, int] = {}
    for when, day in sorted(career.days.items()):
        if day.on_the_day:
            streaks[when] = streaks.get(when - timedelta(1), 0) + 1
        elif day.cleared:
            streaks[when] = 0
    return streaks
