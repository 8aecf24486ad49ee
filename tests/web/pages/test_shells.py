import json
import re
import struct
from datetime import date, timedelta
from hashlib import sha256

import pytest

from minewise.web.pages.assets import hashes_by_name
from tests.support.api import Tab, move

SHELL = {"Minewise-Shell": "1"}


@pytest.fixture
def backend():
    return "sqlite"


LEAD = re.compile(r'<script src="[^"]*/lead.js"></script>\n?|<div class="lead">.*?(?=<form)', re.DOTALL)


def read_terms(client, server):
    return json.loads(re.match(r"const TERMS=(.*?);", client.get(f"{server.url}/service-worker.js").text)[1])


def read_store(client, *recent):
    return client.post("offline/store", json={"today": str(date.today()), "recent": recent}).json()


def test_a_shell_is_the_same_for_everyone_and_sets_no_cookie(club, new_device):
    player, stranger = new_device(), new_device()
    tab = Tab(player)
    tab.claim({"mode": "adventure", "level": 1})
    tab.play(move("open", tab.read()["start"]))
    tab.win(900)
    player.patch("settings", json={"skin": "dark"})
    paths = [*read_terms(player, club)["shells"], *(game["path"] for game in read_store(player)["games"])]
    assert {"/", "/guide", "/train", "/adventure/8", f"/daily/{date.today() + timedelta(7)}"} < set(paths)
    for path in paths:
        ours, theirs = (device.get(club.url + path, headers=SHELL) for device in (player, stranger))
        assert (ours.status_code, ours.text) == (200, theirs.text), path
        assert "Set-Cookie" not in ours.headers
    # Straight from the server, a page differs only in the data that its script starts from, and in
    # what the start screen leads with, of which its shell holds both kinds.
    for path in ("/", "/adventure", "/adventure/1", "/daily", f"/daily/{date.today()}", "/relax"):
        pages = (player.get(club.url + path), stranger.get(club.url + path, headers=SHELL))
        assert len({LEAD.sub("", page.text).partition("<body")[2] for page in pages}) == 1, path


def test_the_service_worker_keeps_every_static_file(client, server):
    terms = read_terms(client, server)
    assert terms["files"] == hashes_by_name()
    name = "js/coach/live-coach.js"
    assert (
        sha256(client.get(server.url + terms["folder"] + name).content)
        .hexdigest()
        .startswith(terms["files"][name])
    )


def test_the_icons_are_what_the_manifest_says(client, server):
    icons = client.get(f"{server.url}/manifest.json").json()["icons"]
    assert {(icon["purpose"], icon["sizes"]) for icon in icons} >= {
        ("any", "192x192"),
        ("maskable", "512x512"),
    }
    for icon in icons:
        assert (
            "{}x{}".format(*struct.unpack(">II", client.get(server.url + icon["src"]).content[16:24]))
            == icon["sizes"]
        )


@pytest.mark.parametrize("setup", [{"mode": "adventure", "level": 1}, {"mode": "boss", "boss": 1}])
def test_a_stocked_board_becomes_the_game_that_it_promised(client, setup):
    [board] = client.post("offline/stock", json={"setup": setup, "count": 1}).json()
    tab = Tab(client)
    tab.claim(setup)
    batch = {"tab": tab.name, "first": 0, "moves": [], "deal": board.pop("deal")}
    assert board.items() <= client.post(f"games/{tab.id}/moves", json=batch).json().items()


@pytest.mark.parametrize(
    ("setup", "count", "words"),
    [
        ({"width": 9, "height": 9, "mines": 10}, 1, "not dealt ahead"),
        ({"mode": "daily", "day": str(date.today() + timedelta(11))}, 1, "has not begun"),
        ({"mode": "boss", "boss": 1}, 9, "count"),
    ],
)
def test_stock_has_its_limits(client, setup, count, words):
    assert words in client.post("offline/stock", json={"setup": setup, "count": count}).json()["message"]
