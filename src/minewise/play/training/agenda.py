"""What training has for a player today. It reads only what is stored, so it is cheap to ask each time."""

from dataclasses import dataclass
from datetime import date

from minewise.play.training.progress import LessonName, SavedTraining, find_training
from minewise.play.training.repeats import gather_repeats
from minewise.store.database import Transaction
from minewise.text.fields import Text
from minewise.training.course import find_next_lesson


@dataclass(frozen=True)
class NextLesson:
    name: LessonName
    title: Text


@dataclass(frozen=True)
class Agenda:
    next_lesson: NextLesson | None
    """None once the course is complete."""
    mistakes_due: int
    """Among the games that have been studied."""
    later_due_ms: list[int]
    """When each of the others that is not yet learnt falls due."""
    lesson_passed_on: date | None
    mistakes_practised_on: date | None
    """This and `lesson_passed_on` are the latest such days, by the player's calendar."""


def find_agenda(transaction: Transaction, player: str) -> Agenda:
    return make_agenda(find_training(transaction, player))


def make_agenda(saved: SavedTraining) -> Agenda:
    lesson = find_next_lesson(saved.progress.lessons)
    puzzles = [repeats.soonest for repeats in gather_repeats(saved.mistakes)]
    return Agenda(
        NextLesson(lesson.name, lesson.label) if lesson else None,
        sum(mistake.is_due for mistake in puzzles),
        [mistake.due_ms for mistake in puzzles if mistake.due_ms is not None and not mistake.is_due],
        saved.progress.lesson_passed_on,
        saved.progress.mistakes_practised_on,
    )
