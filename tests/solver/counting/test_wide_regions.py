from random import Random

import pytest

from minewise import Layout, Position, solve
from minewise.core.grid import Grid
from minewise.core.position import without_count
from minewise.solver.certainties import find_certainties
from minewise.solver.counting import wide_regions
from tests.solver.brute_force import generate_positions


def make_lattice(width, height, seed):
    """A number on every other square of every other row, and two mines in five of the rest."""
    grid = Grid(width, height)
    numbers = [(x, y) for x in range(1, width, 2) for y in range(1, height, 2)]
    others = grid.squares(grid.everything ^ grid.bits(numbers))
    layout = Layout(grid, grid.bits(Random(seed).sample(others, len(others) * 2 // 5)))
    return Position(grid, len(layout.mines), {square: layout.number(square) for square in numbers})


@pytest.mark.parametrize("widest_slot", [0, 200], ids=["plain", "packed"])
def test_every_way_of_counting_gives_the_same_answer(monkeypatch, widest_slot):
    lattices = [make_lattice(5 + seed % 7, 9 - seed % 5, seed) for seed in range(20)]
    positions = [*generate_positions(400), *lattices]

    def answer():
        return [(solve(position), find_certainties(without_count(position))) for position in positions]

    monkeypatch.setattr(wide_regions, "_FEWEST_BOXES", 10**6)
    usual = answer()
    for name, value in (("_FEWEST_BOXES", 0), ("_TRIAL_STEPS", 0), ("_WIDEST_SLOT", widest_slot)):
        monkeypatch.setattr(wide_regions, name, value)
    assert answer() == usual


@pytest.mark.parametrize(("width", "height", "seed"), [(14, 14, 1), (16, 16, 1), (30, 10, 2)])
def test_a_lattice_is_solved_within_the_limit_whichever_way_it_lies(width, height, seed):
    position = make_lattice(width, height, seed)
    numbers = {(height - 1 - y, x): number for (x, y), number in position.numbers.items()}
    solution, turned = solve(position), solve(Position(Grid(height, width), position.mine_count, numbers))
    assert solution.layouts == turned.layouts
    assert {(height - 1 - y, x): odds for (x, y), odds in solution.odds.items()} == turned.odds
    assert sum(solution.odds.values()) == pytest.approx(position.mine_count)
