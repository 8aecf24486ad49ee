"""Recognises the patterns that players know by name."""

from enum import StrEnum
from typing import NamedTuple

from minewise.core.grid import Bits, Square
from minewise.solver.counting.frontier import Frontier


class Pattern(StrEnum):
    ONE_ONE = "1-1"
    ONE_TWO = "1-2"
    ONE_TWO_ONE = "1-2-1"
    ONE_TWO_TWO_ONE = "1-2-2-1"
    CORNER = "corner"
    HOLE = "hole"
    TRIANGLE = "triangle"
    FACING = "facing"
    CHAIN = "chain"
    COUNTER = "counter"


ON_A_WALL = (Pattern.ONE_TWO_TWO_ONE, Pattern.ONE_TWO_ONE, Pattern.ONE_TWO, Pattern.ONE_ONE)
"""The patterns along a wall, the longest first, since it begins like the shorter ones."""


class Sighting(NamedTuple):
    pattern: Pattern
    numbers: tuple[int, ...]
    """The bit indexes of the numbers that make it."""
    is_reduced: bool = False
    """Whether it is a wall pattern that shows only once known mines are taken off its numbers."""


def name_pair(frontier: Frontier, mines: Bits, first: int, second: int) -> Sighting | None:
    """The pattern of two numbers that decide something together. `mines` are those already found."""
    if first not in frontier.clues or second not in frontier.clues:
        return None
    if on_wall := _find_on_wall(frontier, first, second) or _find_on_wall(frontier, second, first):
        pattern, numbers = on_wall
        return Sighting(pattern, numbers, any(frontier.grid.spread(1 << at) & mines for at in numbers))
    shared = set(frontier.clues[first][1]).intersection(frontier.clues[second][1])
    square = frontier.grid.square
    shape = _name_shape(square(first), square(second), set(map(square, shared)))
    return Sighting(shape, (first, second)) if shape else None


def _find_on_wall(frontier: Frontier, first: int, second: int) -> tuple[Pattern, tuple[int, ...]] | None:
    """The pattern that begins with these two, if all its numbers' squares lie in one straight wall."""
    stride, along = frontier.grid.stride, second - first
    if abs(along) not in (1, stride):
        return None
    sideways = stride + 1 - abs(along)
    line = [first + along * step for step in range(4)]
    for across in (sideways, -sideways):
        needs = ""
        for number in line:
            wall = {number + across + step for step in (-along, 0, along)}
            if number not in frontier.clues or not wall.issuperset(frontier.clues[number][1]):
                break
            needs += f"{frontier.clues[number][0]}-"
        for pattern in ON_A_WALL:
            if needs.startswith(pattern):
                return pattern, tuple(line[: pattern.count("-") + 1])
    return None


def _name_shape(first: Square, second: Square, shared: set[Square]) -> Pattern | None:
    """The pattern of a pair that is off a straight wall, by where the squares that it shares lie."""
    if len(shared) < 2:
        return None
    (x, y), dx, dy = first, second[0] - first[0], second[1] - first[1]
    if dx and dy:
        return Pattern.CORNER if abs(dx) == abs(dy) else Pattern.FACING
    sides = {other[1] - y if dx else other[0] - x for other in shared}
    if 0 in sides:
        return Pattern.FACING
    if len(sides) == 1:
        return Pattern.CORNER
    return Pattern.TRIANGLE if len(shared) == 3 else Pattern.HOLE
