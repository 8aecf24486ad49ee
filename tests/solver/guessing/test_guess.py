from collections import Counter
from random import Random

import pytest

from minewise import Position, solve
from minewise.core.size import Size
from minewise.dealer.ordinary import room_for_mines, scatter
from minewise.solver import solution
from minewise.solver.budget import Budget
from minewise.solver.counting.layout_count import count_layouts
from minewise.solver.counting.regions import split_regions
from minewise.solver.guessing import lookahead
from minewise.solver.guessing.fifty_fifties import find_fifty_fifties
from minewise.solver.guessing.guess import Guesser, Method
from minewise.solver.guessing.what_if import _SMALL_INTERIOR, WhatIf
from minewise.solver.self_play import SelfPlay
from minewise.solver.single_numbers import read_frontier
from minewise.solver.solution import guesser_of
from tests.solver.brute_force import generate_positions, list_layouts, neighbours


def pad(mines, *rows):
    """The rows at the top left of a covered board that is too large for the endgame."""
    return Position.parse(
        "\n".join([f"12x12x{mines}", *(row.ljust(12, "H") for row in rows + ("",) * 12)][:13])
    )


def generate_outlooks(count):
    """Small positions with nothing safe, each with its layouts."""
    for position in generate_positions(count):
        if guesser_of(solve(position)):
            frontier = read_frontier(position, Budget()).frontier
            mines = count_layouts(frontier, split_regions(frontier), Budget()).mines
            yield WhatIf(frontier.without(0, mines)), list_layouts(position)


def test_what_a_square_could_show_agrees_with_brute_force():
    checked = 0
    for what_if, layouts in generate_outlooks(600):
        grid = what_if.grid
        for square in grid.squares(what_if.frontier.undecided):
            if not what_if.neighbours(grid.index(square)):
                continue
            survivors = [mines for mines in layouts if square not in mines]
            shown = sorted(Counter(len(mines & neighbours(square)) for mines in survivors).items())
            outcomes = what_if.generate_prospects(grid.index(square))
            for (number, count), outcome in zip(shown, outcomes, strict=True):
                fitting = [mines for mines in survivors if len(mines & neighbours(square)) == number]
                risks = {grid.square(index): risk for risk, box in outcome.risks for index in box}
                risks |= dict.fromkeys(grid.squares(outcome.interior), outcome.interior_risk)
                assert outcome.chance == count / len(layouts)
                if what_if.interior.bit_count() < _SMALL_INTERIOR:
                    assert risks == {
                        other: sum(other in mines for mines in fitting) / count for other in risks
                    }
                checked += 1
    assert checked > 500


def test_every_toss_counts_layouts_that_no_other_square_tells_apart():
    sizes = Counter()
    for what_if, layouts in generate_outlooks(600):
        grid = what_if.grid
        for toss in find_fifty_fifties(what_if):
            swapped = set(map(grid.square, toss.squares))
            others = set(grid.squares(grid.everything)) - swapped
            twins = [
                mines
                for mines in layouts
                if mines ^ swapped in layouts
                and all(
                    len(mines & neighbours(s)) == len((mines ^ swapped) & neighbours(s))
                    for s in others - mines
                )
            ]
            assert 0 < 2 * toss.twins <= len(twins)
            sizes[len(swapped)] += 1
    assert sizes[2] > 50
    assert sizes[4] > 10


def test_a_toss_that_nothing_can_settle_is_taken_before_safer_guesses():
    found = solve(pad(20, "HHM", "4MM", "MM"))
    assert (found.best, found.odds[found.best]) == ((0, 0), 0.5)
    assert min(found.odds.values()) < 0.2


def test_a_square_that_can_teach_nothing_is_passed_over():
    passed_over = 0
    size = Size.parse("expert")
    room = room_for_mines(size.grid, size.mines, (3, 3), opening=True)

    def choose(frontier, count):
        nonlocal passed_over
        guesser = Guesser(frontier, count)
        if guesser.best.method is Method.LOOKAHEAD:
            what_if = WhatIf(frontier.without(0, count.mines))
            assert len(list(what_if.generate_prospects(guesser.best.square))) > 1
            passed_over += guesser.rate(guesser.safest) is None
        return 1 << guesser.best.square

    for seed in range(40):
        SelfPlay(size.grid, scatter(room, size.mines, Random(seed)), size.grid.bit((3, 3))).clear_guessing(
            choose
        )
    assert passed_over


def test_a_riskier_square_is_taken_when_it_is_likelier_to_lead_on():
    found = solve(Position.parse("8x6x11\n002HHHHH\n112H5HHH\nH112HHHH\n1113HHHH\n112HHHHH\nHH2HHHHH"))
    guesser = guesser_of(found)
    assert found.odds[found.best] > min(found.odds.values())
    assert guesser.rate(guesser.best.square).score > guesser.rate(guesser.safest).score


def test_without_steps_to_look_ahead_the_guess_is_the_safest_square(monkeypatch):
    monkeypatch.setattr(lookahead, "_LOOKAHEAD_STEPS", 0)
    found = solve(pad(20, "1"))
    assert guesser_of(found).best.method is Method.SAFEST
    assert found.odds[found.best] == min(found.odds.values())


def test_odds_and_safe_squares_take_no_looking_ahead(monkeypatch):
    monkeypatch.setattr(solution, "Guesser", lambda *_: pytest.fail("It looked ahead."))
    assert solve(pad(20, "1")).odds[1, 1] == pytest.approx(1 / 3)
    assert solve(pad(20, "0")).best in {(0, 1), (1, 0), (1, 1)}


def test_the_largest_board_gets_a_guess():
    assert solve(Position.parse("255x255x13000\n" + ("H" * 255 + "\n") * 255)).best == (0, 0)
