from concurrent.futures import ThreadPoolExecutor
from datetime import date
from functools import reduce

import pytest

from minewise.core.game import GameState, apply_move
from minewise.play.games import saved
from minewise.play.players.identity import LOCAL_PLAYER
from tests.support.api import BEGINNER_SETUP, Tab, move
from tests.support.past import clear
from tests.support.seeding import seed_game


@pytest.fixture
def tab(client, database):
    return Tab(client, seed_game(database)[0])


def refusal(answer):
    return answer.status_code, answer.json()["error"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        *[
            ({"width": bad}, "Width must be a whole number from 4 to 100.")
            for bad in ("", None, 2.5, -1, 3, 101)
        ],
        *[({"height": bad}, "Height must be a whole number from 4 to 100.") for bad in (True, "9", [], 1000)],
        *[({"mines": bad}, "Mines must be a whole number from 1 to 72.") for bad in ("", 2.5, -1, 0, 73)],
    ],
)
def test_a_bad_size_gets_the_valid_range(client, change, message):
    size = BEGINNER_SETUP | change
    for answer in (Tab(client).claim(size), client.patch("settings", json={"custom": size})):
        assert (answer.status_code, answer.json()["message"]) == (422, message)


@pytest.mark.parametrize(("width", "height", "mines"), [(4, 4, 7), (100, 100, 1), (100, 4, 391)])
def test_the_extreme_sizes_play(client, width, height, mines):
    tab = Tab(client)
    tab.claim({"width": width, "height": height, "mines": mines})
    game = tab.play(move("open", (1, 1)))
    assert ("".join(game["layout"]).count("*"), game["rows"][1][1]) == (mines, "0")


def test_flags_before_the_first_open_are_kept_and_deal_nothing(client):
    tab = Tab(client)
    tab.claim()
    assert tab.play(move("flag", (0, 0)), move("open", (0, 0)))["layout"] is None
    tab.play(move("open", (1, 1)))
    assert tab.read()["rows"][0][0] == "F"
    assert tab.read()["rows"][1][1] == "0"


def test_a_batch_sent_twice_changes_nothing(tab):
    batch = [move("flag", (3, 4), 10), move("chord", (2, 4), 20)]
    once = tab.send(*batch, first=1).json()
    assert tab.send(*batch, first=1).json() == once
    assert tab.send(*batch, move("pause", None, 30), first=1).json()["move_count"] == 4


def test_racing_copies_of_a_batch_apply_once(tab):
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: tab.send(move("flag", (3, 4)), first=1), range(8)))
    assert [(answer.status_code, answer.json()["clicks"]) for answer in answers] == [(200, 2)] * 8


def test_two_different_moves_with_one_number_conflict(tab):
    tab.play(move("flag", (3, 4)))
    assert refusal(tab.send(move("flag", (3, 5)), first=1)) == (409, "conflict")
    assert refusal(tab.send(move("flag", (3, 5)), first=3)) == (409, "conflict")


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (move("open", (9, 0), 50), "Square 9,0 is not on the 9x9 board."),
        (move("open", (3, 5), 5), "The clock cannot go back from 50 ms to 5 ms."),
        (move("open", None, 50), "The move 'open' takes a square."),
        (move("pause", (1, 1), 50), "The move 'pause' takes no square."),
        (move("open", (-1, 0), 50), "The field moves[1].x must be at least 0."),
    ],
)
def test_a_refused_batch_saves_nothing(tab, bad, message):
    before = tab.read()
    answer = tab.send(move("flag", (3, 4), 50), bad)
    assert (answer.status_code, answer.json()["message"]) == (422, message)
    assert tab.read() == before


def test_the_tab_that_resumed_last_is_the_writer(client, tab):
    tab.play(move("flag", (3, 4)))
    second = Tab(client, tab.id, "second")
    assert client.post("games/resume", json={"tab": "second", "setup": BEGINNER_SETUP}).json()["id"] == tab.id
    assert refusal(tab.send(move("flag", (0, 5)))) == (409, "taken_over")
    assert tab.send(move("flag", (3, 4)), first=1).status_code == 200
    assert second.play(move("flag", (0, 5)))["move_count"] == 3


