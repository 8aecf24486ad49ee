"""The ideas that puzzles teach."""

from minewise.coach.proof.patterns import Sighting
from minewise.solver.choice import Choice
from minewise.text.messages import Message, say


class Theme(Choice):
    """An idea that a puzzle teaches, the easiest first. Saves and exports hold these names."""

    ALL_MINES = "all-mines"
    ALL_SAFE = "all-safe"
    ONE_ONE = "1-1"
    ONE_TWO_ONE = "1-2-1"
    ONE_TWO_TWO_ONE = "1-2-2-1"
    ONE_TWO = "1-2"
    ONE_ONE_REDUCED = "1-1-reduced"
    ONE_TWO_ONE_REDUCED = "1-2-1-reduced"
    ONE_TWO_TWO_ONE_REDUCED = "1-2-2-1-reduced"
    ONE_TWO_REDUCED = "1-2-reduced"
    HOLE = "hole"
    CORNER = "corner"
    FACING = "facing"
    TRIANGLE = "triangle"
    COUNTER = "counter"
    CHAIN = "chain"
    FIFTY_FIFTY = "fifty-fifty"
    BEST_GUESS = "best-guess"

    @classmethod
    def of(cls, sighting: Sighting) -> "Theme":
        return cls(f"{sighting.pattern}-reduced" if sighting.is_reduced else sighting.pattern.value)

    @property
    def label(self) -> Message:
        return say(f"theme.{self}")

    @property
    def idea(self) -> Message:
        """What to look for, in a few sentences."""
        return say(f"idea.{self}")

    @property
    def base_rating(self) -> int:
        """The estimate for its plainest puzzles."""
        return _BASE_RATINGS[self]


SINGLES = (Theme.ALL_MINES, Theme.ALL_SAFE)
GUESSES = (Theme.FIFTY_FIFTY, Theme.BEST_GUESS)
ENDGAMES = (Theme.COUNTER, *GUESSES)

_BASE_RATINGS = {
    Theme.ALL_MINES: 400,
    Theme.ALL_SAFE: 500,
    Theme.ONE_ONE: 750,
    Theme.ONE_TWO_ONE: 800,
    Theme.ONE_TWO_TWO_ONE: 875,
    Theme.ONE_TWO: 950,
    Theme.ONE_ONE_REDUCED: 1050,
    Theme.ONE_TWO_ONE_REDUCED: 1125,
    Theme.ONE_TWO_TWO_ONE_REDUCED: 1200,
    Theme.ONE_TWO_REDUCED: 1275,
    Theme.HOLE: 1325,
    Theme.CORNER: 1400,
    Theme.FACING: 1475,
    Theme.TRIANGLE: 1550,
    Theme.COUNTER: 1600,
    Theme.CHAIN: 1750,
    Theme.FIFTY_FIFTY: 1800,
    Theme.BEST_GUESS: 2000,
}
