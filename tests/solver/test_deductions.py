from collections import Counter
from itertools import product

import pytest

from minewise import ImpossiblePositionError, Logic, MinewiseError, Position, deduce, solve
from tests.solver.brute_force import covered_squares, generate_positions, list_layouts, neighbours


def test_a_pair_names_its_two_numbers_and_the_next_step_builds_on_it():
    first, second, *_ = deduce(Position.parse("3x2x2\nHHH\n121"))
    assert (first.logic, first.mines, first.because) == (Logic.PAIRS, {(2, 0)}, {(0, 1), (1, 1)})
    assert (second.logic, second.safe, second.given) == (Logic.SINGLE, {(1, 0)}, {(2, 0)})


@pytest.mark.parametrize(
    ("text", "needed"),
    [
        ("2x1x1\n1H", Logic.SINGLE),
        ("3x2x2\nHHH\n121", Logic.PAIRS),
        ("3x1x1\n1?H", Logic.COUNTER),
        ("4x1x1\nH1HH", Logic.FULL),
    ],
)
def test_each_level_proves_what_the_one_below_cannot(text, needed):
    for logic in Logic:
        assert bool(deduce(Position.parse(text), logic)) == (logic >= needed)


def test_full_logic_proves_all_that_is_certain():
    for position in generate_positions(1000):
        steps, solution = deduce(position), solve(position)
        assert position.known_safe.union(*(step.safe for step in steps)) == solution.safe
        assert position.known_mines.union(*(step.mines for step in steps)) == solution.mines


def list_local_layouts(position):
    """The ways to meet the numbers, whatever the mine total."""
    near = set().union(*map(neighbours, position.numbers)) & set(covered_squares(position))
    free = sorted(near - position.known_mines - position.known_safe)
    for choice in product((False, True), repeat=len(free)):
        mines = position.known_mines | {square for square, mined in zip(free, choice, strict=True) if mined}
        if all(len(neighbours(square) & mines) == number for square, number in position.numbers.items()):
            yield mines


def test_what_a_deduction_cites_is_enough_to_prove_it():
    seen = Counter()
    for position in generate_positions(1000):
        safe, mines = set(), set()
        for step in deduce(position):
            assert step.given <= safe | mines
            cited = Position(
                position.grid,
                position.mine_count,
                {square: position.numbers[square] for square in step.because},
                known_mines=position.known_mines | (step.given & mines),
                known_safe=position.known_safe.union(position.numbers, step.given & safe),
            )
            layouts = list_layouts(cited) if step.uses_counter else list(list_local_layouts(cited))
            assert layouts
            assert all(step.mines <= layout and not step.safe & layout for layout in layouts)
            safe |= step.safe
            mines |= step.mines
            seen[step.logic, step.uses_counter] += 1
    assert len(seen) == 5


def test_even_weak_logic_refuses_an_impossible_position():
    with pytest.raises(ImpossiblePositionError):
        deduce(Position.parse("3x2x1\nHHH\n121"), "single")


def test_weak_logic_works_beyond_the_step_limit():
    assert deduce(Position.parse("3x2x2\nHHH\n121"), "pairs", step_limit=0)


def test_an_unknown_logic_is_refused_with_the_choices():
    with pytest.raises(MinewiseError, match="single, pairs, counter, full, not 'psychic'"):
        deduce(Position.parse("2x1x1\n1H"), "psychic")
