"""Cuts a frontier into independent regions, each a row of boxes in an order that is cheap to count.

A box is the squares that touch exactly the same numbers: only how many mines it holds matters. While a
region is counted box by box, a *state* says how many mines each half-finished number still needs. It is one
integer with a field for each such number, so that a single subtraction updates them all.
"""

from minewise.solver.frontier import Frontier

FIELD_BITS = 5
"""Four bits hold a need of up to 8. The fifth lights up when the field goes below zero."""

MINE_BITS = 16
"""The lowest bits of a state are kept for the mines placed so far."""

Box = tuple[list[int], tuple[int, ...], int, int, int]
"""Its squares; the numbers it touches; and, as states: the needs of the numbers that it is the first to
touch, a 1 for each number it touches, and the squares that each number has left after it."""

Region = list[Box]


def split_regions(frontier: Frontier) -> list[Region]:
    """Group the frontier's squares into regions that share no number.

    The cost of counting grows with how many numbers are half-finished at once, so the next boxes are always
    those of the number that is closest to being finished.
    """
    clues = frontier.clues
    numbers_by_square, boxes = _group_squares(frontier)
    regions = []
    for first in clues:
        if numbers_by_square[clues[first][1][0]] not in boxes:
            continue
        region: Region = []
        squares_left: dict[int, int] = {}
        fields: dict[int, int] = {}
        spare_fields: list[int] = []
        room = 0
        current: int | None = first
        while current is not None:
            for square in clues[current][1]:
                numbers = numbers_by_square[square]
                if (squares := boxes.pop(numbers, None)) is None:
                    continue
                size = len(squares)
                needs = ones = 0
                for number in numbers:
                    if number not in fields:
                        # Fields are reused, which keeps states short however long the region is.
                        fresh = 1 << MINE_BITS + FIELD_BITS * len(fields)
                        fields[number] = field = spare_fields.pop() if spare_fields else fresh
                        need, around = clues[number]
                        squares_left[number] = len(around)
                        needs += need * field
                        room += len(around) * field
                    ones += fields[number]
                for number in numbers:
                    squares_left[number] -= size
                    if not squares_left[number]:
                        del squares_left[number]
                        spare_fields.append(fields.pop(number))
                room -= size * ones
                region.append((squares, numbers, needs, ones, room))
            current = min(squares_left, key=squares_left.__getitem__, default=None)
        regions.append(region)
    return regions


def _group_squares(frontier: Frontier) -> tuple[dict[int, tuple[int, ...]], dict[tuple[int, ...], list[int]]]:
    """The numbers that each square touches, and the squares that touch each such set of numbers."""
    numbers_by_square: dict[int, tuple[int, ...]] = {}
    for number, (_, squares) in frontier.clues.items():
        alone = (number,)
        for square in squares:
            numbers_by_square[square] = numbers_by_square.get(square, ()) + alone
    boxes: dict[tuple[int, ...], list[int]] = {}
    for square, numbers in numbers_by_square.items():
        boxes.setdefault(numbers, []).append(square)
    return numbers_by_square, boxes
