"""Cuts a moment of a self-played game down to a small board of its own, with the same answer."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from minewise.core.grid import Bits, Grid
from minewise.core.layout import Layout
from minewise.core.position import Position
from minewise.solver.bit_rules import prove_by_pairs, prove_by_singles
from minewise.training.ideas import Idea, find_idea
from minewise.training.puzzle import LONGEST_SIDE, Puzzle
from minewise.training.themes import ENDGAMES, SINGLES, Theme

_SHORTEST_SIDE = 4
_WIDEST_MARGIN = 2
_WINDOWS_TRIED = 40
_MOST_TO_FIND = 7
_FEWEST_NUMBERS = 6
"""The fewest numbers in a puzzle. With fewer, the same few boards come up again and again."""


class Window(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @classmethod
    def around(cls, grid: Grid, squares: Bits) -> "Window":
        across, down = zip(*grid.squares(squares), strict=True)
        return cls(min(across), min(down), max(across) - min(across) + 1, max(down) - min(down) + 1)

    @property
    def fits(self) -> bool:
        return max(self.width, self.height) <= LONGEST_SIDE

    def mask(self, grid: Grid) -> Bits:
        row = (1 << self.width) - 1 << self.left
        return sum(row << y * grid.stride for y in range(self.top, self.top + self.height))

    def cut(self, grid: Grid, squares: Bits) -> Bits:
        """The squares inside, as bits of a grid of the window's size."""
        row = (1 << self.width) - 1
        starts = ((self.top + y) * grid.stride + self.left for y in range(self.height))
        return sum((squares >> start & row) << y * (self.width + 1) for y, start in enumerate(starts))


@dataclass(frozen=True)
class Moment:
    """A game as it stood, and one idea that was there to be found."""

    layout: Layout
    opened: Bits
    flags: Bits
    idea: Idea

    def settle(self, found: Bits, inside: Bits) -> Bits:
        """These squares, with all that single numbers then decide if nothing outside exists."""
        stride, opened = self.layout.grid.stride, self.opened & inside
        mines, safe = self.layout.mine_bits & inside, self.layout.safe_bits & inside & ~opened
        while True:
            more = prove_by_singles(stride, opened, safe & ~found) & mines
            more |= prove_by_singles(stride, opened, mines & ~found) & safe
            if not more & ~found:
                return found
            found |= more

    def show(self, window: Window) -> Position:
        """The window as a board: its numbers count only the mines inside it."""
        grid, small = self.layout.grid, Grid(window.width, window.height)
        layout = Layout(small, window.cut(grid, self.layout.mine_bits))
        numbers = {square: layout.number(square) for square in small.squares(window.cut(grid, self.opened))}
        flags = frozenset(small.squares(window.cut(grid, self.flags)))
        return Position(small, layout.mine_bits.bit_count(), numbers, known_mines=flags)


def crop(moment: Moment, random: Random) -> Puzzle | None:
    """A puzzle in which the idea, and what single numbers make of it, is all that is certain.

    A new edge can give a number away, or leave a flag unproved, so several windows are tried.
    """
    grid, (theme, decided, numbers) = moment.layout.grid, moment.idea
    answer = moment.settle(decided | moment.flags, grid.everything) & ~moment.flags
    undecided = grid.everything & ~(moment.opened | moment.flags)
    core = (
        grid.spread(undecided) if theme in ENDGAMES else grid.spread(numbers) & undecided | numbers | decided
    )
    if theme is Theme.ONE_TWO_TWO_ONE:
        # A number beyond its end nearly always makes a 1-1 with the new edge, so the edge may cut closer.
        core = numbers | answer & core & moment.layout.mine_bits
    for window in _generate_windows(grid, core, random):
        inside = window.mask(grid)
        if (answer & inside).bit_count() > _MOST_TO_FIND or not _looks_right(moment, inside, answer):
            continue
        position = moment.show(window)
        idea = find_idea(position)
        if idea is None or idea.theme is not theme:
            continue
        puzzle = Puzzle.of(theme, position)
        certain = position.grid.bits(puzzle.safe | puzzle.mines)
        if certain == window.cut(grid, answer) and _is_one_idea(puzzle, idea):
            return puzzle
    return None


def _generate_windows(grid: Grid, core: Bits, random: Random) -> Iterator[Window]:
    least = Window.around(grid, core)
    if not least.fits:
        return
    across = _list_spans(least.left, least.width, grid.width)
    down = _list_spans(least.top, least.height, grid.height)
    windows = [Window(left, top, width, height) for left, width in across for top, height in down]
    # Small windows look alike, so the larger are tried first.
    windows.sort(key=lambda window: window.width * window.height * random.uniform(1, 2), reverse=True)
    yield from windows[:_WINDOWS_TRIED]


def _list_spans(start: int, length: int, whole: int) -> list[tuple[int, int]]:
    return [
        (first, end - first)
        for first in range(max(0, start - _WIDEST_MARGIN), start + 1)
        for end in range(start + length, min(whole, start + length + _WIDEST_MARGIN) + 1)
        if _SHORTEST_SIDE <= end - first <= LONGEST_SIDE
    ]


def _looks_right(moment: Moment, inside: Bits, answer: Bits) -> bool:
    """The checks that take only a few shifts, and rule out most windows."""
    grid, theme, flags = moment.layout.grid, moment.idea.theme, moment.flags & inside
    opened, covered = moment.opened & inside, inside & ~(moment.opened | moment.flags)
    mines = moment.layout.mine_bits & inside
    # In a game, a blank square would have opened its neighbours.
    if grid.spread(opened & ~grid.spread(mines)) & covered:
        return False
    if (opened & grid.spread(mines)).bit_count() < _FEWEST_NUMBERS:
        return False
    by_singles = moment.settle(0, inside)
    if theme in SINGLES:
        return by_singles == flags | answer & inside
    if by_singles != flags or moment.settle(flags | moment.idea.decided, inside) != flags | answer & inside:
        return False
    by_pairs = prove_by_pairs(grid.stride, opened, covered & ~mines, covered & mines)
    return not by_pairs & ~answer


def _is_one_idea(puzzle: Puzzle, idea: Idea) -> bool:
    """Whether it has one idea. The first lesson asks for only the mines it shows, the second for none."""
    if puzzle.theme is Theme.ALL_MINES:
        return puzzle.position.grid.bits(puzzle.mines) == idea.decided
    return puzzle.theme is not Theme.ALL_SAFE or not puzzle.mines
