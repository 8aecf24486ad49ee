import json

import pytest

from minewise.cli.commands.puzzles import to_json
from minewise.text.wording import to_text
from minewise.training.course import LESSONS, find_next_lesson
from minewise.training.ideas import find_idea
from minewise.training.themes import Theme
from tests.training.checker import check


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_each_example_needs_its_theme(lesson):
    assert find_idea(lesson.example.position).theme is lesson.theme
    for picture in (lesson.picture, *lesson.exercises):
        check(json.loads(to_json(lesson.read(picture))))
    assert to_text(lesson.label) < "a"
    assert to_text(lesson.idea).endswith(".")


@pytest.mark.parametrize(
    ("passed", "name"),
    [
        ([], "rules"),
        (["rules"], "numbers"),
        (["1-1"], "rules"),
        (["numbers", "all-mines", "all-safe"], "chord"),
        (["numbers", "all-mines", "all-safe", "1-1"], "chord"),
        (["numbers"], "all-mines"),
        (set(LESSONS) - {"rules", "chord"}, "chord"),
        (set(LESSONS) - {"chording", "flag-payoff", "one-and-a-half"}, "chording"),
        (set(LESSONS) - {"rules"}, None),
    ],
)
def test_only_the_lesson_after_it_stands_in_for_how_to_play(passed, name):
    assert find_next_lesson(passed) is LESSONS.get(name)


def test_the_course_teaches_every_theme():
    assert {lesson.theme for lesson in LESSONS.values()} == set(Theme)


def test_each_theme_has_words_of_its_own_for_someone_who_has_not_met_its_name():
    assert len({to_text(words) for theme in Theme for words in (theme.skill, theme.label)}) == 2 * len(Theme)
