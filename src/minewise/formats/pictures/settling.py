"""Holds a reading to the rules of the game. Whatever may be the cause of a broken rule is put in doubt."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from minewise.core.grid import Square
from minewise.core.sides import Side
from minewise.formats.sighting import Sighting
from minewise.solver.certainties import find_certainties
from minewise.solver.errors import ImpossiblePositionError

_MOST_FAULTS = 24
_SQUARES_TO_CHECK = 150_000
"""How much solving may go into finding causes. After that, all the numbers near a fault are doubted."""
_STEP_LIMIT = 20_000
_NEAR = 2

Alternative = Mapping[Square, str]
"""Another way to read a group of squares that look alike."""


def settle(sighting: Sighting, alternatives: Iterable[Alternative]) -> Sighting | None:
    """The reading with enough in doubt that some layout fits the rest, or None if it is nothing like a game.

    `alternatives` come likeliest first.
    """
    checks = _allow_checks(sighting)
    sighting = _try_alternatives(sighting, alternatives, checks)
    for _ in range(_MOST_FAULTS):
        fault = _find_fault(sighting)
        if fault is None:
            return sighting
        # The count is the last thing to be checked, and no number is named when it fails.
        sighting = (
            _doubt_causes(sighting, fault.square, checks) if fault.square else replace(sighting, counter=None)
        )
    return None


def confirm(sighting: Sighting, rivals: Mapping[Square, str]) -> Sighting:
    """End the doubt of each square whose reading fits the rules while none of its rival symbols does."""
    checks = _allow_checks(sighting)
    for square, symbols in rivals.items():
        if next(checks, None) is None:
            break
        trusting = replace(sighting, unsure=sighting.unsure - {square})
        others = (_reread(replace(trusting, counter=None), {square: symbol}) for symbol in symbols)
        if all(map(_find_fault, others)) and not _find_fault(trusting):
            sighting = trusting
    return sighting


def _allow_checks(sighting: Sighting) -> Iterator[int]:
    return iter(range(_SQUARES_TO_CHECK // (len(sighting.rows) * len(sighting.rows[0]) + 100)))


def _reread(sighting: Sighting, symbols: Alternative) -> Sighting:
    rows = (
        "".join(symbols.get((x, y), symbol) for x, symbol in enumerate(row))
        for y, row in enumerate(sighting.rows)
    )
    return replace(sighting, rows=tuple(rows))


def _find_fault(sighting: Sighting) -> ImpossiblePositionError | None:
    try:
        find_certainties(sighting.to_position(), step_limit=_STEP_LIMIT)
    except ImpossiblePositionError as fault:
        return fault
    return None


def _generate_faults(sighting: Sighting, checks: Iterator[int]) -> Iterator[Square]:
    """Numbers that have to go before a layout fits the likeliest reading."""
    sighting = replace(sighting, unsure=frozenset(), counter=None)
    for _ in range(_MOST_FAULTS):
        next(checks, None)
        if not (fault := _find_fault(sighting)) or not fault.square:
            return
        yield fault.square
        sighting = replace(sighting, unsure=sighting.unsure | {fault.square})


def _try_alternatives(
    sighting: Sighting, alternatives: Iterable[Alternative], checks: Iterator[int]
) -> Sighting:
    """Take each alternative that mends some faults. Its squares stay in doubt."""
    faults = list(_generate_faults(sighting, checks))
    for symbols in alternatives:
        if not faults or next(checks, None) is None:
            break
        other = replace(_reread(sighting, symbols), unsure=sighting.unsure.union(symbols))
        if len(fewer := list(_generate_faults(other, checks))) < len(faults):
            sighting, faults = other, fewer
    return sighting


def _doubt_causes(sighting: Sighting, fault: Square, checks: Iterator[int]) -> Sighting:
    """Doubt each number and wall near a fault without which it would not be there."""

    def is_near(square: Square | None, reach: int) -> bool:
        return square is not None and max(abs(square[0] - fault[0]), abs(square[1] - fault[1])) <= reach

    def is_mended(other: Sighting) -> bool:
        if next(checks, None) is None:
            return True
        left = _find_fault(other)
        return left is None or not is_near(left.square, _NEAR + 1)

    (x, y), width, height = fault, len(sighting.rows[0]), len(sighting.rows)
    gaps = {Side.TOP: y, Side.RIGHT: width - 1 - x, Side.BOTTOM: height - 1 - y, Side.LEFT: x}
    near_walls = {side for side, gap in gaps.items() if gap <= _NEAR + 1} - sighting.cut
    near = {
        square for square in sighting.showing("012345678") - sighting.unsure if is_near(square, _NEAR + 1)
    }
    walls = {side for side in near_walls if is_mended(replace(sighting, cut=sighting.cut | {side}))}
    squares = {square for square in near if is_mended(replace(sighting, unsure=sighting.unsure | {square}))}
    if not walls and not squares:
        walls = {side for side in near_walls if gaps[side] < _NEAR}
        squares = {square for square in near if is_near(square, _NEAR)}
    return replace(
        sighting,
        unsure=sighting.unsure | squares,
        cut=sighting.cut | walls,
        unsure_sides=sighting.unsure_sides | walls,
    )
