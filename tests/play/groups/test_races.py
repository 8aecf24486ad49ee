import csv
import gzip
import json

import pytest

from tests.support.api import BEGINNER_SETUP, Tab, move
from tests.support.groups import Racer, answer, join, let_time_pass, make_group, make_race, racers, refusal

MINUTE = 60_000


@pytest.fixture
def pair(new_device):
    """The owner A, the member B, and their group's path."""
    a, b = new_device(), new_device()
    return a, b, make_group(a, b)[0]


def test_a_live_race_runs_from_its_lobby_to_a_rematch(pair, new_device, club_database):
    a, b, group = pair
    race, c = make_race(a, group, "live"), new_device()
    assert refusal(a.post(f"{race}/countdown")) == (409, "conflict")
    for client in (a, b):
        answer(client.put(f"{race}/entry"))
    answer(join(c, answer(a.get(group))["invite"], "C", race=race.rpartition("/")[2]))
    assert refusal(b.post(f"{race}/countdown")) == (403, "not_allowed")
    assert refusal(b.post(f"{race}/attempt", json={"tab": "early"})) == (403, "locked")
    assert answer(a.post(f"{race}/countdown"))["phase"] == "countdown"
    assert refusal(b.post(f"{race}/attempt", json={"tab": "early"})) == (403, "locked")
    let_time_pass(club_database, race, MINUTE)
    first, second, third = (Racer(client, race) for client in (a, b, c))
    assert first.game["layout"] == second.game["layout"]
    assert third.elapsed_ms >= 56_000

    first.open(first.squares[0], *first.mines[:2])
    clock_ms = first.win()["clock_ms"]
    second.win()
    assert answer(a.get(race))["phase"] == "running"
    assert answer(c.delete(f"{race}/entry"))["phase"] == "over"
    assert racers(a, race, "name", "place", "time_ms") == [
        ("B", 1, second.game["clock_ms"]),
        ("A", 2, clock_ms + 20_000),
        ("C", None, None),
    ]
    replay = answer(c.get(f"{race}/replays/{answer(a.get(group))['you']}"))
    assert (replay["title"], replay["exportable"], replay["challenge"]) == ("Race 1, Beginner", False, None)
    again = {make_race(client, group, "live", rematch_of=race.rpartition("/")[2]) for client in (b, c)}
    listed = answer(a.get(f"{group}/races"))
    assert ({f"{group}/races/{one['id']}" for one in listed["open"]}, len(listed["past"])) == (again, 1)


@pytest.mark.parametrize("backend", ["postgres"])
def test_a_live_race_waits_half_a_minute_for_someone_who_has_gone(pair, club_database):
    a, b, group = pair
    race = make_race(a, group, "live")
    for client in (a, b):
        answer(client.put(f"{race}/entry"))
    answer(a.post(f"{race}/countdown"))
    let_time_pass(club_database, race, 4000)
    Racer(a, race).win()
    assert answer(a.get(race))["phase"] == "running"
    let_time_pass(club_database, race, 30_000)
    assert racers(a, race, "status") == [("finished",), ("unfinished",)]


@pytest.mark.parametrize("claimed_ms", [0, 2**31 - 1])
@pytest.mark.parametrize("backend", ["postgres"])
def test_the_server_keeps_the_time_through_a_reload(pair, club_database, claimed_ms):
    a, _, group = pair
    race = make_race(a, group)
    old = Racer(a, race)
    old.open(old.squares[0])
    let_time_pass(club_database, race, MINUTE)
    new = Racer(a, race, "reloaded")
    assert (new.game["rows"], new.elapsed_ms >= MINUTE) == (old.game["rows"], True)
    assert refusal(old.send(move("open", old.squares[1]))) == (409, "taken_over")
    won = new.win(claimed_ms)
    assert MINUTE - 500 <= won["clock_ms"] <= Racer(a, race).elapsed_ms
    assert answer(new.send(*(move("open", square, claimed_ms) for square in new.squares), first=1)) == won


@pytest.mark.parametrize("backend", ["sqlite"])
def test_a_race_gives_no_pause_and_no_help(pair):
    a, b, group = pair
    racer = Racer(a, make_race(a, group))
    rows = racer.open(racer.squares[0])["rows"]
    for kind in ("pause", "assist", "auto_flag"):
        assert refusal(racer.send(move("flag", racer.mines[0]), move(kind))) == (422, "invalid")
    assert answer(racer.send())["move_count"] == 1
    position = {"rows": rows, "mines": 10}
    assert refusal(a.post("analysis", json=position)) == (403, "locked")
    blotted = [*rows[:4], f"{rows[4][:4]}?{rows[4][5:]}", *rows[5:]]
    unseen = {"rows": [row.replace("H", "?", 1) for row in blotted], "counted": False, "cut": ["top", "left"]}
    assert refusal(a.post("analysis", json=position | unseen)) == (403, "locked")
    # A refusal would tell B, who has not started, that a guess at the board is right.
    answer(b.post("analysis", json=position))
    answer(a.post(f"{racer.path}/end"))
    answer(a.post("analysis", json=position))


