"""What training has for a player today. It reads only what is stored, so the start screen can ask each time."""

from dataclasses import dataclass
from datetime import date

from minewise.play.training.progress import LessonName, find_training
from minewise.play.training.repeats import identify_puzzle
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
    lesson_passed_on: date | None
    mistakes_practised_on: date | None
    """This and `lesson_passed_on` are the latest such days, by the player's calendar."""


def find_agenda(transaction: Transaction, player: str) -> Agenda:
    saved = find_training(transaction, player)
    lesson = find_next_lesson(saved.progress.lessons)
    return Agenda(
        NextLesson(lesson.name, lesson.label) if lesson else None,
        len({identify_puzzle(mistake) for mistake in saved.mistakes if mistake.is_due}),
        saved.progress.lesson_passed_on,
        saved.progress.mistakes_practised_on,
    )
