"""A claim that says which games it may displace."""

import pytest

from tests.play.games.test_given_deals import begin, history, send
from tests.support.api import Tab, move
from tests.support.groups import refusal


def waiting(client):
    return [game["id"] for game in client.get("overview").json()["waiting"]]


@pytest.mark.parametrize("replaces", [[], ["another"]])
def test_a_played_game_that_the_claim_does_not_name_is_not_displaced(client, replaces):
    phone, laptop = begin(Tab(client, name="phone")), Tab(client, name="laptop")
    assert refusal(laptop.claim(replaces=replaces)) == (409, "game_waiting")
    assert laptop.read()["error"] == "not_found"
    assert (waiting(client), history(client)) == ([phone.id], [])


def test_a_game_that_is_named_is_put_aside_and_can_be_claimed_back(client):
    first, second = begin(Tab(client)), Tab(client)
    assert not second.claim(replaces=[first.id]).json()["is_put_aside"]
    assert first.read()["is_put_aside"]
    assert not first.claim(replaces=[]).json()["is_put_aside"]
    assert first.claim(replaces=[]).is_success
    assert waiting(client) == [first.id]


def test_a_held_up_claim_is_put_aside_in_place_of_being_refused(client):
    phone, laptop = begin(Tab(client, name="phone")), Tab(client, name="laptop")
    assert laptop.claim(replaces=[], held_up=True).json()["is_put_aside"]
    assert send(laptop, move("flag", (0, 0)), held_up=True).json()["move_count"] == 1
    assert waiting(client) == [phone.id]


def test_a_finished_game_is_answered_whatever_waits(client):
    over = begin(Tab(client))
    over.win(900)
    begin(Tab(client))
    assert not over.claim(replaces=[]).json()["is_put_aside"]


def test_a_claim_names_eight_games_at_most(client):
    assert refusal(Tab(client).claim(replaces=list("abcdefghi"))) == (422, "invalid")


def test_a_copy_can_begin_late_in_a_long_game_and_outlive_it(client):
    original, copy = begin(Tab(client)), Tab(client)
    for _ in range(6):
        send(original, *[move("flag", (0, 7)), move("unmark", (0, 7))] * 250).raise_for_status()
    game = copy.claim(branch_of=[original.id, 2900]).json()
    assert (game["move_count"], game["clicks"], game["rows"][7][0]) == (2900, 2900, "F")
    client.delete(f"games/{original.id}").raise_for_status()
    assert copy.claim(branch_of=[original.id, 2900]).json() == game
    assert copy.send(move("flag", (0, 7)), first=1).is_success
