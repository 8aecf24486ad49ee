from datetime import UTC, date, datetime

from minewise.play.training.progress import Progress, save_progress
from minewise.store import tables
from tests.support.api import Tab, move
from tests.support.groups import Racer, answer, clearing_squares, make_group, make_race, refusal

TODAY = datetime.now(UTC).date()


def clear(client, setup, clock_ms, *before):
    tab = Tab(client)
    answer(tab.claim(setup))
    moves = [*before, *(move("open", square, clock_ms) for square in clearing_squares(tab.play()))]
    batch = {"tab": tab.name, "first": 0, "moves": moves, "began_on": str(TODAY)}
    assert answer(client.post(f"games/{tab.id}/moves", json=batch))["status"] == "won"
    return tab


def clear_daily(client, clock_ms, *before, day=TODAY):
    return clear(client, {"mode": "daily", "day": str(day)}, clock_ms, *before)


def scores(rows):
    return [(row["name"], row["value"]) for row in rows]


def test_the_daily_table_ranks_first_attempts_and_guards_its_replays(new_device):
    a, b, c, d = (new_device() for _ in range(4))
    path, group = make_group(a, b, c, d)
    clear_daily(a, 9000)
    clear_daily(a, 10)
    clear_daily(b, 5000)
    clear_daily(c, 20, move("assist"))
    clear_daily(d, 30, day=date(2024, 1, 1))
    table = answer(d.get(f"{path}/daily?today={TODAY}"))
    assert [(row["name"], row["time_ms"], row["streak"]) for row in table["rows"]] == [
        ("B", 5000, 1),
        ("A", 9000, 1),
    ]
    assert ([row["name"] for row in table["others"]], table["can_watch"]) == (["C"], False)
    assert scores(answer(d.get(f"{path}/tables?today={TODAY}"))["week"]) == [("B", 4), ("A", 3), ("C", 1)]
    assert answer(d.get(f"{path}/tables?today={TODAY}"))["daily"] == table
    replay = f"{path}/daily/{TODAY}/replays/{group['members'][1]['id']}"
    assert refusal(d.get(replay)) == (403, "locked")
    assert answer(a.get(replay))["title"].startswith("Daily")

    answer(b.patch(f"{path}/me", json={"hides_figures": True}))
    answer(c.delete("player"))
    table = answer(a.get(f"{path}/daily?today={TODAY}"))
    assert [row["name"] for row in table["rows"] + table["others"]] == ["A"]
    assert refusal(a.get(replay)) == (404, "not_found")


def test_the_quick_daily_keeps_a_streak_but_enters_no_table(new_device):
    a, b = new_device(), new_device()
    path, group = make_group(a, b)
    clear(a, {"mode": "daily", "day": str(TODAY), "quick": True}, 10)
    clear_daily(b, 5000)
    found = answer(a.get(f"{path}/tables?today={TODAY}"))
    assert [row["name"] for row in found["daily"]["rows"]] == ["B"]
    assert [(row["name"], row["is_cleared"], row["streak"]) for row in found["daily"]["others"]] == [
        ("A", False, 1)
    ]
    assert (scores(found["week"]), found["daily"]["can_watch"]) == ([("B", 4)], False)
    assert refusal(a.get(f"{path}/daily/{TODAY}/replays/{group['members'][1]['id']}")) == (403, "locked")


def test_best_times_and_ratings_leave_out_hidden_members(new_device, club_database):
    a, b = new_device(), new_device()
    path, group = make_group(a, b)
    setup = {"width": 16, "height": 16, "mines": 40, "no_guess": True, "marked_start": True}
    for client, clock_ms in ((a, 7000), (a, 8000), (b, 6000)):
        clear(client, setup, clock_ms)
    progress = Progress.model_validate({"overall": {"rating": 1234.0, "puzzles": 3}})
    with club_database.transaction() as transaction:
        member = transaction.execute(tables.members.select().filter_by(id=group["members"][1]["id"])).one()
        save_progress(transaction, member.player_id, progress)

    def read():
        found = answer(a.get(f"{path}/tables"))
        return {best["title"]: scores(best["rows"]) for best in found["best_ms"] if best["rows"]}, scores(
            found["ratings"]
        )

    assert read() == ({"Intermediate No-Guess": [("B", 6000), ("A", 7000)]}, [("B", 1234)])
    answer(b.patch(f"{path}/me", json={"hides_figures": True}))
    assert read() == ({"Intermediate No-Guess": [("A", 7000)]}, [])


def test_a_finished_game_is_shared_until_its_link_is_withdrawn(new_device):
    player, other, stranger = new_device(), new_device(), new_device()
    unfinished = Tab(player)
    unfinished.claim()
    assert refusal(player.put(f"games/{unfinished.id}/share")) == (409, "conflict")
    game = f"games/{clear_daily(player, 5000, day=date(2024, 1, 1)).id}"
    race = make_race(player, make_group(player)[0])
    Racer(player, race).win()
    answer(player.post(f"{race}/end"))
    links = {}
    for path in (game, race):
        assert answer(player.get(f"{path}/share"))["url"] is None
        links[path] = answer(player.put(f"{path}/share"))["url"]
        assert answer(player.put(f"{path}/share"))["url"] == links[path]
    code = answer(other.post("player/recovery-code"))["code"]
    answer(player.post("player/join", json={"code": code, "bring_games": True}))
    for path, link in links.items():
        shared = link[link.index("shared/") :]
        assert answer(stranger.get(shared))["film"]
        answer(other.delete(f"{path}/share"))
        assert answer(other.put(f"{path}/share"))["url"] != link
        assert refusal(stranger.get(shared)) == (404, "not_found")
