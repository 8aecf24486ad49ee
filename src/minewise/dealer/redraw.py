"""Draws a game's mines again, so that they fit all that the player has seen."""

from contextlib import suppress
from random import Random

from minewise.core.grid import Square
from minewise.core.layout import Layout
from minewise.core.position import Position, supposing
from minewise.solver.errors import ImpossiblePositionError, WorkLimitError
from minewise.solver.sampling import choose_weighted, sample
from minewise.solver.solution import layouts_of, solve

_NEARBY_STEPS = 200_000


def redraw_safe(position: Position, layout: Layout, squares: list[Square], random: Random) -> Layout:
    """A layout that leaves all these squares safe. It raises what `_redraw` does."""
    return _redraw(supposing(position, safe=squares), layout, squares, random)


def redraw_mined(position: Position, layout: Layout, squares: list[Square], random: Random) -> Layout:
    """A layout with a mine on one or more of these squares, none of which is certain to be safe."""
    cases = [supposing(position, safe=squares[:n], mines=[square]) for n, square in enumerate(squares)]
    chosen = choose_weighted(map(_count_layouts, cases), random) if cases[1:] else 0
    return _redraw(cases[chosen], layout, squares, random)


def _count_layouts(position: Position) -> int:
    try:
        return layouts_of(solve(position))
    except ImpossiblePositionError:
        return 0


def _redraw(wanted: Position, layout: Layout, squares: list[Square], random: Random) -> Layout:
    """A uniform draw from the layouts that fit `wanted`. Raises `ImpossiblePositionError` if none does.

    Where they are too tangled to count, only the mines near `squares` and those far from all numbers are
    drawn again, in the smallest area that allows it. Raises `WorkLimitError` if that fails too.
    """
    try:
        return sample(wanted, 1, seed=random)[0]
    except WorkLimitError:
        grid = layout.grid
        frontier, area = grid.bits(wanted.frontier), grid.bits(squares)
        while kept := frontier & ~(area := grid.spread(area)):
            mines, safe = grid.squares(kept & layout.mine_bits), grid.squares(kept & layout.safe_bits)
            with suppress(ImpossiblePositionError):
                near = supposing(wanted, safe=safe, mines=mines)
                return sample(near, 1, seed=random, step_limit=_NEARBY_STEPS)[0]
            if area == grid.spread(area):
                break
        raise
