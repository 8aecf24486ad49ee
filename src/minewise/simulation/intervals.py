"""95% intervals for win rates."""

from math import sqrt

_Z_95 = 1.959964


def wilson_interval(won: int, games: int) -> tuple[float, float]:
    """The 95% interval of the win rate. Unlike the usual one, it holds for rates near 0 and 1."""
    pull = _Z_95**2
    centre = (won + pull / 2) / (games + pull)
    margin = _Z_95 * sqrt(won * (games - won) / games + pull / 4) / (games + pull)
    return (centre - margin if won else 0.0, centre + margin if won < games else 1.0)


def paired_interval(gained: int, lost: int, games: int) -> tuple[float, float]:
    """The 95% interval of the difference of two win rates, from the boards that only one player won.

    This is Bonett and Price's, which adds a game to each count so that it holds when they are small.
    """
    ahead, behind = (gained + 1) / (games + 2), (lost + 1) / (games + 2)
    centre = ahead - behind
    margin = _Z_95 * sqrt((ahead + behind - centre**2) / (games + 2))
    return (max(-1.0, centre - margin), min(1.0, centre + margin))
