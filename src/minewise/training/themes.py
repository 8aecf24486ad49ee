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

_BASE_RATINGS = dict(
    zip(
        Theme,
        (
            400,
            500,
            750,
            800,
            875,
            950,
            1050,
            1125,
            1200,
            1275,
            1325,
            1400,
            1475,
            1550,
            1600,
            1750,
            1800,
            2000,
        ),
        strict=True,
    )
)
