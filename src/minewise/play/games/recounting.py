"""The counts in a career that follow from its player's games. Counting afresh keeps them from drifting."""

from collections.abc import Iterable

from minewise.modes.base.mode import GameCounts
from minewise.modes.catalogue import MODES
from minewise.play.games import careers
from minewise.store import games
from minewise.store.database import Transaction


def recount_careers(transaction: Transaction, player: str, modes: Iterable[str] = MODES) -> None:
    """Call it once games have been added or deleted, other than by play."""
    for name in modes:
        if (mode := MODES[name]).counts_games:
            counts = {
                slot: GameCounts(*rest) for slot, *rest in games.count_by_slot(transaction, player, name)
            }
            career = careers.find_career(transaction, player, name)
            if (recounted := mode.recount(career, counts)) != career:
                careers.save_career(transaction, player, name, recounted)
