"""The ideas that puzzles teach."""

from minewise.coach.proof.patterns import Sighting
from minewise.solver.choice import Choice
from minewise.text.messages import Message, say


class Theme(Choice):
    """An idea that a puzzle teaches, the easiest first. Saves and exports hold these names."""

    base_rating: int
    """The estimate for its plainest puzzles."""

    ALL_MINES = "all-mines", 400
    ALL_SAFE = "all-safe", 500
    ONE_ONE = "1-1", 750
    ONE_TWO_ONE = "1-2-1", 800
    ONE_TWO_TWO_ONE = "1-2-2-1", 875
    ONE_TWO = "1-2", 950
    ONE_ONE_REDUCED = "1-1-reduced", 1050
    ONE_TWO_ONE_REDUCED = "1-2-1-reduced", 1125
    ONE_TWO_TWO_ONE_REDUCED = "1-2-2-1-reduced", 1200
    ONE_TWO_REDUCED = "1-2-reduced", 1275
    HOLE = "hole", 1325
    CORNER = "corner", 1400
    FACING = "facing", 1475
    TRIANGLE = "triangle", 1550
    COUNTER = "counter", 1600
    CHAIN = "chain", 1750
    FIFTY_FIFTY = "fifty-fifty", 1800
    BEST_GUESS = "best-guess", 2000

    def __new__(cls, name: str, base_rating: int = 0) -> "Theme":
        theme = str.__new__(cls, name)
        theme._value_, theme.base_rating = name, base_rating
        return theme

    @classmethod
    def of(cls, sighting: Sighting) -> "Theme":
        return cls(f"{sighting.pattern}-reduced" if sighting.is_reduced else sighting.pattern.value)

    @property
    def label(self) -> Message:
        return say(f"theme.{self}")

    @property
    def skill(self) -> Message:
        """What it asks of a player, for someone who has not met its name."""
        return say(f"skill.{self}")


SINGLES = (Theme.ALL_MINES, Theme.ALL_SAFE)
GUESSES = (Theme.FIFTY_FIFTY, Theme.BEST_GUESS)
ENDGAMES = (Theme.COUNTER, *GUESSES)
