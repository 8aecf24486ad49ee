"""Counts in a career stay true through deleting, importing and joining."""

from datetime import date

from tests.support.api import BEGINNER_SETUP, move
from tests.support.past import begin, clear, export

RELAX = BEGINNER_SETUP | {"mode": "relax", "mines": 20}
DAILY = {"mode": "daily", "day": str(date.today())}


def tallies(client):
    return [tuple(tally.values()) for tally in client.get("overview").json()["tallies"].values()]


def test_relax_tallies_are_those_of_the_history(new_device):
    home, away = new_device(), new_device()
    flawless, slipped = clear(begin(home, RELAX)), begin(home, RELAX)
    slipped.play(move("open", slipped.squares("*")[0], 60))
    clear(slipped)
    begin(home, RELAX)
    both = export(home)
    assert tallies(home) == [(2, 1)]
    home.delete(f"games/{flawless.id}").raise_for_status()
    away.post("import", content=export(home)).raise_for_status()
    assert tallies(home) == tallies(away) == [(1, 0)]
    for _ in range(2):
        home.post("import", content=both).raise_for_status()
        assert tallies(home) == [(2, 1)]
    away.delete(f"games/{slipped.id}").raise_for_status()
    assert tallies(away) == []
    clear(begin(away, RELAX))
    code = home.post("player/recovery-code").json()["code"]
    away.post("player/join", json={"code": code, "bring_games": True}).raise_for_status()
    assert tallies(home) == [(3, 2)]


def test_a_dailys_attempts_add_up_and_outlast_their_games(new_device):
    def attempts():
        [day] = home.get("calendar").json()["days"].values()
        return day["attempts"]

    home, away = new_device(), new_device()
    for device in (home, home, away):
        tab = begin(device, DAILY)
        tab.play(move("open", tab.squares("*")[0], 60))
    for _ in range(2):
        home.post("import", content=export(away)).raise_for_status()
        assert attempts() == 3
    assert home.delete(f"losses?before_ms={2**44}").json() == {"deleted": 3}
    home.post("import", content=export(away)).raise_for_status()
    assert attempts() == 3


def test_a_quick_daily_travels_in_an_export_apart_from_the_full_one(new_device):
    home, away = new_device(), new_device()
    clear(begin(home, DAILY | {"quick": True}))
    away.post("import", content=export(home)).raise_for_status()
    calendar = away.get("calendar").json()
    assert calendar == home.get("calendar").json()
    assert (calendar["days"], calendar["quick_days"][DAILY["day"]]["cleared"]) == ({}, True)
    assert list(away.get("overview").json()["best_ms"]) == ["daily/8x8x10"]
