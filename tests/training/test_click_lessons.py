import re
from dataclasses import replace

import pytest

from minewise.core.game import apply_move
from minewise.core.moves import Move, MoveKind
from minewise.text.wording import to_text
from minewise.training.clicks.puzzle import ClickPuzzle, show_click_puzzle
from minewise.training.course import CHAPTERS, LESSONS
from minewise.training.walkthroughs import Act, show_walkthrough
from tests.training.click_checker import check_way

each_lesson = pytest.mark.parametrize("name", [lesson.name for lesson in CHAPTERS["clicks"]])


def list_counts(name):
    """The figures that each stage gives for clicks and squares."""
    stages = show_walkthrough(name, LESSONS[name].walkthrough).stages
    pattern = r"(?<![.\d])\d+(?= clicks?| squares)|(?<=, not )\d+"
    return [
        list(map(int, re.findall(pattern, f"{to_text(one.headline)} {to_text(one.text)}"))) for one in stages
    ]


def count_opened(before, after):
    return (before.opened ^ after.opened).bit_count()


def list_puzzles(name):
    games = LESSONS[name].walkthrough.list_games()
    return games, [ClickPuzzle(game) for game in games]


@each_lesson
def test_it_walks_a_shortest_way_and_its_puzzles_need_no_luck(name):
    view = show_walkthrough(name, LESSONS[name].walkthrough)
    walked = show_click_puzzle(list_puzzles(name)[1][0])
    assert view.stages[-1].clicks == len(walked.best_way)
    assert view.puzzles
    for puzzle in (walked, *view.puzzles):
        seen, mines = check_way(puzzle)
        assert len(puzzle.best_way) == seen.count_fewest(mines)
        assert not any(seen.around[at] - seen.opened for at in seen.opened if seen.symbols[at] == "0")


@each_lesson
def test_a_number_that_is_left_to_find_is_the_only_one_that_opens_so_many(name):
    walkthrough = LESSONS[name].walkthrough
    for stage, game in zip(walkthrough.stages, walkthrough.list_games(), strict=False):
        if stage.act is Act.FIND_NUMBER:
            numbers = game.rules.grid.squares(game.opened)
            gains = {at: count_opened(game, apply_move(game, Move(MoveKind.CHORD, at))) for at in numbers}
            assert tuple(at for at in gains if gains[at] == max(gains.values())) == stage.squares


def test_the_counts_on_chording():
    games, (first, _, last, _) = list_puzzles("chording")
    assert first.squares == first.without_chords
    assert list_counts("chording") == [
        [first.without_chords],
        [games[1].clicks, count_opened(*games[:2])],
        [last.clicks],
        [first.clicks, first.without_chords],
    ]


def test_the_counts_on_when_a_flag_pays():
    games, (first, *_, last, _) = list_puzzles("flag-payoff")
    beside = last.layout.mine_bits & last.layout.grid.spread(last.layout.safe_bits & ~last.game.opened)
    flagged = ClickPuzzle(replace(last.game, flags=last.game.flags | beside))
    assert list_counts("flag-payoff") == [
        [],
        [games[2].clicks, count_opened(games[0], games[2])],
        [count_opened(*games[2:4]), games[3].clicks - games[2].clicks],
        [beside.bit_count() + flagged.clicks, last.clicks],
        [first.clicks, first.without_chords, first.with_every_flag],
    ]


def test_the_counts_on_the_one_and_a_half_click():
    games, (first, *_) = list_puzzles("one-and-a-half")
    assert list_counts("one-and-a-half") == [[]] * 4 + [[first.clicks, first.without_chords, games[2].clicks]]