def test_each_size_keeps_its_own_game_and_a_restart_can_be_undone(client, tab):
    expert = Tab(client)
    expert.claim({"width": 30, "height": 16, "mines": 99})
    expert.play(move("flag", (0, 0)))
    assert [game["title"] for game in client.get("overview").json()["waiting"]] == ["Expert", "Beginner"]
    before = tab.read()
    Tab(client).claim()
    assert [game["title"] for game in client.get("overview").json()["waiting"]] == ["Expert"]
    assert tab.claim().json() == before


def test_the_saved_state_is_what_the_saved_moves_give(tab, database):
    tab.play(move("question", (0, 5), 5), move("pause", None, 9), move("resume", None, 9))
    tab.win(4000)
    with database.transaction() as transaction:
        row = saved.find_game(transaction, LOCAL_PLAYER, tab.id)
        game, record = row.game, saved.find_log(transaction, row).read()
    assert reduce(apply_move, record, GameState(game.board.rules, game.board.layout)) == game.board


def test_moves_after_the_end_are_dropped(tab):
    batch = [move("open", (3, 4)), move("open", (3, 5))]
    game = tab.play(*batch)
    assert (game["status"], game["move_count"]) == ("lost", 2)
    assert tab.send(*batch, first=1).json() == game


def test_a_win_has_its_figures(client, database):
    tab = Tab(client, seed_game(database, ["....*", ".....", "..*..", "....*"])[0])
    tab.play(move("flag", (2, 2)), move("unmark", (2, 2)))
    assert tab.win(3000)["result"] == {
        "3bv": 6,
        "3bv_solved": 6,
        "openings": 1,
        "islands": 1,
        "3bv_per_second": 2.0,
        "efficiency": 0.75,
        "no_flags": False,
        "personal_best": True,
        "best_ms": None,
        "unranked": None,
        "story": None,
        "cause": None,
        "loss": None,
    }


def test_only_a_faster_first_try_win_is_a_best(client, database):
    def fresh():
        return Tab(client, seed_game(database)[0])

    assert not fresh().play(move("open", (3, 4), 100))["result"]["personal_best"]
    first = fresh()
    bests = [first.win(9000), fresh().win(9000), fresh().win(8000)]
    assert [game["result"]["personal_best"] for game in bests] == [True, False, True]
    retry = Tab(client)
    assert retry.claim(retry_of=first.id).json()["layout"] == first.read()["layout"]
    assert retry.win(1000)["result"]["unranked"] == "A second go at the same board sets no record."
    assert client.get("overview").json()["best_ms"] == {"classic/beginner": 8000}


def test_a_win_on_the_first_click_has_no_pace_and_no_record(client):
    tab = Tab(client)
    tab.claim({"width": 4, "height": 4, "mines": 7})
    result = tab.play(move("flag", (3, 3)), move("open", (1, 1), 700))["result"]
    assert (result["3bv_per_second"], result["personal_best"]) == (None, False)
    assert client.get("overview").json()["best_ms"] == {}


def test_an_unfinished_game_cannot_be_retried(client, tab):
    assert refusal(Tab(client).claim(retry_of=tab.id)) == (409, "conflict")
    assert refusal(Tab(client).claim(retry_of="nothing")) == (404, "not_found")


def test_a_hint_before_the_first_open_does_not_cost_the_dailys_streak(client):
    tab, today = Tab(client), str(date.today())
    start = tab.claim({"mode": "daily", "day": today}).json()["start"]
    tab.play(move("assist"))
    opening = {"tab": tab.name, "first": 1, "moves": [move("open", start)], "began_on": today}
    client.post(f"games/{tab.id}/moves", json=opening)
    clear(tab)
    assert client.get("calendar").json()["current_streak"] == 1
