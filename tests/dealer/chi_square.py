from collections import Counter
from math import sqrt


def is_uniform(seen: Counter, kinds: int) -> bool:
    """Whether every kind came up, with a chi-square statistic within four deviations of its mean."""
    expected = seen.total() / kinds
    statistic = sum((count - expected) ** 2 / expected for count in seen.values())
    return len(seen) == kinds and statistic < kinds + 4 * sqrt(2 * kinds)
