"""Filters, tables, ranks and deleting, on a history whose every answer is known."""

import re
from datetime import UTC, date, datetime

import pytest

from minewise.core.game import GameState, Rules
from minewise.core.layout import Layout
from minewise.core.moves import Move, MoveKind
from minewise.formats import Clicks
from minewise.game.session import Session
from minewise.modes.base.mode import ModeState, Nothing
from minewise.modes.classic.rules import Classic
from minewise.modes.imported.rules import Imported, Origin
from minewise.play.games.saved import GameRow
from minewise.play.history.filters import Filters
from minewise.play.history.statistics import read_statistics
from minewise.play.players.identity import LOCAL_PLAYER
from minewise.play.transfer.merging import merge_games
from tests.support.oversize import repeat_game
from tests.support.past import INTERMEDIATE, begin, clear, export, play_every_mode
from tests.support.seeding import seed_game

TWO = (["..*.."] * 4, "open 0 0, open 4 0")
THREE = (["..*..*."] + ["..*...."] * 3, "open 0 0, open 6 3, open 3 0, open 4 0, open 6 0")
GAMES = {
    "first": (*TWO, 9000),
    "lost": (TWO[0], "open 0 0, open 2 0", 1000),
    "flagged": (TWO[0], "open 0 0, flag 2 0, open 0 0, open 4 0", 7000),
    "dropped": (TWO[0], "open 0 0", 0),
    "slower": (*TWO, 8000),
    "wide": (*THREE, 6000),
    "imported": (*TWO, 2000),
    "best": (*TWO, 4000),
}
"""One a day, from the first of March 2020."""


def noon_ms(day):
    return int(datetime(2020, 3, day, 12, tzinfo=UTC).timestamp() * 1000)


@pytest.fixture(autouse=True)
def _history(server, database):
    games = []
    for day, (name, (rows, clicks, time_ms)) in enumerate(GAMES.items(), 1):
        layout = Layout.from_rows(rows)
        size = (layout.width, layout.height, len(layout.mines))
        mode, extra = (
            (Imported(*size), Origin("", "", Clicks(3)))
            if name == "imported"
            else (Classic(*size), Nothing())
        )
        game = Session(name, mode, ModeState(GameState(Rules(layout.grid, size[2]), layout), extra), None)
        for index, (kind, x, y) in enumerate(map(str.split, clicks.split(","))):
            game.log.add([made := Move(MoveKind(kind), (int(x), int(y)), time_ms if index else 0)])
            game.state = mode.apply(game.state, made)
        if name != "dropped":
            game.finish()
        games.append(GameRow(game, updated_ms=noon_ms(day), order_ms=noon_ms(day)))
    merge_games(database, LOCAL_PLAYER, games, None)


def names(games):
    return " ".join(game.game_id for game in games)


def test_filters_and_orders(database):
    cases = [
        ({}, "best slower flagged lost first"),
        ({"outcome": "dropped"}, "dropped"),
        ({"outcome": "won", "flags": "without", "sort": "oldest"}, "first slower best"),
        ({"source": "imported"}, "imported"),
        ({"size": "5x4x4", "sort": "time"}, "imported best flagged slower first lost"),
        ({"mode": "classic", "least_3bv": 3}, "wide"),
        ({"mode": "daily"}, ""),
        ({"size": "any", "most_3bv": 2, "flags": "with"}, "flagged"),
        ({"size": "any", "since": date(2020, 3, 6), "sort": "size"}, "best imported wide"),
        ({"since": date(2020, 3, 2), "until": date(2020, 3, 3), "zone": 0}, "flagged lost"),
        ({"since": date(2020, 3, 2), "until": date(2020, 3, 3), "zone": 780}, "lost first"),
    ]
    for fields, expected in cases:
        assert names(read_statistics(database, LOCAL_PLAYER, Filters(**fields)).view.history) == expected, (
            fields
        )


def test_the_tables_and_the_dropped_games(database, client, server):
    def view(**fields):
        return read_statistics(database, LOCAL_PLAYER, Filters(**fields)).view

    top = view(view="top")
    assert [names(top[figure]) for figure in ("time", "pace", "ioe")] == [
        *["best flagged slower first"] * 2,
        "first slower best flagged",
    ]
    records = view(view="records", source="played", size="5x4x4")
    assert (names(records.records), names(records.by_bbbv)) == ("best flagged first", "best")
    assert (view().folded, view().today.games) == (1, 0)
    page = client.get(f"{server.url}/statistics?since=&sort=outcome").text
    assert "<dt>Win rate</dt><dd>67%</dd>" in page
    assert "<dt>Win rate without dropped games</dt><dd>80%</dd>" in page


