"""Lays out a figure's history as a line chart, in percent of its box."""

from dataclasses import dataclass
from itertools import accumulate
from math import ceil, floor, log10
from statistics import fmean

_MOST_POINTS = 80
_GRID_LINES = 4


@dataclass(frozen=True)
class Chart:
    points: list[tuple[float, float]]
    ticks: list[str]
    """From the top down, evenly spaced."""
    first_ms: int
    last_ms: int
    games_a_point: int


def lay_out(series: list[tuple[int, float]]) -> Chart | None:
    """A chart of games, evenly spaced in the order played. A long history is averaged in runs."""
    if len(series) < 2:
        return None
    run = ceil(len(series) / _MOST_POINTS)
    values = [fmean(value for _, value in series[at : at + run]) for at in range(0, len(series), run)]
    places = [at / (len(values) - 1) for at in range(len(values))]
    return Chart(*_scale(places, values), series[0][0], series[-1][0], run)


def lay_out_steps(ended_ms: list[int], times_ms: list[int]) -> Chart | None:
    """Records, placed by their dates. One that a wrong clock dated too early stands with the one before."""
    if len(ended_ms) < 2:
        return None
    dates = list(accumulate(ended_ms, max))
    places = [(at - dates[0]) / (dates[-1] - dates[0] or 1) for at in dates]
    return Chart(*_scale(places, [time_ms / 1000 for time_ms in times_ms]), dates[0], dates[-1], 1)


def _scale(places: list[float], values: list[float]) -> tuple[list[tuple[float, float]], list[str]]:
    rough = (max(values) or 1) / _GRID_LINES
    unit = 10 ** floor(log10(rough))
    step = next(unit * factor for factor in (1, 2, 2.5, 5, 10, 20) if unit * factor >= rough)
    top = step * _GRID_LINES
    points = [
        (round(100 * place, 1), round(100 - 100 * value / top, 1))
        for place, value in zip(places, values, strict=True)
    ]
    return points, [f"{step * line:g}" for line in range(_GRID_LINES, -1, -1)]
