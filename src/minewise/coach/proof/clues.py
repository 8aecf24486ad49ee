"""What a proof is made of: clues, and the steps that lead from them to a square.

Squares here are bit indexes. Flags play no part, so a proof holds whether or not they are right.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum

from minewise.core.grid import Bits, generate_indexes
from minewise.core.position import Position, mines_of
from minewise.solver.counting.frontier import read_surroundings

Facts = Mapping[int, bool]
"""Whether each settled square is a mine."""


class Difficulty(IntEnum):
    """The kinds of step, in the order that they are tried."""

    SINGLE = 0
    PAIR = 1
    COUNTER = 2
    TRIPLE = 3
    SUPPOSITION = 4
    COUNTER_AND_NUMBERS = 5


@dataclass(frozen=True, eq=False, slots=True)
class Clue:
    """A statement that these squares hold exactly `need` mines."""

    number: int | None
    """Where the number is, or None for the mine counter."""
    need: int
    squares: frozenset[int]

    def need_after(self, facts: Facts) -> int:
        return self.need - sum([facts.get(square, False) for square in self.squares])


@dataclass(frozen=True, eq=False, slots=True)
class Inference:
    """A step in which `parts` bound the mines in some of the `host`'s squares, deciding its `squares`."""

    host: Clue
    parts: tuple[Clue, ...]
    is_mine: bool
    squares: frozenset[int]
    given: Facts
    is_broken: bool = False
    """Whether the host cannot be met at all, which ends a supposition."""

    @property
    def difficulty(self) -> Difficulty:
        if self.host.number is None:
            return Difficulty.COUNTER_AND_NUMBERS if self.parts else Difficulty.COUNTER
        return (Difficulty.SINGLE, Difficulty.PAIR, Difficulty.TRIPLE)[len(self.parts)]

    def generate_inferences(self) -> Iterator["Inference"]:
        yield self


@dataclass(frozen=True, eq=False, slots=True)
class Supposition:
    """Proves a square by supposing the opposite and following `steps` to one that is broken."""

    square: int
    is_mine: bool
    steps: tuple["ProofStep", ...]
    given: Facts

    @property
    def squares(self) -> frozenset[int]:
        return frozenset([self.square])

    @property
    def difficulty(self) -> Difficulty:
        return Difficulty.SUPPOSITION

    def generate_inferences(self) -> Iterator[Inference]:
        for step in self.steps:
            yield from step.generate_inferences()


ProofStep = Inference | Supposition


@dataclass(frozen=True)
class Proof:
    square: int
    is_mine: bool
    clues: frozenset[Clue]
    """All that it rests on."""
    plain: tuple[Clue, ...] = ()
    """Numbers with no more squares than mines. They come first, since they rest on nothing."""
    steps: tuple[ProofStep, ...] = ()

    @property
    def difficulty(self) -> Difficulty:
        return max((step.difficulty for step in self.steps), default=Difficulty.SINGLE)

    @property
    def uses_counter(self) -> bool:
        return any(clue.number is None for clue in self.clues)


def build_inference(host: Clue, parts: tuple[Clue, ...], is_mine: bool, facts: Facts) -> Inference:
    """Spell out an inference that a rule has spotted, leaning on no more of the facts than it must."""
    reached: set[int] = set()
    doubled: set[int] = set()
    for part in parts:
        doubled |= reached & part.squares
        reached |= part.squares
    rest, outside = host.squares - reached, reached - host.squares
    given = {
        square: fact
        for square in host.squares | reached
        if (fact := facts.get(square)) is not None
        and (
            square in (outside if fact == is_mine else rest)
            or square in doubled
            # People count the mines that are left, so the counter takes in every one that is found.
            or (fact and host.number is None)
        )
    }
    rest = rest.difference(given)
    shortfall = host.need_after(given) - sum(part.need_after(given) for part in parts)
    if is_mine:
        is_broken = shortfall > len(rest)
    else:
        is_broken = shortfall + sum(len((part.squares & outside).difference(given)) for part in parts) < 0
    return Inference(host, parts, is_mine, rest, given, is_broken)


class ClueReader:
    """Turns a position into clues, with the squares that it gives as known already taken out."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.grid = grid = position.grid
        self.opened = grid.bits(position.numbers)
        self.known_mines = grid.bits(position.known_mines)
        self.unknown = grid.everything & ~(self.opened | self.known_mines | grid.bits(position.known_safe))

    def numbers(self, area: Bits) -> list[Clue]:
        """The numbers in the area that touch an unknown square."""
        grid, shown = self.grid, self.position.numbers
        numbers = area & self.opened & grid.spread(self.unknown)
        surroundings = read_surroundings(grid, numbers, self.unknown, self.known_mines)
        return [
            Clue(index, shown[grid.square(index)] - found, frozenset(squares))
            for index, (found, squares) in surroundings.items()
        ]

    def counter(self) -> Clue:
        left = mines_of(self.position) - len(self.position.known_mines)
        return Clue(None, left, frozenset(generate_indexes(self.unknown)))
