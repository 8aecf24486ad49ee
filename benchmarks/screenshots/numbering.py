"""Works out from the rules alone which number each look of an open tile stands for."""

from collections.abc import Mapping

from minewise.core.grid import Square
from minewise.core.position import Position, without_count
from minewise.core.size import Size
from minewise.formats.pasted.fitting import find_misfit

Numbering = dict[int, int]
"""A number for each look."""
MOST_NUMBERINGS = 500


def to_position(size: Size, seen: Mapping[Square, int], numbering: Numbering) -> Position:
    """The position in which a square is only known to be safe if its look has no number yet."""
    numbers = {square: numbering[look] for square, look in seen.items() if look in numbering}
    return Position(size.grid, size.mines, numbers, known_safe=frozenset(seen.keys() - numbers.keys()))


def narrow(numberings: list[Numbering], size: Size, seen: Mapping[Square, int]) -> list[Numbering]:
    """Every way to extend these to the looks seen, a different number for each, that some layout fits."""
    grid = size.grid
    covered = grid.everything & ~grid.bits(seen)
    room = {square: (grid.spread(grid.bit(square)) & covered).bit_count() for square in seen}
    looks = list(seen.values())
    numberings = [each for each in numberings if _fits(size, seen, each)]
    for look in sorted(set(looks), key=looks.count, reverse=True):
        if numberings and look not in numberings[0]:
            rooms = [room[square] for square in seen if seen[square] == look]
            # An empty square opens its neighbours, so it is the look that never touches a covered one.
            numbers = range(1, min(rooms) + 1) if max(rooms) else [0]
            tried = (
                each | {look: number}
                for each in numberings
                for number in numbers
                if number not in each.values()
            )
            numberings = [each for each in tried if _fits(size, seen, each)]
        if len(numberings) > MOST_NUMBERINGS:
            return []
    return numberings


def agreed(numberings: list[Numbering]) -> Numbering:
    return {
        look: number
        for look, number in numberings[0].items()
        if all(each[look] == number for each in numberings)
    }


def _fits(size: Size, seen: Mapping[Square, int], numbering: Numbering) -> bool:
    return find_misfit(without_count(to_position(size, seen, numbering))) is None
