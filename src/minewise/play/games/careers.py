"""What each mode remembers of a player between games, as that mode's own type."""

from typing import Any

from minewise.modes.base.mode import Nothing
from minewise.modes.catalogue import MODES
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
    if (kind := MODES[mode].career_type) is Nothing:
        return Nothing()
    return decode_record(kind, players.find_careers(transaction, player, mode).get(mode, {}), STORED)


def save_career(transaction: Transaction, player: str, mode: str, career: object) -> None:
    players.save_career(transaction, player, mode, encode_record(career, STORED))
    if (streaks := MODES[mode].count_streaks(career)) is not None:
        dailies.save_streaks(transaction, player, streaks)
