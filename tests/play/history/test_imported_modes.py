"""Which imported games set records, and that no route turns another game into one that does."""

import re

import pytest

from minewise.formats import ReplayMode, read_replay
from minewise.play.history.filters import Filters
from minewise.play.history.statistics import read_statistics
from minewise.play.players.identity import LOCAL_PLAYER
from tests.formats.builders import GAME, avf, rawvf
from tests.support.api import Tab, move
from tests.support.groups import share
from tests.support.past import INTERMEDIATE, begin, clear, export
from tests.support.replays import list_history, send, zip_up


def win(seconds, mode):
    events = [*GAME[:-2], *((1000 * seconds, *event[1:]) for event in GAME[-2:])]
    return rawvf(events, header=f"Mode: {mode}\nTimestamp: 2020-03-0{10 - seconds}T12:00Z").encode()


WINS = {"UPK": 2, "Cheat": 3, "Lucky": 4, "With undo": 5, "No Guess (strict)": 6, "Classic": 7}
FILES = {f"{seconds}.rawvf": win(seconds, mode) for mode, seconds in WINS.items()}
RECORDS = {"imported/4x3x2": 7000, "imported/4x3x2/no-guess": 6000}


def records_of(client):
    return client.get("overview").json()["best_ms"]


def as_0_2_0_wrote(text):
    return re.sub(r',"played_as":"[^"]+"', "", text)


def test_only_some_modes_set_records_and_every_route_keeps_the_mode(client, server, database):
    send(client, zip_up(FILES))
    history, text = list_history(client), export(client)
    assert records_of(client) == RECORDS
    assert [(game["game"].partition("mines")[2].lstrip(", "), game["ranked"]) for game in history] == [
        ("imported", "1"),
        ("No-Guess, imported", "1"),
        ("imported, unknown mode", "0"),
        ("imported, guesses forgiven", "0"),
        ("imported, hinted", "0"),
        ("imported, known board", "0"),
    ]
    assert read_statistics(database, LOCAL_PLAYER, Filters(source="imported")).view.totals.streaks == (2, 2)
    assert f"/review/{history[1]['id']}" in client.get(f"{server.url}/statistics?of=imported&view=top").text
    for game, data in zip(history, reversed(FILES.values()), strict=True):
        assert client.get(f"games/{game['id']}/review").json()["film"]["frames"]
        assert client.get(f"games/{game['id']}").json()["result"]["personal_best"] == (game["ranked"] == "1")
        for extension in ("evf", "rawvf"):
            copy = read_replay(client.get(f"games/{game['id']}/file.{extension}").content)
            assert (copy.mode, copy.played_at) == (read_replay(data).mode, read_replay(data).played_at)
    client.delete("player")
    client.post("import", content=text).raise_for_status()
    assert (list_history(client), records_of(client)) == (history, RECORDS)


@pytest.mark.parametrize("route", ["files", "export"])
def test_a_game_that_was_stored_without_its_mode_is_corrected_for_good(client, route):
    send(client, zip_up(FILES))
    history, text = list_history(client), export(client)
    client.delete("player")
    client.post("import", content=as_0_2_0_wrote(text)).raise_for_status()
    assert records_of(client) == {"imported/4x3x2": 2000}
    link = share(client, f"games/{history[-1]['id']}")
    stored = client.get("player").json()

    if route == "files":
        assert send(client, zip_up(FILES))[-1].items() >= {"imported": 0, "corrected": 5}.items()
    else:
        client.post("import", content=text).raise_for_status()
    assert client.post("import", content=as_0_2_0_wrote(text)).json() == {"games": 6, "added": 0}
    assert send(client, win(2, "Classic"))[-1].items() >= {"duplicates": 1, "corrected": 0}.items()
    assert (list_history(client), records_of(client), client.get("player").json()) == (
        history,
        RECORDS,
        stored,
    )
    assert client.get(link).json()["title"].endswith("known board")


def test_a_copy_that_lost_its_mode_does_not_overrule_the_original_in_one_zip(client):
    assert send(client, zip_up({"a": win(2, "Classic"), "b": win(2, "UPK")}))[-1]["imported"] == 1
    assert records_of(client) == {}


def test_a_garbled_name_is_corrected_by_its_file_and_not_by_an_old_export(client):
    send(client, avf(player="Fr閐閞ic".encode()))
    [game], text = list_history(client), export(client)
    assert send(client, avf(player="Frédéric".encode("cp1252")))[-1]["corrected"] == 1
    client.post("import", content=text).raise_for_status()
    send(client, client.get(f"games/{game['id']}/file.evf").content)
    assert client.get(f"games/{game['id']}/review").json()["source"].startswith("Frédéric · ")


def test_a_game_played_here_is_written_with_its_mode_and_date(client):
    def helped(kind, setup=INTERMEDIATE):
        (tab := begin(client, setup)).play(move(kind))
        return clear(tab)

    no_guess = INTERMEDIATE | {"no_guess": True}
    ordinary, retry = clear(begin(client)), Tab(client)
    retry.claim(INTERMEDIATE, retry_of=ordinary.id).raise_for_status()
    modes = {
        ordinary: ReplayMode.CLASSIC,
        clear(retry): ReplayMode.KNOWN_BOARD,
        clear(begin(client, no_guess)): ReplayMode.NO_GUESS,
        helped("assist"): ReplayMode.HINTED,
        helped("assist", no_guess): ReplayMode.HINTED,
        helped("auto_flag"): ReplayMode.HINTED,
    }
    ended = {game["id"]: game["ended"] for game in list_history(client)}
    for tab, mode in modes.items():
        for extension in ("evf", "rawvf"):
            assert read_replay(client.get(f"games/{tab.id}/file.{extension}").content).mode == mode
    send(client, client.get(f"games/{ordinary.id}/file.evf").content)
    assert [game["ended"] for game in list_history(client) if "imported" in game["game"]] == [
        ended[ordinary.id]
    ]
    relaxed = clear(begin(client, INTERMEDIATE | {"mode": "relax"}))
    assert client.get(f"games/{relaxed.id}/file.evf").status_code == 422


def test_a_links_viewer_is_given_no_name(new_device, club):
    owner, viewer = new_device(), new_device()
    data = rawvf(header="Program: Sweeper of Quillfeather").replace("Ann", "Quillfeather").encode()
    send(owner, data, name="Quillfeather.rawvf")
    [game] = list_history(owner)
    assert "Quillfeather" in owner.get(f"games/{game['id']}/review").text
    link = owner.put(f"games/{game['id']}/share").json()["url"]
    for answer in (viewer.get(link), viewer.get(link[link.index("shared/") :])):
        assert (answer.status_code, "Quillfeather" in f"{answer.text}{answer.headers}") == (200, False)
    for path in ("", "/review", "/file.evf", "/file.rawvf"):
        assert viewer.get(f"games/{game['id']}{path}").status_code == 404
    assert b"Quillfeather" not in owner.get(f"games/{game['id']}/file.rawvf").content
