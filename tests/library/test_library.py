import doctest
import subprocess
import sys
from pathlib import Path

import pytest

import minewise
from minewise import Game, IllegalMoveError, InvalidBoardError, Layout, Position, Status

MANUAL = Path(__file__).parents[2] / "docs" / "library.md"


def test_the_documented_examples_run():
    # A blank line in place of each fence ends the example above it.
    text = MANUAL.read_text(encoding="utf-8").replace("```", "\n")
    examples = doctest.DocTestParser().get_doctest(text, {}, MANUAL.name, str(MANUAL), 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted
    assert not failed


def test_every_exported_name_is_documented():
    manual = MANUAL.read_text(encoding="utf-8")
    assert [name for name in minewise.__all__ if f"`{name}" not in manual] == []


def test_importing_loads_only_the_standard_library():
    program = (
        "import sys; before = set(sys.modules); import minewise;"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["minewise"]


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
