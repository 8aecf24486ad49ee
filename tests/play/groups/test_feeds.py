import threading
import time
from contextlib import ExitStack, closing

import psycopg
import pytest

from minewise.play.groups.feeds import Feeds
from minewise.play.groups.snapshots import Topic
from minewise.play.groups.watchers import Event, PatchWatcher, Watcher
from minewise.store.database import Database
from minewise.store.groups import changes, members
from tests.support.groups import Racer, answer, following, let_time_pass, make_group, make_race, refusal
from tests.support.loops import run_apart
from tests.support.server import host


def until(events, condition):
    return next(event for event in events if condition(event))


def test_a_race_is_followed_until_the_watcher_is_removed(new_device, club_database):
    a, b = new_device(), new_device()
    path, group = make_group(a, b)
    with following(b, path) as events:
        before = next(events)
        race = make_race(a, path, "live")
        assert next(events) != before
    answer(a.patch(f"{path}/me", json={"name": "x\n\nevent: gone"}))
    answer(a.put(f"{race}/entry"))
    answer(a.post(f"{race}/countdown"))
    let_time_pass(club_database, race, 3500)
    with following(b, race) as events:
        # Nothing is written when the countdown ends.
        assert until(events, lambda race: race["phase"] == "running")["racers"][0]["name"] == "x event: gone"
        racer = Racer(a, race)
        racer.open(*racer.squares[:2])
        until(events, lambda race: race["racers"][0]["cleared"] > 0)
        answer(a.delete(f"{path}/members/{group['members'][1]['id']}"))
        assert list(events)[-2:] == ["gone", {}]


@pytest.mark.parametrize("backend", ["sqlite"])
def test_a_player_has_a_limit_of_streams(new_device):
    player = new_device()
    path, _ = make_group(player)
    with ExitStack() as streams:
        for _ in range(12):
            streams.enter_context(following(player, path))
        assert refusal(player.get(f"{path}/events")) == (429, "too_often")
    for _ in range(100):
        with player.stream("GET", f"{path}/events") as response:
            if response.status_code == 200:
                break
    assert response.status_code == 200, "closed streams are still counted"


@pytest.mark.parametrize("backend", ["sqlite"])
@pytest.mark.parametrize(("kind", "beat"), [(Watcher, Event()), (PatchWatcher, Event("{}"))])
def test_a_quiet_stream_gives_signs_of_life_and_then_ends(new_device, club_database, monkeypatch, kind, beat):
    monkeypatch.setattr(kind, "_USUAL_BEAT_SECONDS", 0.02)
    _, group = make_group(new_device())
    with club_database.reading() as transaction:
        [member] = members.find_members(transaction, group["id"])

    async def collect():
        with closing(Feeds(club_database)) as live:
            watcher = kind(member.player_id, time.monotonic())
            return [event async for event in live.follow(Topic(group["id"]), watcher, 1)]

    events = run_apart(collect())
    [state] = [event for event in events if '"changes":0' in event.data]
    assert set(events[events.index(state) + 1 :]) == {beat}


@pytest.mark.parametrize("reason", ["group_deleted", "not_a_member"])
def test_a_page_is_told_why_its_stream_is_gone(new_device, reason):
    a, b = new_device(), new_device()
    path, group = make_group(a, b)
    race = make_race(a, path)
    with following(b, path, patches=True) as of_group, following(b, race, patches=True) as of_race:
        assert next(of_group)["invite"] == next(of_race)["invite"] == group["invite"]
        answer(a.delete(path if reason == "group_deleted" else f"{path}/members/{group['members'][1]['id']}"))
        for events in (of_group, of_race):
            *earlier, name, data = events
            assert (name, data) == ("gone", {"reason": reason})
            assert not any("invite" in patch for patch in earlier), "the new invitation got out"


def test_a_rematch_is_shown_only_while_it_is_open(new_device, club_database):
    player = new_device()
    group, _ = make_group(player)
    race = make_race(player, group)
    Racer(player, race)
    answer(player.post(f"{race}/end"))
    rematch = make_race(player, group, rematch_of=race.rpartition("/")[2])
    assert rematch.endswith(answer(player.get(race))["rematch"])
    assert rematch.endswith(answer(player.get(f"{group}/races"))["past"][0]["rematch"])
    let_time_pass(club_database, rematch, 24 * 3_600_000 - 1500)
    with following(player, race) as events:
        # Nothing is written when its time runs out.
        until(events, lambda race: race["rematch"] is None)
    assert answer(player.get(race))["rematch"] is None
    assert [past["rematch"] for past in answer(player.get(f"{group}/races"))["past"]] == [None]


def test_every_race_of_a_series_leads_to_its_open_rematch(new_device):
    player = new_device()
    group, _ = make_group(player)
    apart, *series = [make_race(player, group, "live") for _ in range(2)]
    for asked_at in (0, 1, 0):
        answer(player.post(f"{series[-1]}/end"))
        series.append(make_race(player, group, "live", rematch_of=series[asked_at].rpartition("/")[2]))
        *earlier, latest = [answer(player.get(race)) for race in series]
        assert {race["rematch"] for race in earlier} == {latest["id"]}
    assert latest["rematch"] is answer(player.get(apart))["rematch"] is None


@pytest.mark.slow
def test_another_host_sees_a_race_and_it_survives_a_kill(club, new_device):
    player = new_device()
    group, _ = make_group(player)
    race = make_race(player, group)
    with (
        host(club.database, "--public-url", "https://Mines.example.org/") as other,
        other.client(cookies=player.cookies) as there,
    ):
        assert answer(there.get(f"{group}/invitation"))["url"].startswith("https://mines.example.org/invite#")
        with following(player, race) as events:
            assert next(events)["racers"] == []
            time_ms = Racer(there, race).win()["clock_ms"]
            other.kill()
            until(events, lambda race: [racer["time_ms"] for racer in race["racers"]] == [time_ms])


@pytest.mark.parametrize("backend", ["postgres"])
def test_postgres_notifies_a_listener_unless_it_is_behind_a_pooler(location, installs):
    told = threading.Event()
    with closing(Database(location)) as database, closing(changes.Listener(database.url, told.set)):
        for _ in range(2):
            for _ in range(300):
                with database.transaction() as transaction:
                    changes.announce(transaction, ["any"])
                if told.wait(0.1):
                    break
            assert told.is_set()
            with psycopg.connect(location, autocommit=True) as connection:
                cut = "SELECT pg_terminate_backend(pid, 9000) FROM pg_stat_activity "
                cut += "WHERE query LIKE 'LISTEN%' AND datname = current_database()"
                assert connection.execute(cut).fetchall() == [(True,)]
            told.clear()
    with installs.postgres().pooled(location) as pooled, closing(Database(pooled)) as database:
        before = set(threading.enumerate())
        listener = changes.Listener(database.url, told.set)
        for thread in set(threading.enumerate()) - before:
            thread.join(30)
        assert not listener.is_listening
