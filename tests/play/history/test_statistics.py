import re
from pathlib import Path

import pytest

import minewise
from minewise.play.history.filters import Filters
from minewise.play.history.statistics import read_statistics
from minewise.play.history.table import show_title
from minewise.play.players.identity import LOCAL_PLAYER
from minewise.web.pages.charts import lay_out
from tests.support.api import Tab, move
from tests.support.seeding import seed_game


def test_totals_streaks_records_and_pages(client, database):
    for game, outcome in enumerate("WWWLWW" + "L" * 16 + "W"):
        tab = Tab(client, seed_game(database)[0])
        if game != 1:
            tab.play(move("flag", (0, 5)))
        layout = tab.squares("." if outcome == "W" else "*")
        tab.play(*[move("open", square, 30_000 - 1000 * game) for square in layout])
    statistics = read_statistics(database, LOCAL_PLAYER, Filters(page=99))
    [category], report, totals = statistics.categories, statistics.view, statistics.view.totals
    assert (show_title(category.title), totals.games, totals.won, totals.count("M")) == (
        "Beginner",
        23,
        6,
        17,
    )
    bests = read_statistics(database, LOCAL_PLAYER, Filters(view="records")).view.bests
    assert (bests.time_ms, bests.no_flags_ms) == (8000, 29_000)
    assert totals.streaks == (1, 3)
    assert [seconds for _, seconds in report.seconds] == [30, 29, 28, 26, 25, 8]
    assert (report.page, [game.clock_ms for game in report.history]) == (2, [28_000, 29_000, 30_000])


@pytest.mark.parametrize(("games", "streaks"), [("w", (0, 0)), ("WwW", (2, 2)), ("WWlwwwW", (1, 2))])
def test_a_win_with_hints_is_left_out_of_streaks_and_charts(client, database, server, games, streaks):
    """Lower case is a game with hints."""
    for outcome in games:
        tab = Tab(client, seed_game(database)[0])
        if outcome.islower():
            tab.play(move("assist"))
        tab.play(*[move("open", square, 9000) for square in tab.squares("*" if outcome == "l" else ".")])
    report = read_statistics(database, LOCAL_PLAYER, Filters()).view
    assert report.totals.streaks == streaks
    assert len(report.seconds) == games.count("W")
    captions = re.findall(r"<figcaption>.*<small>(.*)</small>", client.get(f"{server.url}/statistics").text)
    assert captions == (["each win that counts for records"] * 2 if "W" in games else [])


def test_a_long_history_is_averaged_into_a_chart_with_round_ticks():
    chart = lay_out([(game, 10.0 + game % 2 * 10) for game in range(800)])
    assert (len(chart.points), chart.games_a_point) == (80, 10)
    assert chart.ticks == ["20", "15", "10", "5", "0"]
    assert {y for _, y in chart.points} == {25.0}


def test_the_guides_figures_are_the_ones_that_the_docs_measure():
    guide = (Path(minewise.__file__).parent / "web/templates/coach/guide.html").read_text(encoding="utf-8")
    docs = (Path(__file__).parents[3] / "benchmarks/README.md").read_text(encoding="utf-8")
    figures = re.findall(r"\d+\.\d%", guide)
    assert len(figures) == 24
    assert [figure for figure in figures if f"| {figure}" not in docs] == []
