from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from minewise.core.game import GameState, Rules, Status, apply_move
from minewise.core.grid import Grid
from minewise.core.layout import Layout
from minewise.core.visible import visible_rows
from minewise.solver.errors import WorkLimitError
from minewise.text.wording import to_text
from minewise.training.clicks.mining import RECIPES, ClickLevel, mine_click_puzzle
from minewise.training.clicks.puzzle import ClickPuzzle, show_click_puzzle
from minewise.training.clicks.search import find_fewest_clicks
from minewise.training.diagrams import read_game
from tests.training.click_checker import Seen, check_way


def deal_any(random):
    """A small game with any squares open and any mines flagged, whether or not it would make a puzzle."""
    grid = Grid(*random.choice([(4, 4), (5, 3), (7, 2), (5, 4)]))
    squares = grid.squares(grid.everything)
    layout = Layout(grid, grid.bits(random.sample(squares, random.randint(2, 4))))
    opened = layout.flood(grid.bits(random.sample(squares, 4)) & layout.safe_bits, layout.safe_bits)
    flags = grid.bits(random.sample(squares, 4)) & layout.mine_bits
    return GameState(Rules(grid, len(layout.mines)), layout, opened, flags)


def test_the_search_agrees_with_trying_every_click():
    random, met = Random(1), Counter()
    for _ in range(400):
        start = game = deal_any(random)
        layout, way = game.layout, find_fewest_clicks(game)
        assert len(way) == Seen(visible_rows(game), len(layout.mines)).count_fewest(layout.mines)
        for move in way:
            before, game = game, apply_move(game, move)
            met[move.kind, "blank"] += bool((game.opened ^ before.opened) & layout.zero_bits)
            met[move.kind, "was covered"] += not start.opened & layout.grid.bit(move.square)
        assert game.status is Status.WON or not way
    assert min(met["open", "blank"], met["chord", "blank"], met["chord", "was covered"]) >= 20


@pytest.mark.parametrize(
    ("picture", "kinds"),
    [
        ("ooooo ooooo *oooo o.o*o *...*", "flag chord"),
        ("**... oo.*. o*ooo ooooo ooooo", "open flag chord"),
        ("ooooo ooooo ooooo o*ooo .o.*.", "open open open"),
        ("..... ..... ....*", "open"),
    ],
)
def test_a_flag_is_used_only_where_it_saves_a_click(picture, kinds):
    assert [move.kind for move in find_fewest_clicks(read_game(picture))] == kinds.split()


def test_a_board_too_large_to_search_is_refused():
    with pytest.raises(WorkLimitError):
        find_fewest_clicks(read_game(" ".join(["." * 15, ".*." * 5, "." * 15] * 5)))


@pytest.mark.parametrize("level", ClickLevel)
def test_a_puzzle_needs_no_luck_and_beats_the_plain_ways(level):
    random = Random(level)
    puzzles = [mine_click_puzzle(level, random) for _ in range(25)]
    for puzzle in puzzles:
        view = show_click_puzzle(puzzle)
        seen, mines = check_way(view)
        assert to_text(view.task) == f"Clear this in {len(view.best_way)} clicks."
        assert puzzle.clicks in RECIPES[level].clicks
        assert puzzle.clicks < len(seen.symbols) - len(seen.opened) - len(mines)
        assert puzzle.clicks < puzzle.with_every_flag
        assert max(len(view.rows), len(view.rows[0])) <= 7
    assert 0 < sum(puzzle.clicks == puzzle.without_chords for puzzle in puzzles) < len(puzzles) / 2
    assert len({puzzle.game for puzzle in puzzles}) > 20


@pytest.mark.parametrize(("level", "count"), [("easy", 40), ("medium", 6)])
def test_each_count_of_a_puzzle_is_the_true_minimum(level, count):
    random = Random(2)
    for _ in range(count):
        puzzle = mine_click_puzzle(ClickLevel(level), random)
        seen, mines = check_way(show_click_puzzle(puzzle))
        assert puzzle.clicks == seen.count_fewest(mines)
        assert puzzle.without_chords == seen.count_fewest(mines, ["open"])
        assert puzzle.with_every_flag == len(mines) + seen.count_fewest(mines, flags=mines)


def test_the_comparison_fits_the_board():
    game = read_game("ooooo ooooo *oooo o.o*o *...*")
    games = game, replace(game, flags=game.layout.mine_bits), read_game("ooooo ooooo ooooo o*ooo .o.*.")
    assert [to_text(show_click_puzzle(ClickPuzzle(game)).comparison) for game in games] == [
        "With no flags it takes 4 clicks, and with every mine flagged it takes 5.",
        "Without chords it takes 4 clicks.",
        "No flag saves a click here. With every mine flagged it takes 4 clicks.",
    ]
