"""Slow, plain answers for the solver to agree with, and small positions to ask about."""

from collections.abc import Iterator
from itertools import combinations, product
from random import Random

from minewise import Layout, Position
from minewise.core.grid import Grid, Square


def neighbours(square: Square) -> set[Square]:
    x, y = square
    return set(product(range(x - 1, x + 2), range(y - 1, y + 2))) - {square}


def covered_squares(position: Position) -> list[Square]:
    grid = position.grid
    return [square for square in grid.squares(grid.everything) if square not in position.numbers]


def list_layouts(position: Position) -> list[set[Square]]:
    """Every set of mines that fits."""
    free = [s for s in covered_squares(position) if s not in position.known_mines | position.known_safe]
    unplaced = position.mine_count - len(position.known_mines)
    rules = [(neighbours(square), number) for square, number in position.numbers.items()]
    choices = combinations(free, unplaced) if unplaced >= 0 else []
    candidates = (position.known_mines.union(chosen) for chosen in choices)
    return [set(mines) for mines in candidates if all(len(near & mines) == count for near, count in rules)]


def generate_layouts(count: int, widest: int, tallest: int) -> Iterator[tuple[Layout, Random]]:
    """Seeded layouts from one square wide upward, a third of them with holes."""
    for seed in range(count):
        random = Random(seed)
        width, height = random.randint(1, widest), random.randint(2, tallest)
        squares = random.sample(list(product(range(width), range(height))), width * height)
        holes = len(squares) // 6 if seed % 3 == 0 else 0
        mines = int((len(squares) - holes) * random.uniform(0.1, 0.35))
        grid = Grid(width, height, frozenset(squares[:holes]))
        yield Layout(grid, grid.bits(squares[holes : holes + mines])), random


def generate_positions(count: int) -> Iterator[Position]:
    """Seeded positions that some layout fits, with careless flags and a few known squares."""
    for layout, random in generate_layouts(count, widest=5, tallest=4):
        safe = layout.grid.squares(layout.safe_bits)
        opened = random.sample(safe, round(len(safe) * random.uniform(0.15, 0.6)))
        covered = [square for square in safe if square not in opened]
        yield Position(
            layout.grid,
            len(layout.mines),
            {square: layout.number(square) for square in opened},
            flags=frozenset(square for square in covered if random.random() < 0.2),
            known_mines=frozenset(square for square in sorted(layout.mines) if random.random() < 0.1),
            known_safe=frozenset(square for square in covered if random.random() < 0.05),
        )
