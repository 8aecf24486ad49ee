"""How hard a no-guess board is: the hardest logic that it needs, and how often."""

from math import isqrt

from minewise.solver.choice import Choice
from minewise.solver.logic import Logic
from minewise.solver.self_play import SelfPlay


class Grade(Choice):
    EASY = "easy"
    """Single numbers clear it."""
    MEDIUM = "medium"
    """It needs a pair of numbers, or the mine counter, a few times."""
    HARD = "hard"
    """It needs them more often, or needs full logic once."""
    FIENDISH = "fiendish"
    """It needs full logic more than once."""


def grade_of(game: SelfPlay) -> Grade:
    """The grade of the play so far."""
    if game.uses[Logic.FULL] > 1:
        return Grade.FIENDISH
    if game.uses[Logic.FULL] or _simple_uses(game) > _a_few(game):
        return Grade.HARD
    return Grade.MEDIUM if _simple_uses(game) else Grade.EASY


def logic_within(grade: Grade | None, game: SelfPlay) -> Logic:
    """The strongest logic that the game can use once more without going beyond the grade."""
    if grade is Grade.EASY:
        return Logic.SINGLE
    if grade is Grade.MEDIUM:
        return Logic.COUNTER if _simple_uses(game) < _a_few(game) else Logic.SINGLE
    if grade is Grade.HARD and game.uses[Logic.FULL]:
        return Logic.COUNTER
    return Logic.FULL


def _simple_uses(game: SelfPlay) -> int:
    return game.uses[Logic.PAIRS] + game.uses[Logic.COUNTER]


def _a_few(game: SelfPlay) -> int:
    """How many uses are a few. One serves the whole frontier, so they grow with the side, not the area."""
    return max(1, isqrt(game.grid.everything.bit_count()) // 4)
