"""Glicko-2, as in Mark Glickman's "Example of the Glicko-2 system", whose step numbers are used here."""

from collections.abc import Sequence
from math import exp, hypot, log, pi, sqrt

_SCALE = 173.7178
_TAU = 0.5
"""How fast a volatility may change."""
_TOLERANCE = 1e-6


def expect_score(lead: float, deviation: float) -> float:
    """The chance of a win with this lead in rating, over an opponent of this deviation."""
    return 1 / (1 + exp(-_weigh(deviation) * lead / _SCALE))


def rate(
    rating: float, deviation: float, volatility: float, games: Sequence[tuple[float, float, float]]
) -> tuple[float, float, float]:
    """The three figures after a rating period. A game is an opponent's rating and deviation, and a score."""
    information = surprise = 0.0
    for other, other_deviation, score in games:
        weight, expected = _weigh(other_deviation), expect_score(rating - other, other_deviation)
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (score - expected)
    phi = deviation / _SCALE
    volatility = _find_volatility(volatility, phi**2 + 1 / information, surprise / information)
    variance = 1 / (1 / hypot(phi, volatility) ** 2 + information)
    return rating + _SCALE * variance * surprise, _SCALE * sqrt(variance), volatility


def _weigh(deviation: float) -> float:
    return 1 / sqrt(1 + 3 * (deviation / _SCALE / pi) ** 2)


def _find_volatility(volatility: float, variance: float, delta: float) -> float:
    """Step 5, by the Illinois method. With a tau of under 2, one step of tau always brackets the root."""
    start = log(volatility**2)

    def slope(x: float) -> float:
        total = variance + exp(x)
        return exp(x) * (delta**2 - total) / (2 * total**2) - (x - start) / _TAU**2

    a, b = start, log(delta**2 - variance) if delta**2 > variance else start - _TAU
    at_a, at_b = slope(a), slope(b)
    while abs(b - a) > _TOLERANCE and at_a != at_b:
        c = a + (a - b) * at_a / (at_b - at_a)
        at_c = slope(c)
        a, at_a = (b, at_b) if at_c * at_b <= 0 else (a, at_a / 2)
        b, at_b = c, at_c
    return exp(a / 2)
