"""An imported game is one game, whatever date it was given."""

import json
from hashlib import sha256

import pytest

from tests.formats.builders import GAME, avf, rawvf
from tests.support.blunders import FATAL, LAYOUT, START
from tests.support.groups import share
from tests.support.past import export
from tests.support.replays import list_history, send, zip_up

CLICKS = [
    (1000 * turn, kind, 16 * x, 16 * y) for turn, (x, y) in enumerate([START, FATAL]) for kind in ("lc", "lr")
]
UNFINISHED = avf([*GAME[:5], (7770, "mv", 9, 9)])
FILES = zip_up({"won.avf": avf(), "lost.rawvf": rawvf(CLICKS, rows=LAYOUT), "left.avf": UNFINISHED})
"""No file names a time zone."""


@pytest.mark.parametrize("route", ["join", "export"])
def test_the_same_replays_in_summer_and_winter_time_merge_as_one(new_device, route):
    summer, winter = new_device(), new_device()
    send(summer, FILES, zone=120)
    send(winter, FILES, zone=60)
    history, stored_kb = list_history(winter), winter.get("player").json()["stored_kb"]
    assert len(history) == 3
    assert history != list_history(summer)
    [won] = (game["id"] for game in history if game["outcome"] == "won")
    links = [share(device, f"games/{won}") for device in (summer, winter)]
    if route == "join":
        code = winter.post("player/device-code").json()["code"]
        summer.post("player/join", json={"code": code, "bring_games": True}).raise_for_status()
    else:
        assert winter.post("import", content=export(summer)).json() == {"games": 3, "added": 0}
    assert (list_history(winter), winter.get("player").json()["stored_kb"]) == (history, stored_kb)
    assert [new_device().get(link).status_code for link in links] == [200, 200]


def test_an_unfinished_game_is_known_again_from_its_download(client):
    send(client, UNFINISHED)
    [game] = list_history(client)
    for extension in ("evf", "rawvf"):
        assert send(client, client.get(f"games/{game['id']}/file.{extension}").content)[-1]["duplicates"] == 1


def rename(game_id):
    return sha256(game_id.encode()).hexdigest()[:32]


@pytest.mark.parametrize("has_originals", [True, False])
def test_an_old_export_that_holds_copies_imports_as_one(client, has_originals):
    send(client, FILES)
    ids = {game["outcome"]: game["id"] for game in list_history(client)}
    client.post("training/study", json={"game": ids["lost"]}).raise_for_status()
    header, *games, _ = map(json.loads, export(client).splitlines())
    [mistake] = header["training"]["mistakes"]
    copies = [
        game
        | {"id": rename(game["id"])}
        | {key: game[key] + 3_600_000 for key in ("created_ms", "updated_ms")}
        for game in games
    ]
    games = [*games * has_originals, *copies]
    copied = mistake | {"id": rename(mistake["id"]), "game_id": rename(ids["lost"])}
    header["training"]["mistakes"] = [*[mistake] * has_originals, copied]
    text = "\n".join(map(json.dumps, [header, *games, {"games": len(games)}]))
    client.delete("player")

    assert [client.post("import", content=text).json()["added"] for _ in range(2)] == [3, 0]
    assert send(client, FILES)[-1]["duplicates"] == 3
    assert {game["outcome"]: game["id"] for game in list_history(client)} == ids
    mistakes = json.loads(export(client).partition("\n")[0])["training"]["mistakes"]
    assert [mistake["game_id"] for mistake in mistakes] == [ids["lost"]]
