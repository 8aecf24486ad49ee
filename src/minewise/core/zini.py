"""ZiNi: a greedy estimate of the clicks that clear a board with flags and chords, knowing the mines."""

from minewise.core.grid import Bits, Grid, Square, generate_indexes
from minewise.core.layout import Layout
from minewise.core.moves import MoveKind

# A square's score is kept in a byte, above one of these, so that finding the best is a search for a byte.
_SCORED, _UNSCORED, _NEVER_SCORED = 32, 96, 180
_GOOD_SCORES = range(_SCORED + 8, _SCORED - 1, -1)


def count_zini(layout: Layout, openings: list[Bits]) -> tuple[int, int]:
    """ZiNi and Human ZiNi. `openings` holds the zeros of each."""
    board = _Board(layout, openings, layout.safe_bits)
    return _Clearing(board, is_human=False).finish(), _Clearing(board, is_human=True).finish()


def plan_zini(
    layout: Layout, wanted: Bits, opened: Bits, flags: Bits, *, is_human: bool
) -> list[tuple[MoveKind, Square]]:
    """The opens and chords by which ZiNi uncovers the `wanted` squares, from a position with these others.

    Each chord needs the mines around it flagged first. With those flags, a whole board takes `count_zini`.
    `is_human` chooses Human ZiNi.
    """
    grid = layout.grid
    flooded = layout.flood(wanted & layout.zero_bits, ~opened)
    board = _Board(layout, split_groups(grid, flooded & layout.zero_bits), wanted | flooded, opened, flags)
    clearing = _Clearing(board, is_human=is_human)
    clearing.finish()
    return [
        (MoveKind.CHORD if place < 0 else MoveKind.OPEN, board.square(abs(place)))
        for place in clearing.pressed
    ]


def split_groups(grid: Grid, bits: Bits) -> list[Bits]:
    """The squares, as connected groups."""
    groups, stride = [], grid.stride
    while bits:
        group, grown = 0, bits & -bits
        while grown != group:
            group = grown
            wide = group | group << 1 | group >> 1
            grown = (wide | wide << stride | wide >> stride) & bits
        groups.append(group)
        bits ^= group
    return groups


class _Board:
    """A board inside a border, with its squares numbered column by column, which is how ties are broken."""

    def __init__(
        self, layout: Layout, openings: list[Bits], covered: Bits, opened: Bits = 0, flags: Bits = 0
    ) -> None:
        """Only the `covered` squares are to be opened, so only they and the squares near them are scored."""
        grid = layout.grid
        stride = grid.stride
        self._column = column = grid.height + 1
        opened &= grid.spread(covered)

        def places(bits: Bits) -> list[int]:
            return [(at % stride + 1) * column + at // stride + 1 for at in generate_indexes(bits)]

        self.steps = (-column - 1, -column, -column + 1, -1, 1, column - 1, column, column + 1)
        self.mines = places(layout.mine_bits & ~flags & grid.spread(covered | opened))
        self.safe = places(covered)
        self.inland = set(places(covered & ~grid.spread(covered & layout.zero_bits)))
        self.openings: dict[int, list[int]] = {}
        """For each zero, all that it opens."""
        self.scores = scores = [_NEVER_SCORED] * ((grid.width + 2) * column + 1)
        for place in self.safe:
            # One click to open it, and one to chord.
            scores[place] = _SCORED - 2
        for place in places(opened):
            scores[place] = _SCORED - 1
        for zeros in openings:
            opening = places(grid.spread(zeros))
            self.openings |= dict.fromkeys(places(zeros), opening)
            for place in opening:
                scores[place] += 1
        for step in self.steps:
            for place in self.inland:
                scores[place + step] += 1
            for place in self.mines:
                scores[place + step] -= 1
        for place in self.inland:
            scores[place] += 1

    def square(self, place: int) -> Square:
        x, y = divmod(place, self._column)
        return (x - 1, y - 1)


class _Clearing:
    def __init__(self, board: _Board, *, is_human: bool) -> None:
        self._board = board
        self._scores = bytearray(board.scores)
        self._covered = set(board.safe)
        self._unflagged = set(board.mines)
        self.pressed: list[int] = []
        """The place of each open, and the negative of each chord's."""
        self._gain = 1
        """What being opened adds to a square's score."""
        if is_human:
            self._gain += _SCORED - _UNSCORED
            for place in board.safe:
                self._scores[place] += _UNSCORED - _SCORED
            for zero in board.openings:
                self._click(zero)

    def finish(self) -> int:
        units = iter(sorted([*self._board.inland, *self._board.openings]))
        find = self._scores.find
        while self._covered:
            for score in _GOOD_SCORES:
                if (best := find(score)) >= 0:
                    self._click(best)
                    self._chord(best)
                    break
            else:
                self._click(next(units))
        return len(self.pressed) + len(self._board.mines) - len(self._unflagged)

    def _click(self, place: int) -> None:
        if place in self._covered:
            self.pressed.append(place)
            self._open(place)

    def _chord(self, place: int) -> None:
        steps, scores = self._board.steps, self._scores
        self.pressed.append(-place)
        for step in steps:
            if (near := place + step) in self._covered:
                self._open(near)
            elif near in self._unflagged:
                self._unflagged.remove(near)
                for further in steps:
                    scores[near + further] += 1

    def _open(self, place: int) -> None:
        scores, covered = self._scores, self._covered
        if opening := self._board.openings.get(place):
            for near in opening:
                scores[near] += self._gain - 1 if near in covered else -1
            covered.difference_update(opening)
            return
        covered.remove(place)
        scores[place] += self._gain
        if place in self._board.inland:
            scores[place] -= 1
            for step in self._board.steps:
                scores[place + step] -= 1
