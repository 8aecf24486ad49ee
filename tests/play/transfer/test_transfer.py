import gzip
import json
from functools import cache
from random import Random

import pytest

from tests.support.api import Tab, move
from tests.support.past import INTERMEDIATE, begin, clear, export, look_around, play_every_mode
from tests.support.rows import dump


@cache
def _past(club):
    with club.client() as client:
        ids = play_every_mode(client)
        return export(client), ids, look_around(client, ids)


@pytest.fixture
def past(installs):
    """The export of a player on another install, their games' ids, and what they saw."""
    return _past(installs.club("sqlite"))


def send(client, content):
    return client.post("import", content=content)


def change_game(text, mode, change):
    lines = text.splitlines()
    number = next(n for n, line in enumerate(lines) if json.loads(line).get("setup", {}).get("mode") == mode)
    game = json.loads(lines[number])
    change(game)
    return "\n".join([*lines[:number], json.dumps(game), *lines[number + 1 :]])


def test_an_import_gives_back_all_that_was_exported_and_twice_changes_nothing(server, database, past):
    text, ids, seen = past
    with server.client() as client:
        assert send(client, gzip.compress(text.encode())).json() == {"games": len(ids), "added": len(ids)}
        assert look_around(client, ids) == seen
        assert export(client) == text
        before = dump(database)
        assert send(client, text).json() == {"games": len(ids), "added": 0}
        assert dump(database) == before
        for game_id in ids[:3]:
            assert client.get(f"games/{game_id}/review").json()["film"]
        resumed = client.post("games/resume", json={"tab": "seed", "setup": INTERMEDIATE}).json()
        tab = Tab(client, resumed["id"])
        tab.play(move("resume", None, 1300))
        assert clear(tab).read()["status"] == "won"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_export_that_was_unpacked_and_saved_as_text_imports(new_device, past, encoding):
    content = (past[0] + "\n").replace("\n", "\r\n").encode(encoding)
    assert send(new_device(), content).json()["added"] == len(past[1])


