"""A date is in the offset that the player's zone had on that date, whatever it has today."""

from datetime import UTC, date, datetime

import pytest

from minewise.play.history.filters import Filters
from minewise.play.history.statistics import read_statistics
from minewise.play.players.identity import LOCAL_PLAYER
from minewise.play.zones import find_zone, start_of_day_ms
from tests.formats.builders import avf

NEW_YORK = {"time_zone": "America/New_York", "zone": -300}
"""As a browser says it in January."""


def import_game(client, began, **zone):
    replay = avf(summary=f"[3|W4H3M2|{began}|B4T3.50]".encode())
    return client.post("replays", content=replay, params=zone)


def ended(client, **zone):
    return client.get("history.csv", params=zone).text.splitlines()[1].split(",")[0]


@pytest.mark.parametrize(
    ("began", "local", "utc"),
    [
        ("3.6.2020.23:14:00", "2020-06-03T23:14:02-04:00", "2020-06-04T03:14:02+00:00"),
        ("3.1.2020.23:14:00", "2020-01-03T23:14:02-05:00", "2020-01-04T04:14:02+00:00"),
    ],
)
def test_a_local_time_is_read_and_written_in_its_own_season(client, began, local, utc):
    import_game(client, began, **NEW_YORK).raise_for_status()
    assert (ended(client, **NEW_YORK), ended(client)) == (local, utc)


@pytest.mark.parametrize("time", ["00:30:00", "23:14:00"])
def test_the_date_filter_finds_a_game_on_the_day_that_it_was_played(client, database, time):
    def count(day):
        filters = Filters(since=date(2020, 6, day), until=date(2020, 6, day), **NEW_YORK)
        return read_statistics(database, LOCAL_PLAYER, filters).view.totals.games

    import_game(client, f"3.6.2020.{time}", **NEW_YORK)
    assert [count(day) for day in (2, 3, 4)] == [0, 1, 0]


def test_a_name_that_is_not_known_yields_to_an_offset_and_is_refused_without_one(client, server):
    for name in ("Mars/Olympus", "../etc", "America", "\0"):
        refusal = import_game(client, "3.6.2020.23:14:00", time_zone=name)
        assert (refusal.status_code, "such as America/New_York" in refusal.text) == (422, True)
        assert client.get(f"{server.url}/statistics", params={"time_zone": name}).status_code == 422
    import_game(client, "3.6.2020.23:14:00", time_zone="Mars/Olympus", zone=120)
    assert ended(client) == "2020-06-03T21:14:02+00:00"


@pytest.mark.parametrize(
    ("name", "day", "start"),
    [
        # Chrome gives this old name, which some systems' own lists leave out.
        ("Asia/Calcutta", date(2020, 6, 3), datetime(2020, 6, 2, 18, 30, tzinfo=UTC)),
        # That midnight was skipped.
        ("America/Sao_Paulo", date(2018, 11, 4), datetime(2018, 11, 4, 3, tzinfo=UTC)),
        # That one came twice.
        ("America/Havana", date(2020, 11, 1), datetime(2020, 11, 1, 4, tzinfo=UTC)),
    ],
)
def test_where_a_day_begins(name, day, start):
    assert start_of_day_ms(day, find_zone(name, None)) == start.timestamp() * 1000
