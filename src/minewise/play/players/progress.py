"""Where a player stands in every mode."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from minewise.game.session import Session
from minewise.modes.base.package import Progress
from minewise.play.games import careers, saved
from minewise.store import games
from minewise.store.database import Database


@dataclass(frozen=True)
class AllProgress:
    waiting: list[Session]
    """Begun and not finished, latest first."""
    best_ms: dict[str, int]
    """By ladder."""
    careers: dict[str, Any]

    def in_mode(self, name: str, today: date) -> Progress[Any]:
        waiting = [(game.mode, game.state) for game in self.waiting if game.mode.name == name]
        return Progress(self.careers[name], waiting, self.best_ms, today)


def read_progress(database: Database, player: str) -> AllProgress:
    with database.reading() as transaction:
        return AllProgress(
            [row.game for row in saved.find_waiting(transaction, player) if row.game.board.clicks],
            games.find_best_times(transaction, player),
            careers.find_careers(transaction, player),
        )