def test_no_figure_compares_games_of_different_ladders(database, client, server):
    def read(**fields):
        return read_statistics(database, LOCAL_PLAYER, Filters(size="any", **fields))

    games, top, records = (read(view=view).view for view in ("games", "top", "records"))
    assert (games.totals.won, games.averages, games.seconds, games.paces) == (6, [], [], [])
    assert not any([*top.values(), records.records, records.by_bbbv, *vars(records.bests).values()])
    assert [ladder.time_ms for ladder in read().ladders] == [4000, 2000, 6000]
    page = client.get(f"{server.url}/statistics?view=records&size=any&flags=without").text
    assert ("Cut by" in page, "view=records&amp;flags=without&amp;of=classic%2F5x4x4" in page) == (
        False,
        True,
    )
    only_one = read(view="records", until=date(2020, 3, 5), zone=0)
    assert (len(only_one.ladders), names(only_one.view.records)) == (1, "flagged first")


def test_the_means_are_of_the_latest_wins_on_one_ladder(database, client):
    client.post("import", content=repeat_game(export(client), 1)).raise_for_status()
    [average] = read_statistics(database, LOCAL_PLAYER, Filters(of="classic/5x4x4")).view.averages
    assert (average.wins, average.time_ms) == (5, 7400)


def test_a_games_figures_and_rank(client):
    flagged = client.get("games/flagged/figures").json()
    assert (
        flagged.items() >= {"3bv_solved": 2, "ioe": 0.5, "left": {"count": 3, "wasted": 1}, "zini": 2}.items()
    )
    assert flagged["rank"] == {"counts": True, "of": 4, "time": 2, "pace": 2, "ioe": 4}
    lost = client.get("games/lost/figures").json()
    assert (lost["3bv_solved"], lost["3bv"], lost["3bv_per_second"], lost["estimated_ms"]) == (1, 2, 1, 2000)
    assert lost["rank"].items() >= {"counts": False, "of": 5, "time": 1}.items()
    assert client.get("games/imported/figures").json()["left"] == {"count": 3, "wasted": 1}


def test_deleting_takes_only_what_was_named(client, database):
    def left():
        return {row.split(",")[-1] for row in client.get("history.csv").text.splitlines()[1:]}

    assert client.get(f"losses?before_ms={noon_ms(2)}").json() == {"lost": 0, "abandoned": 0}
    assert client.get(f"losses?before_ms={noon_ms(9)}").json() == {"lost": 1, "abandoned": 1}
    assert client.delete(f"losses?before_ms={noon_ms(9)}").json() == {"deleted": 1}
    assert client.delete("games/best").is_success
    assert left() == GAMES.keys() - {"lost", "best"}
    assert client.get("overview").json()["best_ms"]["classic/5x4x4"] == 7000
    assert client.delete(f"losses?before_ms={noon_ms(9)}&abandoned=true").json() == {"deleted": 1}
    assert client.get("player").json()["stored_kb"] == 2 * len(left())
    assert client.delete(f"games/{seed_game(database)[0]}").status_code == 409


@pytest.mark.parametrize("view", ["top", "records"])
def test_the_views_of_records_list_every_size_that_has_one(client, server, view):
    for setup in (INTERMEDIATE, INTERMEDIATE | {"width": 12}, INTERMEDIATE | {"mode": "relax"}):
        clear(begin(client, setup))
    page = client.get(f"{server.url}/statistics?view={view}&of=classic/intermediate").text
    sizes = re.search(r'<nav class="kinds".*?</nav>', page, re.DOTALL)[0]
    links = re.findall(rf'href="\?view={view}&amp;of=(.*?)"( aria-current)?', sizes)
    assert links[-2:] == [("classic%2F12x16x40", ""), ("classic%2Fintermediate", " aria-current")]
    assert "relax" not in sizes


def test_the_page_opens_after_games_of_every_mode(client, server):
    """Where a size stands in most categories, a boss's has its number."""
    play_every_mode(client)
    for view in ("games", "top", "records"):
        assert client.get(f"{server.url}/statistics?view={view}").status_code == 200
