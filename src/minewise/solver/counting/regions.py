"""Cuts a frontier into independent regions, each a row of boxes in an order that is cheap to count.

A box is the squares that touch exactly the same numbers: only how many mines it holds matters. While a
region is counted box by box, a *state* says how many mines each half-finished number still needs. It is one
integer with a field for each such number, so that a single subtraction updates them all.
"""

from collections.abc import Mapping

from minewise.solver.counting.frontier import Clue, Frontier

FIELD_BITS = 5
"""The bits for one number. Four hold a need of up to 8, and the fifth lights up below zero."""

MINE_BITS = 16
"""How many of a state's lowest bits hold the mines placed so far."""

Numbers = tuple[int, ...]
"""Bit indexes of open squares."""

Box = tuple[list[int], Numbers, int, int, int]
"""A box's squares; the numbers it touches; and, as states: the needs of the numbers that it is the first to
touch, a 1 for each number it touches, and the squares that each number has left after it."""

Region = list[Box]


def split_regions(frontier: Frontier) -> list[Region]:
    """Group the frontier's squares into regions that share no number."""
    numbers_by_square, boxes = _group_squares(frontier)
    return [
        _take_region(squares, frontier.clues, numbers_by_square, boxes)
        for _, squares in frontier.clues.values()
        if numbers_by_square[squares[0]] in boxes
    ]


def rearrange(frontier: Frontier, order: list[Box]) -> Region:
    """The region that counts another's boxes in this order."""
    numbers_by_square = {squares[0]: numbers for squares, numbers, *_ in order}
    boxes = {numbers: squares for squares, numbers, *_ in order}
    return _take_region(list(numbers_by_square), frontier.clues, numbers_by_square, boxes)


def raise_first_need(region: Region, extra: int) -> Region:
    """The frontier's first region, had its first number needed `extra` more mines."""
    squares, numbers, needs, ones, room = region[0]
    return [(squares, numbers, needs + (extra << MINE_BITS), ones, room), *region[1:]]


def _take_region(
    next_squares: list[int],
    clues: Mapping[int, Clue],
    numbers_by_square: dict[int, Numbers],
    boxes: dict[Numbers, list[int]],
) -> Region:
    """Take from `boxes` those of `next_squares`, in order, and then all that are linked to them.

    The cost of counting grows with how many numbers are half-finished at once, so the next boxes are always
    those of the number that is closest to being finished.
    """
    region: Region = []
    squares_left: dict[int, int] = {}
    fields: dict[int, int] = {}
    # Fields are reused, which keeps states short however long the region is.
    spare_fields: list[int] = []
    room = 0
    while True:
        for square in next_squares:
            numbers = numbers_by_square[square]
            if numbers not in boxes:
                continue
            squares = boxes.pop(numbers)
            size = len(squares)
            needs = ones = 0
            for number in numbers:
                if number in fields:
                    ones += fields[number]
                    squares_left[number] -= size
                    continue
                field = spare_fields.pop() if spare_fields else 1 << MINE_BITS + FIELD_BITS * len(fields)
                fields[number] = field
                need, around = clues[number]
                squares_left[number] = len(around) - size
                ones += field
                needs += need * field
                room += len(around) * field
            for number in numbers:
                if not squares_left[number]:
                    del squares_left[number]
                    spare_fields.append(fields.pop(number))
            room -= size * ones
            region.append((squares, numbers, needs, ones, room))
        if not squares_left:
            return region
        next_squares = clues[min(squares_left, key=squares_left.__getitem__)][1]


def _group_squares(frontier: Frontier) -> tuple[dict[int, Numbers], dict[Numbers, list[int]]]:
    """The numbers that each square touches, and the squares that touch each such set of numbers."""
    numbers_by_square: dict[int, Numbers] = {}
    for number, (_, squares) in frontier.clues.items():
        alone = (number,)
        for square in squares:
            if square in numbers_by_square:
                numbers_by_square[square] += alone
            else:
                numbers_by_square[square] = alone
    boxes: dict[Numbers, list[int]] = {}
    for square, numbers in numbers_by_square.items():
        if numbers in boxes:
            boxes[numbers].append(square)
        else:
            boxes[numbers] = [square]
    return numbers_by_square, boxes
