from dataclasses import replace
from random import Random

import pytest

from minewise import solve
from minewise.core.grid import Grid
from minewise.core.position_rows import parse_position
from minewise.core.visible import position_of
from minewise.reviewing.lapses import list_lapses
from minewise.reviewing.whole_game import generate_steps, review
from minewise.solver.certainties import find_certainties
from minewise.training.mistakes import INTERVALS_MS, Cutting, cut_out, recall, schedule
from minewise.training.themes import Theme
from tests.coach.playing import deal_game, play


def generate_lapses(games):
    """Each lapse of some careless games, with its position."""
    random = Random(2)
    for _ in range(games):
        game, start = deal_game(Grid(12, 10), 22, random, lives=3)
        steps = list(generate_steps(game, play(game, start, random, carelessness=0.15)))
        for lapse in list_lapses(review(steps)):
            yield lapse, position_of(steps[lapse.index][0])


def test_a_cutting_proves_what_was_missed_and_nothing_that_the_game_did_not():
    cut = 0
    for lapse, position in generate_lapses(25):
        theme, cutting = cut_out(position, lapse.hint)
        view = recall(theme, cutting, 0, Random(1))
        assert view.theme is theme
        assert view.goals
        assert max(len(view.rows), len(view.rows[0])) <= 8
        if not (cutting and lapse.hint):
            continue
        cut += 1
        small = parse_position(cutting.rows, cutting.mines)
        found = find_certainties(small) if cutting.mines is None else solve(small)
        whole = solve(position)
        (x, y), wanted = lapse.hint.square, found.mines if cutting.asks_for == "flag" else found.safe
        shifts = [(x - u, y - v) for u, v in wanted - small.known_mines]
        assert any(
            {(u + dx, v + dy) for u, v in found.safe} <= whole.safe
            and {(u + dx, v + dy) for u, v in found.mines} <= whole.mines
            for dx, dy in shifts
        )
        assert [goal.move for goal in view.goals] == [cutting.asks_for]
    assert cut > 40


def test_a_mistake_that_the_review_did_not_prove_is_about_the_safe_square():
    theme, cutting = cut_out(parse_position(["HHHH", "HHHH", "111H"], 3), None)
    assert (theme, cutting) == (Theme.ONE_ONE, Cutting(("HHHH", "HHHH", "111H"), None, "open"))


def test_it_comes_back_another_way_round_each_time():
    cutting = Cutting(("HHHH", "HHHH", "111H"), None, "open")
    seen = {tuple(recall(Theme.ONE_ONE, cutting, times, Random(1)).rows) for times in range(7)}
    assert len(seen) == 7
    assert cutting.rows not in seen


@pytest.mark.parametrize("rows", [("8H",), ("HH", "11"), ("Z",), ("H", "HH")])
def test_rows_that_make_no_puzzle_give_way_to_one_of_the_theme(rows):
    view = recall(Theme.HOLE, Cutting(rows, None, "open"), 0, Random(1))
    assert view == recall(Theme.HOLE, None, 0, Random(1))


def test_the_fatal_mistake_comes_first_and_only_long_waits_count():
    random = Random(5)
    game, start = deal_game(Grid(9, 9), 10, random)
    moves = play(game, start, random, carelessness=0.3)
    waits = {1: 4000, 2: 9000}
    clocks = [sum(waits.get(at, 10) for at in range(index + 1)) for index in range(len(moves))]
    moves = [replace(move, clock_ms=clock) for move, clock in zip(moves, clocks, strict=True)]
    lapses = list_lapses(review(generate_steps(game, moves)))
    assert [(lapse.index, lapse.lost_game) for lapse in lapses[:2]] == [(len(moves) - 1, True), (2, False)]
    assert [lapse.waited_ms for lapse in lapses if lapse.waited_ms] == [9000]


def test_the_wait_grows_until_it_is_solved_quickly():
    run, waits = 0, []
    for _ in range(5):
        run, wait = schedule(run, solved=True, quickly=False)
        waits.append(wait // 86_400_000)
    assert waits == [1, 3, 7, 21, 21]
    assert schedule(run, solved=False, quickly=True) == (0, INTERVALS_MS[0])
    assert schedule(0, solved=True, quickly=True) == (1, INTERVALS_MS[1])
    assert schedule(1, solved=True, quickly=True) == (2, None)
