from dataclasses import replace

import pytest

from minewise import ImpossiblePositionError, Position, WorkLimitError, deduce, solve
from minewise.solver.certainties import find_certainties
from tests.solver.brute_force import covered_squares, generate_positions, list_layouts


def test_without_a_total_it_finds_what_holds_under_every_total():
    for position in generate_positions(250):
        covered = set(covered_squares(position))
        if len(covered) > 10:
            continue
        totals = (replace(position, mine_count=total) for total in range(len(covered) + 1))
        layouts = [layout for given in totals for layout in list_layouts(given)]
        found = find_certainties(replace(position, mine_count=None))
        assert (found.safe, found.mines) == (covered.difference(*layouts), covered.intersection(*layouts))
        assert found.is_complete
        assert found.best in (found.safe or {None})


def test_past_the_limit_it_finds_what_simpler_logic_proves_and_nothing_false():
    cut_short = 0
    for position in generate_positions(400):
        found, solution = find_certainties(position, step_limit=0), solve(position)
        steps = deduce(position, "counter")
        assert {square for step in steps for square in step.safe} <= found.safe <= solution.safe
        assert {square for step in steps for square in step.mines} <= found.mines <= solution.mines
        cut_short += not found.is_complete
    assert cut_short > 100


def test_a_small_region_is_counted_though_a_tangled_one_comes_first():
    # Below the lattice, the 3 needs the two 1s' mines, which no pair of numbers shows.
    lattice = ["HHHHHHHHHHH", "H3H3H3H3H3H"] * 3 + ["HHHHHHHHHHH"]
    rows = [*lattice, "HHHHHHHHHHH", "HHH?HHHHHHH", "H1H3H1HHHHH"]
    position = Position.parse("\n".join(["11x10x30", *rows]))
    with pytest.raises(WorkLimitError):
        solve(position, step_limit=200)
    found = find_certainties(position, step_limit=200)
    assert not found.is_complete
    assert found.safe == solve(position).safe > find_certainties(position, step_limit=0).safe


@pytest.mark.parametrize(
    ("text", "words"),
    [("2x3x3\nHH\n13\nHH", "cannot be met"), ("3x2x1\nHHH\n121", "too low"), ("3x2x3\nHHH\n121", "too high")],
)
def test_a_contradiction_is_refused(text, words):
    with pytest.raises(ImpossiblePositionError, match=words):
        find_certainties(Position.parse(text))
