"""Gives the player a past, as earlier games would have."""

from datetime import timedelta

from minewise.modes.adventure.rules import AdventureCareer
from minewise.modes.boss.rules import BossCareer
from minewise.modes.daily.career import DailyCareer, Day
from minewise.play.games import careers
from minewise.play.players.identity import LOCAL_PLAYER


def unlock(database, level=1, boss=1, lives=3):
    with database.transaction() as transaction:
        stars = dict.fromkeys(range(1, level), 1)
        careers.save_career(transaction, LOCAL_PLAYER, "adventure", AdventureCareer(lives, stars))
        careers.save_career(transaction, LOCAL_PLAYER, "boss", BossCareer(boss - 1))


def keep_streak(database, last, days):
    """Of quick Dailies."""
    kept = {last - timedelta(back): Day(1, cleared=True, on_the_day=True) for back in range(days)}
    with database.transaction() as transaction:
        careers.save_career(transaction, LOCAL_PLAYER, "daily", DailyCareer(quick_days=kept))
