"""What a mode tells the page ahead of a game, so that it can be begun and followed with no server."""

from dataclasses import dataclass
from datetime import date

from minewise.modes.base.scene import Onward


@dataclass(frozen=True)
class CarriedLives:
    """Lives that pass from each game of a mode to the next."""

    now: int
    after_a_loss: int
    most: int


@dataclass(frozen=True)
class Outlook:
    opens_on: date | None = None
    """The player's date on which the game becomes theirs to play."""
    after: str | None = None
    """The slot that the player has yet to clear first."""
    onward: Onward | None = None
    """Where a win leads."""
    lives: CarriedLives | None = None
    attempts: int | None = None
    """How many games the player has begun in this slot, for a mode that numbers them."""
