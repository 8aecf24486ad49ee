"""Plays a little of everything through the API, and reads back all that a player can see of it."""

import gzip
from datetime import date

from minewise.core.layout import Layout
from tests.support.api import BEGINNER_SETUP, Tab, move

INTERMEDIATE = {"width": 16, "height": 16, "mines": 40}


def begin(client, setup=INTERMEDIATE, game_id=None):
    tab = Tab(client, game_id)
    game = tab.claim(setup).raise_for_status().json()
    tab.play(move("open", game["start"] or (4, 4)))
    return tab


def clear(tab, clock_ms=9000):
    """As `Tab.win`, in few requests. A boss has several boards."""
    while (game := tab.read())["status"] == "playing":
        layout = Layout.from_rows(game["layout"])
        opens, covered = [], layout.grid.bits(tab.squares("."))
        for square in [*filter(None, [game["start"]]), *layout.grid.squares(covered)]:
            if (bit := layout.grid.bit(square)) & covered:
                opens.append(move("open", square, clock_ms))
                covered &= ~layout.flood(bit, covered)
        tab.play(*opens)
    return tab


def play_every_mode(client):
    """Returns the games' ids."""
    client.patch("settings", json={"skin": "garden", "hold_ms": 300})
    won = clear(begin(client))
    lost = begin(client)
    lost.play(*[move(kind, lost.squares("*")[0], 700) for kind in ("flag", "question", "unmark") * 50])
    lost.play(move("assist", None, 800), move("open", lost.squares("*")[0], 900))
    abandoned = begin(client)
    waiting = begin(client)
    waiting.play(move("flag", waiting.squares("*")[0], 1200), move("pause", None, 1300))
    no_guess = clear(begin(client, INTERMEDIATE | {"no_guess": True}))
    retry = Tab(client)
    retry.claim(INTERMEDIATE | {"no_guess": True}, retry_of=no_guess.id)
    relax = begin(client, INTERMEDIATE | {"mode": "relax"})
    relax.play(move("scan", relax.squares("*")[0], 50), move("open", relax.squares("*")[0], 60))
    daily = Tab(client)
    start = daily.claim({"mode": "daily", "day": str(date.today())}).json()["start"]
    daily.play()
    opening = {"tab": daily.name, "first": 0, "moves": [move("open", start)], "began_on": str(date.today())}
    client.post(f"games/{daily.id}/moves", json=opening).raise_for_status()
    tabs = [won, lost, abandoned, waiting, no_guess, clear(retry), clear(relax), clear(daily)]
    tabs += [clear(begin(client, {"mode": "adventure", "level": level})) for level in (1, 2, 3, 4)]
    tabs.append(clear(begin(client, {"mode": "boss", "boss": 1})))
    tabs.append(fight := begin(client, {"mode": "boss", "boss": 2}))
    fight.play(move("tick", None, 20_000))
    tabs.append(clear(begin(client, {"mode": "practice", "layout": ["*....*"] * 6, "beat_ms": 5000})))
    tabs.append(begin(client, BEGINNER_SETUP | {"mode": "relax", "mines": 20}))
    return [tab.id for tab in tabs]


def look_around(client, ids, today=None):
    today = today or date.today()
    paths = [f"overview?today={today}", f"calendar?today={today}", "settings", *(f"games/{id}" for id in ids)]
    seen = {path: client.get(path).raise_for_status().json() for path in paths}
    return seen | {"history.csv": client.get("history.csv").raise_for_status().text}


def export(client):
    """The file's text."""
    return gzip.decompress(client.get("export").raise_for_status().content).decode()
