import copy
import doctest
import pickle
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

import minewise
from minewise import (
    Board,
    Game,
    Grade,
    IllegalMoveError,
    InvalidBoardError,
    Layout,
    Logic,
    Position,
    Status,
    cleared_by,
    deal,
    deduce,
    measure,
    solve,
)

MANUAL = Path(__file__).parents[2] / "docs/programmers/README.md"
LAYOUT = Layout.from_rows(["*...", "....", "...*"])


def test_the_documented_examples_run():
    # A blank line in place of each fence ends the example above it.
    text = MANUAL.read_text(encoding="utf-8").replace("```", "\n")
    examples = doctest.DocTestParser().get_doctest(text, {}, MANUAL.name, str(MANUAL), 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted
    assert not failed


def test_importing_loads_only_the_standard_library():
    program = (
        "import sys; before = set(sys.modules); import minewise;"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["minewise"]


def test_importing_leaves_the_large_parts_for_later():
    loaded = subprocess.check_output(
        [sys.executable, "-c", "import sys, minewise; print(*sys.modules)"], text=True
    )
    later = {"minewise.coach", "minewise.formats", "minewise.training", "subprocess", "concurrent.futures"}
    assert later.isdisjoint(loaded.split())


def test_a_first_open_that_is_only_safe_may_have_mines_beside_it():
    game = Game("3x3x8", first="safe")
    game.open((1, 1))
    assert game.status is Status.WON
    assert game.layout == deal("3x3x8", first="safe").layout


@pytest.mark.parametrize("take", [deal, Game])
def test_the_first_open_rule_is_checked(take):
    with pytest.raises(minewise.MinewiseError, match="'opening' or 'safe', not 'lucky'"):
        take("beginner", first="lucky")
    with pytest.raises(minewise.MinewiseError, match="always starts with an opening"):
        take("beginner", first="safe", grade="easy")


@pytest.mark.parametrize("duplicate", [Game.copy, copy.copy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_goes_on_by_itself(duplicate):
    game = Game("beginner", seed=Random(1))
    twin = duplicate(game)
    for each in (game, twin):
        each.open((0, 0))
    assert twin.layout == game.layout
    before = game.position
    twin = duplicate(game)
    twin.open(min(game.layout.mines))
    assert (twin.status, game.status, game.position) == ("lost", "playing", before)
    assert [len(minewise.review(each).moves) for each in (game, twin)] == [1, 2]


def test_a_game_deals_around_its_first_open():
    game = Game((9, 9, 10), grade="medium", seed=1)
    assert game.layout is None
    game.open((8, 0))
    assert game.layout == minewise.deal("beginner", grade="medium", start=(8, 0), seed=1).layout
    assert game.position.numbers[8, 0] == 0


def test_a_dealt_board_must_be_opened_at_its_start():
    game = Game(minewise.deal("beginner", no_guess=True, start=(2, 3), seed=1))
    with pytest.raises(IllegalMoveError, match="row 4, column 3"):
        game.open((0, 0))


def test_a_flag_guards_a_square_until_it_is_taken_off():
    game = Game(Layout.from_rows(["*.."]))
    game.flag((0, 0))
    game.open((0, 0))
    assert (game.status, game.mines_left) == (Status.PLAYING, 0)
    game.unflag((0, 0))
    game.open((0, 0))
    assert game.status is Status.LOST


def test_a_failed_deal_leaves_the_game_ready_for_another_first_open():
    game = Game("4x4x10", seed=1)
    with pytest.raises(InvalidBoardError, match="At most 7 mines"):
        game.open((1, 1))
    game.open((0, 0))
    assert len(game.layout.mines) == 10


def test_dealing_options_are_refused_for_a_board_already_dealt():
    with pytest.raises(TypeError, match="already dealt"):
        Game(Layout.from_rows(["*.."]), no_guess=True)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"numbers": {(3, 0): 1}}, "3,0 is not on"),
        ({"numbers": {(0, 0): 9}}, "is 9, not 0 to 8"),
        ({"numbers": {(0, 0): 1}, "known_mines": frozenset({(0, 0)})}, "both a mine and safe"),
    ],
)
def test_a_malformed_position_cannot_be_built(fields, words):
    with pytest.raises(InvalidBoardError, match=words):
        Position(Layout.from_rows(["*.."]).grid, 1, **fields)


class ForeignInteger:
    """Stands for NumPy's, which are not `int`."""

    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


def play(move):
    def make_move(square):
        game = Game(Board(LAYOUT, (2, 0)))
        getattr(game, move)(square)
        return str(game)

    return make_move


SQUARE_TAKERS = [
    *map(play, ["open", "flag", "unflag", "chord"]),
    lambda square: deal("beginner", start=square, seed=1),
    lambda square: Board(LAYOUT, square),
    lambda square: cleared_by(LAYOUT, square),
    LAYOUT.number,
    Game(LAYOUT).position.neighbours,
]


@pytest.mark.parametrize("take", SQUARE_TAKERS)
def test_a_square_is_any_pair_of_whole_numbers(take):
    assert take([2, 0]) == take((ForeignInteger(2), ForeignInteger(0))) == take((2, 0))
    for square in [(2.0, 0), (2, 0, 0), (2,), "20", 2]:
        with pytest.raises(InvalidBoardError, match="two whole numbers"):
            take(square)
    with pytest.raises(InvalidBoardError, match="-1,0 is not on"):
        take((-1, 0))


@pytest.mark.parametrize("take", [deal, Game])
def test_a_size_is_text_or_three_whole_numbers(take):
    assert take([ForeignInteger(9), 9, 10])
    for size in [(9, 9), ("9", 9, 10), (9.0, 9, 10), 9, None, LAYOUT.rows]:
        with pytest.raises(InvalidBoardError, match="three whole numbers"):
            take(size)


def test_rows_are_any_series_of_strings():
    assert Layout.from_rows(iter(LAYOUT.rows)) == LAYOUT
    for rows in ["*.", [], [["*", "."]], [[1, 0]], None]:
        with pytest.raises(InvalidBoardError, match="each a string"):
            Layout.from_rows(rows)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: solve(Game(LAYOUT)), r"not Game\. Pass a game's \.position"),
        (lambda: minewise.hint(Game(LAYOUT)), r"Pass a game's \.position"),
        (lambda: minewise.sample(LAYOUT, 1), r"Pass a game's \.position"),
        (lambda: minewise.review("lost.evf"), r"read\(path\)"),
        (lambda: deduce("1x1x0\nH"), r"Position\.parse"),
        (lambda: measure(deal("beginner")), r"not Board\. Pass a board's \.layout"),
        (lambda: cleared_by(LAYOUT.rows, (2, 0)), r"Layout\.from_rows"),
        (lambda: Board(LAYOUT.rows, (2, 0)), r"Layout\.from_rows"),
        (lambda: Position.parse(b"1x1x0\nH"), "Expected a str, not bytes"),
    ],
)
def test_the_wrong_kind_of_object_is_named_with_the_right_one(call, words):
    with pytest.raises(TypeError, match=words):
        call()


def test_levels_of_logic_compare_by_strength():
    assert sorted(Logic) == ["single", "pairs", "counter", "full"]
    assert Logic.FULL > "single" <= Logic.SINGLE < Logic.COUNTER >= Logic.COUNTER
    assert sorted(Grade) == ["easy", "medium", "hard", "fiendish"]


def test_layouts_and_positions_know_their_sides():
    position = Game(LAYOUT).position
    assert (LAYOUT.width, LAYOUT.height) == (position.width, position.height) == (4, 3)
