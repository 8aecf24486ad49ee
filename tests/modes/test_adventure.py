from dataclasses import replace
from datetime import UTC, datetime
from itertools import count

import pytest

from minewise import InvalidBoardError, deduce
from minewise.core.game import Status
from minewise.core.moves import Move, MoveKind
from minewise.core.visible import position_of
from minewise.modes.adventure.levels import all_levels, parse_levels
from minewise.modes.adventure.rules import Adventure, AdventureCareer
from minewise.modes.base.mode import UnavailableError
from minewise.text.wording import to_text
from minewise.training.course import LESSONS

SEEDS = 12


class Run:
    """One try at a level, with the career kept as the server keeps it."""

    def __init__(self, level, seed=0, career=None):
        self.mode = Adventure(level)
        self.career = career or AdventureCareer(stars=dict.fromkeys(range(1, level), 1))
        game = self.mode.begin(self.career, datetime.now(UTC))
        order = self.mode.request_deal(game, game.board.rules.start)
        self.dealt = next(filter(None, map(order.search, count(seed * 1000))))
        self.game = self.mode.receive(game, self.dealt)
        self.layout = self.game.board.layout
        self.play(MoveKind.OPEN, [game.board.rules.start])

    def play(self, kind, squares, clock_ms=0):
        for square in squares:
            if self.game.board.status is Status.PLAYING:
                game = self.mode.apply(self.game, Move(kind, square, clock_ms))
                self.career, self.game = self.mode.note(self.career, game, None)

    def hit(self, mines):
        self.play(MoveKind.OPEN, sorted(self.layout.mines)[:mines])

    def solve(self, clock_ms=0):
        while self.game.board.status is Status.PLAYING:
            safe = set().union(*(step.safe for step in deduce(position_of(self.game.board))))
            assert safe, "the board needs a guess"
            self.play(MoveKind.OPEN, sorted(safe), clock_ms)
        return self


@pytest.mark.parametrize("level", all_levels(), ids=lambda level: level.name)
def test_a_solver_finishes_every_level_without_a_guess(level):
    runs = [Run(level.number, seed) for seed in range(SEEDS)]
    assert all(run.game.board.status is Status.PLAYING for run in runs), "the first open cleared the board"
    assert all(run.solve().game.board.status is Status.WON and not run.game.board.exploded for run in runs)
    assert {run.dealt.grade for run in runs} == {level.grade}
    assert len({run.layout for run in runs}) > SEEDS // 2


def test_the_first_open_leaves_the_smallest_level_something_to_do():
    boards = [Run(1, seed).game.board for seed in range(200)]
    assert min((board.layout.safe_bits & ~board.opened).bit_count() for board in boards) == 6


def test_there_are_five_worlds_of_eight_levels_and_lessons_come_first():
    assert (len(all_levels()), len({level.world for level in all_levels()})) == (40, 5)
    assert [level.number for level in all_levels() if level.lesson] == [1, 2, 3, 4]


@pytest.mark.parametrize("level", range(1, 5))
def test_a_first_level_has_a_tip_and_a_lesson_of_the_course(level):
    run = Run(level)
    assert run.mode.data.lesson in LESSONS
    assert to_text(run.mode.scene(run.game).tip).endswith(".")


def test_lives_carry_and_a_restart_gives_none_back():
    run = Run(5)
    run.hit(1)
    again = Run(5, 1, run.career)
    assert again.game.board.lives_left == 2
    assert Run(6, 0, again.solve().career).game.board.lives_left == 2


def test_a_level_left_waiting_gives_no_life_back():
    parked, other = Run(5), Run(4)
    other.hit(2)
    parked.career = replace(parked.career, lives=other.career.lives)
    assert parked.solve().career.lives == 1


def test_a_level_taken_up_again_has_the_careers_lives_and_still_replays():
    run = Run(5, career=AdventureCareer(5, {4: 1}))
    run.hit(2)
    resumed = run.mode.resume(run.game, replace(run.career, lives=1))
    assert resumed.board.lives_left == 1
    run.game = run.mode.rewind(resumed)
    for square in (resumed.board.rules.start, *sorted(run.layout.mines)[:2]):
        run.game = run.mode.apply(run.game, Move(MoveKind.OPEN, square, 0))
    assert run.game.board == resumed.board


def test_a_failed_level_is_tried_again_with_three_lives():
    run = Run(5, career=AdventureCareer(1, {4: 1}))
    run.hit(1)
    assert (run.game.board.status, run.career) == (Status.LOST, AdventureCareer(3, {4: 1}))


def test_treasure_gives_a_life_that_only_a_win_banks():
    run = Run(25)
    chests = run.mode.scene(run.game).chests
    assert sorted(chest in run.layout.mines for chest in chests) == [False, True]
    run.play(MoveKind.OPEN, [chest for chest in chests if chest not in run.layout.mines])
    assert (run.game.board.lives_left, run.career.lives) == (4, 3)
    assert run.solve().career.lives == 4


def test_stars_follow_their_terms_and_the_best_is_kept():
    slow = Run(5)
    slow.hit(1)
    assert slow.solve(clock_ms=90_001).career.stars[5] == 1
    quick = Run(5, 1, slow.career).solve(clock_ms=90_000)
    assert quick.career.stars[5] == 3
    assert Run(5, 2, quick.career).solve(clock_ms=90_001).career.stars[5] == 3


def test_a_level_is_locked_until_the_one_before_is_cleared():
    with pytest.raises(UnavailableError, match="clear level 2 first"):
        Run(3, career=AdventureCareer(stars={1: 3}))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ("size = [5, 5]", "It needs 'mines'"),
        ("size = [5, 5]\nmines = 20", "Mines must be a whole number from 1 to 7"),
        ("size = [5, 5]\nmines = 2\nsonar = 1", "'sonar' is not a field"),
        ('shape = "#S### ####"\nmines = 1', "rows of one length"),
        ('shape = "#S.## ##.##"\nmines = 1', "cannot be reached"),
    ],
)
def test_a_bad_level_is_refused_on_loading(fields, cause):
    text = '[[world]]\nkey = "k"\nname = "n"\nidea = "i"\n[[world.level]]\n'
    with pytest.raises(InvalidBoardError, match=f"Level 1: .*{cause}"):
        parse_levels(f'{text}name = "n"\ngrade = "easy"\ngoal = "par"\ntarget = 1\n{fields}')
