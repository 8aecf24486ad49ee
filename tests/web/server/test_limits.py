from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from minewise.game.log import MOST_MOVES_IN_A_GAME
from minewise.play.errors import TooOftenError
from minewise.play.games import saved
from minewise.play.limits import NEW_PLAYERS, WRONG_CODES
from minewise.play.players.identity import LOCAL_PLAYER, Caller, enrol
from tests.support.api import Tab, move
from tests.support.oversize import repeat_game
from tests.support.past import begin, export
from tests.support.seeding import seed_game

HUGE = {"width": 100, "height": 100, "mines": 2000}


def first_refusal(ask):
    """How many requests were let through, and the answer to the next."""
    return next((number, answer) for number in count() if (answer := ask()).status_code == 429)


def test_a_large_body_is_refused_whether_or_not_it_says_its_length(new_device):
    for content in (b" " * 300_000, iter([b" " * 100_000] * 3)):
        answer = new_device().patch("settings", content=content, headers={"Content-Type": "application/json"})
        assert (answer.status_code, answer.json()["message"]) == (
            413,
            "The request is larger than 256 KB, which is the limit.",
        )


def test_a_game_has_a_most_moves(server, database):
    game_id = seed_game(database)[0]
    with database.transaction() as transaction:
        row = saved.find_game(transaction, LOCAL_PLAYER, game_id)
        row.game.log.count = MOST_MOVES_IN_A_GAME - 1
        row.game.log.latest = b""
        saved.update_games(transaction, row)
    with server.client() as client:
        tab = Tab(client, game_id)
        tab.play(move("pause"))
        assert tab.send(move("resume")).json() == {
            "error": "limit",
            "message": "A game can have 100,000 moves at most.",
        }


def test_full_storage_refuses_new_games_and_imports_but_a_game_can_end(new_device):
    device, other = new_device(), new_device()
    tabs = [begin(device, HUGE) for _ in range(24)]
    refusal = Tab(device).claim(HUGE)
    assert (refusal.status_code, "the 1 MB that a player may store" in refusal.text) == (403, True)
    assert tabs[-1].play(*[move("tick")] * 400, move("open", tabs[-1].squares("*")[0]))["status"] == "lost"
    begin(other, HUGE)
    other.patch("settings", json={"sound": False})
    assert device.post("import", content=repeat_game(export(other), 60)).json()["error"] == "limit"
    assert (device.get("player").json()["games"], device.get("settings").json()["sound"]) == (24, True)
    assert device.post("import", content=export(device)).json()["added"] == 0


@pytest.mark.slow
def test_new_players_are_limited_by_network_across_processes(new_device, club_database):
    with pytest.raises(TooOftenError):  # noqa: PT012
        for number in range(2 * NEW_PLAYERS.count):
            enrol(club_database, Caller(f"crowd{number}", "2001:db8::/64"))
    assert NEW_PLAYERS.count <= number < NEW_PLAYERS.count + 20
    hosts = count(1)
    let_in, refusal = first_refusal(lambda: new_device(f"2001:db8::{next(hosts)}").patch("settings", json={}))
    assert let_in <= 1
    assert "Too many new players" in refusal.json()["message"]
    assert 1 <= int(refusal.headers["Retry-After"]) <= 6
    assert new_device().patch("settings", json={}).is_success


def test_wrong_codes_are_limited_and_then_a_right_one_waits_too(new_device, installs):
    device = new_device()
    code = new_device().post("player/recovery-code").json()["code"]
    tries, refusal = first_refusal(lambda: device.post("player/join", json={"code": "AAAA-AAAA"}))
    assert WRONG_CODES.count <= tries < WRONG_CODES.count + 10
    assert "Too many wrong codes" in refusal.json()["message"]
    assert 429 in [
        device.post("player/join", json={"code": guess}).status_code for guess in ("AAAA-AAAA", code)
    ]
    assert new_device(installs.new_address()).post("player/join", json={"code": code}).is_success


def test_a_player_who_floods_is_refused_and_a_classmate_is_not(new_device):
    flooder, classmate = new_device(), new_device()
    tab = begin(flooder)
    let_in, refusal = first_refusal(lambda: flooder.get("export"))
    assert let_in >= 30
    assert "Too many files, imports and exports were asked for" in refusal.json()["message"]
    assert classmate.get("export").is_success
    assert tab.send(move("pause")).is_success


def test_costly_work_under_way_is_bounded(new_device):
    device = new_device()
    tab = Tab(device)
    tab.claim({"width": 9, "height": 9, "mines": 1, "no_guess": True, "grade": "fiendish"})
    with ThreadPoolExecutor(12) as pool:
        answers = list(pool.map(lambda _: tab.send(move("open", (0, 0)), first=0), range(12)))
    assert {answer.status_code for answer in answers} == {202, 429}


def test_a_file_that_can_never_fit_is_refused_before_it_is_all_replayed(new_device):
    device = new_device()
    tab = begin(device, HUGE)
    header, game, _ = export(device).splitlines()
    copies = [game.replace(tab.id, f"copy{number}") for number in range(100)]
    assert device.post("import", content="\n".join([header, *copies, "damage"])).json()["error"] == "limit"


def test_a_join_that_would_not_fit_copies_nothing_and_keeps_its_code(new_device):
    laptop, phone = new_device(), new_device()
    for device in (laptop, phone) * 13:
        begin(device, HUGE)
    code = laptop.post("player/device-code").json()["code"]
    assert phone.post("player/join", json={"code": code, "bring_games": True}).json()["error"] == "limit"
    assert [device.get("player").json()["games"] for device in (laptop, phone)] == [13, 13]
    assert new_device().post("player/join", json={"code": code}).is_success


def test_an_endless_host_name_is_refused(new_device):
    assert new_device().post("player/device-code", headers={"Host": "a" * 3000}).status_code == 400