def damage(text):
    lines = text.splitlines(keepends=True)
    yield "", "not a Minewise export"
    yield "[1, 2]", "not a Minewise export"
    yield "[" * 100_000, "not a Minewise export"
    yield b"\x89PNG\xff\xff", "not UTF-8"
    yield text.replace('"minewise_export":1', '"minewise_export":2'), "newer Minewise"
    yield gzip.compress(text.encode())[:-40], "cut short"
    yield gzip.compress(b" " * (9 << 20)), "not a Minewise export"
    yield text[: len(text) // 2], "cut short"
    yield "".join(lines[:-1]), "last line is missing"
    yield "".join(lines[:3] + lines[4:]), "should hold 16 games, not 15"
    yield "".join(lines[:3] + lines[2:]), "twice"
    yield text + lines[1], "after the end"
    yield text.replace('"careers"', '"jobs"'), "Line 1 is damaged"
    yield text.replace('"beaten":1', '"beaten":99'), "bosses beaten must be"
    yield text.replace('"days":{', '"days":{"9999-12-31":{},'), "cannot have been played"
    yield (
        change_game(text, "classic", lambda game: game["moves"].append(["flag", 9000, 0, 0])),
        "after its end",
    )
    yield change_game(text, "classic", lambda game: game["moves"].insert(0, ["open", 0, 99, 0])), "not on the"
    yield change_game(text, "classic", lambda game: game["moves"].insert(0, ["Open", 0])), "moves.0.0: Input"
    yield change_game(text, "classic", lambda game: game["moves"].insert(1, ["tick", 9999])), "cannot go back"
    yield change_game(text, "boss", lambda game: game["terms"]["boss"].update(combo_step=0)), "combo_step"
    yield change_game(text, "boss", lambda game: game["terms"]["layouts"].pop()), "do not fit its boss"
    yield (
        change_game(text, "boss", lambda game: game["story"].update(onward=["On", "/a.example"])),
        "leads out",
    )


def test_a_bad_file_names_its_fault_and_changes_nothing(server, database, past):
    with server.client() as client:
        clear(begin(client))
        before = dump(database)
        for content, cause in damage(past[0]):
            answer = send(client, content)
            assert (answer.status_code, cause in answer.json()["message"]) == (422, True), answer.text
        assert dump(database) == before


def test_no_changed_value_is_a_server_error_then_or_later(server, past):
    random, lines = Random(1), past[0].splitlines()
    values = [None, -1, 0, 1, 2**31 - 1, 10**30, 1.5, "", "x", "\0", [], [[0, 0]], [200, 200], {}, True]

    def mangle(node):
        key = random.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if isinstance(node[key], dict | list) and node[key] and random.random() < 0.8:
            return mangle(node[key])
        node[key] = random.choice(values)
        return None

    with server.client() as client:
        statuses = set()
        for number in range(150):
            header, game = json.loads(lines[0]), json.loads(random.choice(lines[1:-1])) | {"id": f"g{number}"}
            mangle(game if number % 5 else header)
            statuses.add(send(client, "\n".join(map(json.dumps, [header, game, {"games": 1}]))).status_code)
            assert client.get(f"games/g{number}").status_code in (200, 404)
        assert statuses == {200, 422}
        look_around(client, [])
        for page in ("", "statistics", "adventure", "boss", "daily"):
            assert client.get(f"{server.url}/{page}").status_code == 200


def test_an_import_adds_to_the_progress_that_is_here(new_device, past):
    device = new_device()
    device.patch("settings", json={"skin": "retro"})
    clear(begin(device, INTERMEDIATE | {"mode": "relax"}))
    clear(begin(device), clock_ms=5000)
    mine = begin(device)
    send(device, past[0])
    overview = device.get("overview").json()
    assert overview["tallies"]["relax/intermediate"] == {"cleared": 2, "flawless": 1}
    assert overview["best_ms"]["classic/intermediate"] == 5000
    assert overview["progress"]["boss"].startswith("1 of")
    assert device.get("calendar").json()["current_streak"] == 1
    assert {key: device.get("settings").json()[key] for key in ("skin", "hold_ms")} == {
        "skin": "retro",
        "hold_ms": 300,
    }
    assert device.post("games/resume", json={"tab": "b", "setup": INTERMEDIATE}).json()["id"] == mine.id


def test_a_game_that_went_on_elsewhere_replaces_its_start_but_a_fork_is_kept_beside_it(new_device):
    home, away, third = new_device(), new_device(), new_device()
    tab = begin(home)
    send(away, export(home))
    send(third, export(home))
    clear(tab)
    assert send(away, export(home)).json()["added"] == 1
    assert away.get(f"games/{tab.id}").json() == tab.read()
    assert away.get("player").json() == home.get("player").json()

    fork = Tab(third, tab.id)
    fork.claim(INTERMEDIATE)
    fork.play(move("open", fork.squares("*")[0], 100))
    assert [send(third, export(home)).json()["added"] for _ in range(2)] == [1, 0]
    assert [line.split(",")[3] for line in third.get("history.csv").text.splitlines()[1:]] == ["won", "lost"]


def test_deleting_leaves_no_row_and_spares_other_players(new_device, club_database, past):
    begin(new_device())
    device, phone = new_device(), new_device()
    before = dump(club_database)
    send(device, past[0])
    phone.post("player/join", json={"code": device.post("player/recovery-code").json()["code"]})
    assert device.delete("player").status_code == 204
    assert dump(club_database) | {"allowances": []} == before | {"allowances": []}
    assert (phone.get("player").json()["error"], device.get("player").json()["games"]) == ("signed_out", 0)


def test_the_local_player_plays_on_after_deleting(server):
    with server.client() as client:
        old = begin(client)
        client.delete("player").raise_for_status()
        assert old.read()["error"] == "not_found"
        assert clear(begin(client)).read()["result"]["personal_best"]


def test_settings_of_a_later_release_are_skipped(new_device, past):
    device = new_device()
    assert send(device, past[0].replace('"garden"', '"plaid","confetti":true')).is_success
    assert [device.get("settings").json()[key] for key in ("skin", "hold_ms")] == ["auto", 300]


def look_at(client, game_id, clock_ms):
    """What the page saves when a game is shown, and then left."""
    tab = Tab(client, game_id)
    tab.claim(INTERMEDIATE)
    tab.play(
        move("resume", None, clock_ms), move("tick", None, clock_ms + 5), move("pause", None, clock_ms + 9)
    )
    return tab


def test_a_game_that_was_only_looked_at_is_not_kept_twice(new_device):
    home, away = new_device(), new_device()
    tab = begin(home)
    send(away, first := export(home))
    look_at(away, tab.id, 100)
    look_at(home, tab.id, 200)
    assert [send(away, text).json()["added"] for text in (first, export(home))] == [0, 0]
    tab.play(move("resume", None, 300), move("flag", tab.squares("*")[0], 400))
    assert send(away, further := export(home)).json()["added"] == 1
    assert away.get(f"games/{tab.id}").json() == tab.read()
    look_at(away, tab.id, 500)
    assert send(away, further).json()["added"] == 0
    assert away.get("player").json()["games"] == 1


def test_an_unplayed_game_under_the_same_id_gives_way_once(new_device):
    home, away = new_device(), new_device()
    look_at(away, begin(home).id, 0)
    assert [send(away, export(home)).json()["added"] for _ in range(2)] == [1, 0]
    assert export(away) == export(home)
