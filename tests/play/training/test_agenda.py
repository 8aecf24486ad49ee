from datetime import date, timedelta

from minewise.play.players.identity import LOCAL_PLAYER
from minewise.play.training.agenda import find_agenda
from tests.play.training.test_results import send
from tests.play.training.test_studying import attempt, study
from tests.support.blunders import lose_by_a_mistake


def passed(lesson, days_ago=0):
    return {"kind": "lesson", "lesson": lesson, "day": f"{date.today() - timedelta(days_ago)}"}


def test_a_mistake_is_due_until_it_is_practised_and_the_day_is_kept(client, database):
    lose_by_a_mistake(client)
    study(client)
    agenda = database.read(find_agenda, LOCAL_PLAYER)
    assert (agenda.mistakes_due, agenda.mistakes_practised_on) == (1, None)
    attempt(client, client.get("training/mistakes").json()[0])
    agenda = database.read(find_agenda, LOCAL_PLAYER)
    assert (agenda.mistakes_due, agenda.mistakes_practised_on) == (0, date.today())


def test_a_lesson_counts_on_the_day_it_was_passed_however_late_it_is_sent(client, database):
    send(client, passed("numbers", 2), passed("1-1", 5), passed("1-2", -4000))
    agenda = database.read(find_agenda, LOCAL_PLAYER)
    assert (agenda.next_lesson.name, agenda.lesson_passed_on) == ("all-mines", date.today() - timedelta(2))
