"""How risky a guess is, whether it was a sound one, and why the best is best."""

from collections.abc import Collection
from contextlib import suppress
from math import nextafter

from minewise.core.grid import Square
from minewise.core.position import Position, supposing
from minewise.solver.errors import ImpossiblePositionError, WorkLimitError
from minewise.solver.guessing.guess import Guesser, Method
from minewise.solver.solution import Solution, guesser_of, layouts_of, solve
from minewise.text.messages import Message, Place, place, say
from minewise.text.numbers import percent

SOUND_SHARE = 0.9
"""The share of the safest guess's safety, or of the best one's worth, that makes a guess sound."""

_CLEAR_LEAD = 0.02
"""The least gap at which two chances still differ once they are rounded."""
_MERITS = {
    Method.ENDGAME: "merit.endgame",
    Method.ISOLATED_REGION: "merit.pocket",
    Method.FIFTY_FIFTY: "merit.toss",
}


def measure_risk(position: Position, solution: Solution, squares: Collection[Square]) -> float:
    """The chance that any of the squares is a mine. It is 0 or 1 only when that is certain."""
    doubtful = [square for square in squares if square not in solution.safe]
    highest = max((solution.odds[square] for square in doubtful), default=0.0)
    if len(doubtful) < 2 or highest == 1:
        return highest
    try:
        spared = layouts_of(solve(supposing(position, safe=doubtful)))
    except ImpossiblePositionError:
        return 1.0
    return min(max(highest, (layouts_of(solution) - spared) / layouts_of(solution)), nextafter(1, 0))


def is_safe_enough(risk: float, lowest_risk: float) -> bool:
    """Whether a guess, made when nothing was safe, was sound by its risk alone."""
    return 1 - risk >= SOUND_SHARE * (1 - lowest_risk)


def measure_worth(position: Position, solution: Solution, squares: Collection[Square]) -> float:
    """What a guess is worth, counting what it may reveal, where the best has 1. Several at once have 0."""
    guesser = guesser_of(solution)
    if guesser is None or len(squares) != 1:
        return 0.0
    (square,) = squares
    return 1.0 if square == solution.best else guesser.compare(position.grid.index(square))


def explain_best_guess(position: Position, solution: Solution) -> tuple[Square, Message] | None:
    """The safest square, and why the best guess beats it. None if no square is safer than the best."""
    guesser, grid = guesser_of(solution), position.grid
    if guesser is None:
        return None
    best, safest = grid.square(guesser.best.square), grid.square(guesser.safest)
    risk, lowest = solution.odds[best], solution.odds[safest]
    if risk == lowest:
        return None
    return safest, say(
        "guess.shade_safer" if percent(risk) == percent(lowest) else "guess.safer",
        safest=place(grid, [safest], "blue"),
        risk=lowest,
        merit=_name_merit(guesser, place(grid, [best], "guess")),
    )


def _name_merit(guesser: Guesser, square: Place) -> Message:
    if guesser.best.method in _MERITS:
        is_tied = guesser.best.method is Method.ENDGAME and guesser.compare(guesser.safest) == 1
        return say("merit.teaches_nothing" if is_tied else _MERITS[guesser.best.method], best=square)
    with suppress(WorkLimitError):
        best, safest = guesser.rate(guesser.best.square), guesser.rate(guesser.safest)
        if safest is None:
            return say("merit.teaches_nothing")
        if best and best.progress >= safest.progress + _CLEAR_LEAD:
            return say(
                "merit.progress", best=square, ours=float(best.progress), theirs=float(safest.progress)
            )
        if best and best.fifty_fifty_bonus > safest.fifty_fifty_bonus:
            return say("merit.heads_off", best=square)
    return say("merit.next_move", best=square)
