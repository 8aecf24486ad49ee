"""A player's rating by Glicko-2, in which each puzzle is an opponent and a rating period."""

from dataclasses import dataclass

from minewise.training.glicko import expect_score, rate

LOWEST, HIGHEST = 100, 3000
WIDEST_DEVIATION = 400
HIGHEST_VOLATILITY = 0.1
MOST_CORRECTION = 300

_SETTLED_DEVIATION = 110
_PUZZLE_DEVIATION = 60
_NEW_THEME_DEVIATION = 200
_CORRECTION_STEP = 6


@dataclass(frozen=True)
class Rating:
    rating: float = 1200
    deviation: float = WIDEST_DEVIATION
    volatility: float = 0.06
    puzzles: int = 0
    solved: int = 0
    run: int = 0
    """The latest solves in a row."""

    @property
    def is_settled(self) -> bool:
        return self.deviation <= _SETTLED_DEVIATION

    def after(self, puzzle_rating: float, solved: bool) -> "Rating":
        game = (puzzle_rating, _PUZZLE_DEVIATION, solved)
        rating, deviation, volatility = rate(self.rating, self.deviation, self.volatility, [game])
        return Rating(
            max(LOWEST, min(rating, HIGHEST)),
            min(deviation, WIDEST_DEVIATION),
            min(volatility, HIGHEST_VOLATILITY),
            self.puzzles + 1,
            self.solved + solved,
            self.run + 1 if solved else 0,
        )

    def for_new_theme(self) -> "Rating":
        """The player's first rating in a theme, which starts from their overall one."""
        return Rating(self.rating, max(self.deviation, _NEW_THEME_DEVIATION))

    def correct(self, puzzle_rating: float, solved: bool) -> float:
        """What this result adds to the rating of the puzzle's theme: more for a miss that was a surprise."""
        return _CORRECTION_STEP * (expect_score(self.rating - puzzle_rating, self.deviation) - solved)
