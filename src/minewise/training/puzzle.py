"""A puzzle: a small position, its theme and its answer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest
from typing import Literal

from minewise.coach.proof.clues import Proof
from minewise.coach.proof.prover import Prover
from minewise.core.grid import Grid, Square
from minewise.core.position import Position, without_count
from minewise.core.position_rows import FLAG, KNOWN_MINE, position_rows
from minewise.solver.certainties import find_certainties
from minewise.solver.solution import solve
from minewise.training.guesses import count_wins, find_fifty_fifties
from minewise.training.themes import GUESSES, Theme

LONGEST_SIDE = 8
"""A puzzle's longest side, so that a square is 40 pixels or more on a phone that is 360 wide."""
ORIENTATIONS = 8

_POINTS_A_NUMBER = 25
_POINTS_A_SQUARE = 15
_POINTS_A_DECOY = 6
_MOST_POINTS = 350


@dataclass(frozen=True)
class Puzzle:
    theme: Theme
    position: Position
    """The position, whose known mines are shown as flags."""
    counted: bool
    """Whether its mine total is given."""
    safe: frozenset[Square]
    mines: frozenset[Square]
    """The certain mines that are not yet flagged."""
    guesses: frozenset[Square] = frozenset()
    """The squares that are right to open, where nothing is certain."""
    asks_for: Literal["open", "flag"] | None = None
    """The one kind of move that solves it. None if opening all that is safe, or flagging every mine, does."""

    @classmethod
    def of(cls, theme: Theme, position: Position, *, counted: bool = True) -> "Puzzle":
        """Work out the answer."""
        found = solve(position) if counted else find_certainties(without_count(position))
        puzzle = cls(theme, position, counted, found.safe, found.mines - position.known_mines)
        if theme is Theme.ALL_MINES:
            return replace(puzzle, asks_for="flag")
        if theme not in GUESSES:
            return puzzle
        if theme is Theme.FIFTY_FIFTY:
            return replace(puzzle, guesses=find_fifty_fifties(position, solve(position)))
        most = max(puzzle.wins.values(), default=0)
        return replace(puzzle, guesses=frozenset(at for at, won in puzzle.wins.items() if won == most))

    @cached_property
    def wins(self) -> dict[Square, int]:
        """How many layouts perfect play wins after each open, in a puzzle on the best guess."""
        return count_wins(self.position) if self.theme is Theme.BEST_GUESS else {}

    @property
    def rows(self) -> list[str]:
        return [row.replace(KNOWN_MINE, FLAG) for row in position_rows(self.position)]

    @property
    def text(self) -> str:
        """The position in the `.mine` format."""
        position = self.position
        return "\n".join([f"{position.width}x{position.height}x{position.mine_count}", *self.rows, ""])

    @property
    def covered(self) -> list[Square]:
        """The squares that can be played, in reading order."""
        grid, position = self.position.grid, self.position
        return grid.squares(grid.everything & ~grid.bits([*position.numbers, *position.known_mines]))

    @cached_property
    def proofs(self) -> list[tuple[Position, Proof]]:
        """Proofs that between them settle all that is certain, each with what is known before it."""
        position = self.position
        proofs: list[tuple[Position, Proof]] = []
        while True:
            prover = Prover(position if self.counted else without_count(position), None)
            left = {False: self.safe - position.known_safe, True: self.mines - position.known_mines}
            choices = [prover.prove(squares, is_mine=is_mine) for is_mine, squares in left.items() if squares]
            if not choices:
                return proofs
            proof = min(choices, key=lambda proof: (proof.difficulty, len(proof.clues), len(proof.steps)))
            proofs.append((position, proof))
            position = _learn(position, proof)

    def estimate_rating(self) -> int:
        """The theme's rating, with more for a longer proof, more to find and more to look past."""
        numbers = max((len(proof.clues) for _, proof in self.proofs[:1]), default=1)
        answers = len(self.safe | self.mines | self.guesses)
        grid = self.position.grid
        beside_numbers = grid.bits(self.covered) & grid.spread(grid.bits(self.position.numbers))
        decoys = len(self.covered) * 2 if self.guesses else beside_numbers.bit_count()
        points = _POINTS_A_NUMBER * (numbers - 1) + _POINTS_A_SQUARE * (answers - 1)
        return self.theme.base_rating + min(points + _POINTS_A_DECOY * max(0, decoys - answers), _MOST_POINTS)


def orient(position: Position, way: int) -> Position:
    """The position in one of its `ORIENTATIONS`, of which 0 leaves it as it is."""
    width, height = position.width, position.height

    def move(square: Square) -> Square:
        x = width - 1 - square[0] if way & 1 else square[0]
        y = height - 1 - square[1] if way & 2 else square[1]
        return (y, x) if way & 4 else (x, y)

    def move_all(squares: frozenset[Square]) -> frozenset[Square]:
        return frozenset(map(move, squares))

    return Position(
        Grid(*((height, width) if way & 4 else (width, height)), move_all(position.grid.holes)),
        position.mine_count,
        dict(sorted((move(square), number) for square, number in position.numbers.items())),
        move_all(position.flags),
        move_all(position.known_mines),
        move_all(position.known_safe),
    )


def identify(position: Position) -> str:
    """A key that is the same for a position's turns and mirrors, and for no other position's squares."""
    return identify_rows(position_rows(position))


def identify_rows(rows: Sequence[str]) -> str:
    """The key that `identify` gives, without the cost of reading the rows, which need not be a position."""
    columns = list(map("".join, zip_longest(*rows, fillvalue="")))
    ways = ["/".join(lines[::step]) for lines in (rows, columns) for step in (1, -1)]
    return min(*ways, *(way[::-1] for way in ways))


def _learn(position: Position, proof: Proof) -> Position:
    found = {proof.square: proof.is_mine}
    found |= {square: True for clue in proof.plain for square in clue.squares}
    found |= {square: step.is_mine for step in proof.steps for square in step.squares}
    mines = {position.grid.square(square) for square, is_mine in found.items() if is_mine}
    safe = set(map(position.grid.square, found)) - mines
    return replace(position, known_mines=position.known_mines | mines, known_safe=position.known_safe | safe)
