"""What a result suggests, and who is still offered the first lesson."""

import pytest

from minewise.modes.classic.rules import Classic
from tests.support.api import BEGINNER_SETUP, Tab, move
from tests.support.blunders import lose_by_a_mistake

INTERMEDIATE = {"width": 16, "height": 16, "mines": 40}


def win(client, setup, *first):
    tab = Tab(client)
    tab.claim(setup).raise_for_status()
    while tab.play(move("open", (4, 4)))["status"] != "playing":
        tab = Tab(client)
        tab.claim(setup).raise_for_status()
    assert tab.read()["next_step"] is None
    return tab.play(*first, *(move("open", square, 5000) for square in tab.squares(".")))


def test_a_first_win_leads_to_the_daily_and_later_ones_to_a_bigger_board(client):
    assert win(client, BEGINNER_SETUP)["next_step"] == ["See today's Daily boards", "daily"]
    assert win(client, BEGINNER_SETUP)["next_step"] == ["Try a bigger board", "classic/intermediate"]
    assert win(client, INTERMEDIATE | {"no_guess": True})["next_step"][1] == "no-guess/expert"


def test_a_win_with_hints_or_on_the_biggest_board_suggests_no_bigger_one(client):
    assert win(client, INTERMEDIATE, move("assist"))["next_step"] is None
    assert win(client, {"width": 30, "height": 16, "mines": 99})["next_step"] is None


def test_a_mistake_leads_to_its_lesson(client):
    tab = lose_by_a_mistake(client)
    assert tab.read()["next_step"] == ["Learn how to avoid it", f"train#lesson-for/{tab.id}"]


def test_bad_luck_leads_to_fair(client):
    # A lone 2 in the middle proves nothing, and a corner is as good a guess as any.
    layout = ["*........", *["." * 9] * 2, "...**....", *["." * 9] * 4, ".*******."]
    tab = Tab(client)
    tab.claim(BEGINNER_SETUP | {"first_open": "safe"}).raise_for_status()
    moves = [move("open", (4, 4)), move("open", (0, 0), 1000)]
    batch = {"tab": tab.name, "first": 0, "moves": moves, "deal": {"layouts": [layout]}}
    client.post(f"games/{tab.id}/moves", json=batch).raise_for_status()
    game = tab.read()
    assert game["result"]["cause"] == "bad_luck"
    assert game["next_step"] == ["Never lose to luck: try Fair", "fair/beginner"]


@pytest.mark.parametrize("mode", [Classic(9, 9, 10, fair=True), Classic(9, 9, 10, no_guess=True)], ids=str)
def test_fair_is_not_offered_where_it_would_not_help(mode):
    assert mode.after_bad_luck() is None
    assert Classic(9, 9, 70).after_bad_luck()[1] == "fair/9x9x70"


def test_the_first_lesson_is_offered_until_a_win(client):
    lose_by_a_mistake(client)
    assert client.get("settings").json()["offer_lesson"] is True
    win(client, BEGINNER_SETUP)
    assert client.get("settings").json()["offer_lesson"] is False
    assert client.patch("settings", json={"sound": False}).json()["offer_lesson"] is False
