import json
from collections import Counter
from random import Random
from statistics import fmean

import pytest

from minewise import Position
from minewise.cli.commands.puzzles import to_json
from minewise.text.wording import to_text
from minewise.training.explaining import explain
from minewise.training.ideas import find_idea
from minewise.training.puzzle import ORIENTATIONS, identify, orient
from minewise.training.ratings import Rating
from minewise.training.themes import GUESSES, SINGLES, Theme
from tests.training.checker import Board, check
from tests.training.simulated import settle


def test_brute_force_confirms_each_answer_and_theme(mined):
    assert Counter(puzzle.theme for puzzle in mined) == dict.fromkeys(Theme, 5)
    for puzzle in mined:
        check(json.loads(to_json(puzzle)))
        assert find_idea(Position.parse(puzzle.text)).theme is puzzle.theme


@pytest.mark.parametrize(
    "change",
    [{"safe": []}, {"mines": [[0, 0]]}, {"theme": "1-2"}, {"theme": "chain"}, {"theme": "all-safe"}],
)
def test_the_checker_can_fail(change):
    line = {
        "position": "4x3x3\nHHHH\nHHHH\n111H",
        "theme": "1-1",
        "safe": [[2, 1]],
        "mines": [],
        "guesses": [],
    }
    check(line)
    with pytest.raises(AssertionError):
        check(line | change)


def test_turns_and_mirrors_count_as_repeats(mined):
    assert len({identify(puzzle.position) for puzzle in mined}) == len(mined)
    for puzzle in mined[: len(Theme)]:
        ways = [orient(puzzle.position, way) for way in range(ORIENTATIONS)]
        assert {(identify(way), find_idea(way).theme) for way in ways} == {(identify(ways[0]), puzzle.theme)}


def test_every_wrong_move_comes_with_a_layout_in_which_it_fails(mined):
    for puzzle in mined:
        view, board = explain(puzzle), Board(puzzle.text)
        for mines in map(board.flags.union, view.layouts):
            assert len(mines) == board.total
            assert all(len(squares & mines) == number for squares, number in board.rules().values())
        assert {choice.square for choice in view.choices} == board.covered - board.flags
        assert {choice.square for choice in view.choices if not choice.open} == puzzle.safe | puzzle.guesses
        assert {choice.square for choice in view.choices if not choice.flag} == puzzle.mines
        assert all(set(chord.opens) <= puzzle.safe for chord in view.chords)
        for choice in view.choices:
            assert not choice.open or choice.square in view.layouts[choice.open.layout]
            assert not choice.flag or choice.square not in view.layouts[choice.flag.layout]
            assert all(to_text(miss.text) for miss in (choice.open, choice.flag) if miss)


def test_what_is_said_of_a_wrong_move_is_true_of_the_puzzle_as_it_is_shown(mined):
    said = set()
    for puzzle in mined:
        view, board = explain(puzzle), Board(puzzle.text)
        safe, mines = board.find_certain(counted=view.mines_left is not None)
        layouts = board.list_layouts() if puzzle.guesses else []
        wins = board.count_wins() if puzzle.theme is Theme.BEST_GUESS else {}
        for choice in view.choices:
            square = choice.square
            risk = fmean([square in layout for layout in layouts] or [0])
            truths = {
                "show that this square is a mine": square in mines,
                "show that this square is safe": square in safe,
                "could be a mine": square not in safe,
                "could be safe": square not in mines,
                f"no 50/50: its chance of a mine is {int(100 * risk + 0.5)}%": risk != 0.5,
                "a number could still show whether": risk == 0.5
                and square not in board.find_true_fifty_fifties(),
                f"in {len(layouts)} ways. That guess wins {wins.get(square)} of them, and the best wins "
                f"{max(wins.values(), default=0)}.": True,
            }
            for miss in filter(None, (choice.open, choice.flag)):
                assert [is_true for words, is_true in truths.items() if words in to_text(miss.text)] == [True]
                said.add(miss.text.key)
    assert len(said) >= 6


def test_the_proof_reaches_the_whole_answer(mined):
    for puzzle in mined:
        steps = explain(puzzle).proof
        assert {square for step in steps for square in step.safe} == puzzle.safe
        assert {square for step in steps for square in step.mines} == puzzle.mines
        named = [step.pattern for step in steps if step.pattern]
        assert puzzle.theme in (*SINGLES, *GUESSES) or puzzle.theme.removesuffix("-reduced") in named
        assert not any("No short argument" in step.text for step in steps)


@pytest.mark.parametrize(
    ("text", "theme"),
    [
        ("3x2x1\n1H1\n11H", Theme.ALL_MINES),
        ("3x2x1\n1F1\n11H", Theme.ALL_SAFE),
        ("3x2x1\n1H1\n11F", Theme.ALL_MINES),
        ("2x2x1\nHH\n11", Theme.FIFTY_FIFTY),
        ("3x3x2\nHHH\nHHH\nHHH", Theme.BEST_GUESS),
        ("4x2x1\n1HHH\nHHHH", Theme.COUNTER),
        ("2x1x1\n1F", None),
    ],
)
def test_the_theme_of_any_position(text, theme):
    idea = find_idea(Position.parse(text))
    assert (idea and idea.theme) is theme


@pytest.mark.parametrize("skill", [800, 1300, 1800])
def test_most_players_of_fixed_skill_settle_within_100_points_in_30_puzzles(mined, skill):
    random, ratings = Random(skill), [puzzle.estimate_rating() for puzzle in mined]
    players = [settle(skill, ratings, random) for _ in range(100)]
    assert fmean(abs(player.rating - skill) <= 100 for player in players) > 0.75
    assert all(player.is_settled for player in players)


def test_a_surprise_corrects_a_theme_most():
    player = Rating(1500, 80)
    assert player.correct(1000, solved=False) > player.correct(2000, solved=False) > 0
    assert player.correct(2000, solved=True) < player.correct(1000, solved=True) < 0