@pytest.mark.parametrize("backend", ["sqlite"])
def test_nothing_but_an_attempt_gives_the_board_of_an_open_race(pair, club):
    a, b, group = pair
    race = make_race(a, group)
    race_id, a_id = race.rpartition("/")[2], answer(a.get(group))["you"]
    layout = Racer(a, race).win()["layout"]
    mined = json.dumps(max(layout, key=lambda row: row.count("*")))
    answer(b.put(f"{race}/entry"))
    assert refusal(b.post(f"{race}/moves", json={"tab": "seed", "first": 0, "moves": []})) == (
        404,
        "not_found",
    )
    for client in (a, b):
        assert refusal(client.get(f"{race}/replays/{a_id}")) == (403, "locked")
        assert refusal(client.put(f"{race}/share")) == (403, "locked")
        for route in ("", "/review", "/file.evf", "/share"):
            assert refusal(client.get(f"games/{race_id}{route}")) == (404, "not_found")
        assert refusal(Tab(client).claim(retry_of=race_id)) == (404, "not_found")
        assert gzip.decompress(client.get("export").content).endswith(b'{"games":0}\n')
        pages = [f"{club.url}/{page}" for page in ("", group, race, f"{race}/screen", f"{race}/play")]
        for path in (race, f"{group}/races", "overview", "history.csv", f"{race}/results.csv", *pages):
            assert mined not in client.get(path).raise_for_status().text


@pytest.mark.parametrize("backend", ["sqlite"])
def test_a_game_or_an_import_under_a_races_id_gives_no_result(pair):
    a, b, group = pair
    race = make_race(a, group)
    layout = Racer(a, race).game["layout"]
    forged = Tab(a, race.rpartition("/")[2])
    assert forged.claim(BEGINNER_SETUP | {"mode": "race"}).status_code == 422
    answer(forged.claim({"mode": "practice", "layout": layout}))
    forged.win(0)
    answer(b.post("import", content=a.get("export").content))
    assert racers(a, race, "name", "time_ms") == [("A", None)]


@pytest.mark.parametrize("backend", ["postgres"])
def test_a_result_is_not_changed_by_a_given_deal_a_late_date_or_deleting_games(pair, club_database):
    a, _, group = pair
    race = make_race(a, group)
    racer = Racer(a, race)
    let_time_pass(club_database, race, MINUTE)
    easy = ["*" * 9, "*" + "." * 8, *["." * 9] * 7]
    batch = {"tab": "seed", "first": 0, "moves": [move("open", square) for square in racer.squares]}
    won = answer(
        a.post(f"{race}/moves", json=batch | {"deal": {"layouts": [easy]}, "age_ms": MINUTE, "held_up": True})
    )
    assert (won["layout"], won["clock_ms"] >= MINUTE - 500) == (racer.game["layout"], True)
    assert refusal(a.delete(f"games/{won['id']}")) == (404, "not_found")
    assert refusal(a.get(f"games/{won['id']}/figures")) == (404, "not_found")
    answer(a.delete(f"{race}/entry"))
    assert racers(a, race, "time_ms") == [(won["clock_ms"],)]


def test_there_is_one_attempt_whether_one_gives_up_leaves_or_is_late(pair, club_database):
    a, b, group = pair
    race, invite = make_race(a, group), answer(a.get(group))["invite"]
    late, quitter = Racer(a, race), Racer(b, race)
    let_time_pass(club_database, race, MINUTE)
    answer(b.delete(f"{group}/me"))
    assert racers(a, race, "name") == [("A",)]
    assert refusal(quitter.send(move("open", quitter.squares[0]))) == (404, "not_found")
    answer(join(b, invite, "B2"))
    assert Racer(b, race).elapsed_ms >= MINUTE
    answer(b.delete(f"{race}/entry"))
    assert refusal(b.post(f"{race}/attempt", json={"tab": "again"})) == (409, "conflict")
    assert refusal(quitter.send(move("open", quitter.squares[0]))) == (409, "conflict")
    let_time_pass(club_database, race, 24 * 60 * MINUTE)
    assert refusal(late.send(move("open", late.squares[0]))) == (409, "conflict")


@pytest.mark.parametrize("backend", ["postgres"])
def test_the_owner_strikes_a_result_and_names_stay_text_in_the_table(pair):
    a, b, group = pair
    b_id = answer(b.patch(f"{group}/me", json={"name": '=1;"李",2'}))["you"]
    race = make_race(b, group)
    Racer(b, race).win()
    slow = Racer(a, race)
    slow.open(slow.squares[0], *slow.mines[:6])
    slow.win()
    assert refusal(b.patch(f"{race}/results/{b_id}", json={"is_struck": False})) == (403, "not_allowed")
    for is_struck, expected in (
        (True, [["1", "A"], ["", '\'=1;"李",2']]),
        (False, [["1", '\'=1;"李",2'], ["2", "A"]]),
    ):
        answer(a.patch(f"{race}/results/{b_id}", json={"is_struck": is_struck}))
        table = csv.reader(b.get(f"{race}/results.csv").content.decode("utf-8-sig").splitlines())
        assert [row[:2] for row in table][1:] == expected


@pytest.mark.parametrize("backend", ["sqlite"])
def test_a_listed_race_has_its_podium_and_the_caller_as_the_race_itself_ranks_them(new_device):
    clients = [new_device() for _ in range(6)]
    group, made = make_group(*clients)
    race = make_race(clients[0], group)
    struck, idle, begun, *winners = (Racer(client, race) for client in clients)
    begun.open(*begun.squares[:2])
    for mines, racer in enumerate((struck, *reversed(winners))):
        racer.open(racer.squares[0], *racer.mines[:mines])
        racer.win()
    answer(clients[0].patch(f"{race}/results/{made['you']}", json={"is_struck": True}))
    ranked = racers(idle.client, race, "name", "place")
    assert ranked == [("F", 1), ("E", 2), ("D", 3), ("C", None), ("B", None), ("A", None)]
    for client, shown in ((idle.client, [*ranked[:3], ("B", None)]), (clients[-1], ranked[:3])):
        [listed] = answer(client.get(f"{group}/races"))["open"]
        assert ([(one["name"], one["place"]) for one in listed["racers"]], listed["entered"]) == (shown, 6)
