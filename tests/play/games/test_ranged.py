import pytest

from minewise import Layout, measure
from minewise.formats import read_replay
from tests.support.api import BEGINNER_SETUP, Tab, move
from tests.support.past import INTERMEDIATE, begin, clear, export, look_around
from tests.support.replays import list_history, send

RANGED = INTERMEDIATE | {"mode": "ranged", "least_3bv": 30, "most_3bv": 35}


def layout_of(tab):
    return Layout.from_rows(tab.read()["layout"])


def test_a_win_is_in_its_range_and_is_counted_as_practice(client):
    result = clear(begin(client, RANGED)).read()["result"]
    assert 30 <= result["3bv"] <= 35
    assert (result["unranked"], result["personal_best"]) == ("A practice board sets no record.", False)
    assert client.get("overview").json()["best_ms"] == {}
    [row] = list_history(client)
    assert (row["game"], row["ranked"]) == ("Practice Intermediate, 3BV 30\N{EN DASH}35", "0")
    assert row["category"] == "practice"


def test_it_displaces_no_classic_game_and_no_other_range(client):
    for setup in (INTERMEDIATE, RANGED, RANGED | {"most_3bv": 30}):
        begin(client, setup)
    assert {game["path"] for game in client.get("overview").json()["waiting"]} == {
        "/classic/intermediate",
        "/practice/intermediate/30-35",
        "/practice/intermediate/30-30",
    }


def test_the_first_open_may_be_only_safe(client):
    tab = Tab(client)
    # An opening there would leave a 3BV of 188 at most.
    tab.claim(RANGED | {"mines": 60, "least_3bv": 196, "most_3bv": 196, "first_open": "safe"})
    assert tab.play(move("open", (8, 8)))["rows"][8][8] in "12345678"
    assert measure(layout_of(tab)).bbbv == 196


def test_a_retry_may_start_anywhere(client):
    won, retry = clear(begin(client, RANGED)), Tab(client)
    game = retry.claim(RANGED, retry_of=won.id).json()
    assert (game["start"], game["layout"]) == (None, won.read()["layout"])


def test_its_replay_file_sets_no_record_either(client):
    tab = clear(begin(client, RANGED))
    file = client.get(f"games/{tab.id}/file.evf").content
    assert read_replay(file).layout == layout_of(tab)
    send(client, file)
    assert [row["ranked"] for row in list_history(client)] == ["0", "0"]


def test_it_survives_an_export_and_is_reviewed(client, club):
    ids = [clear(begin(client, RANGED)).id, begin(client, RANGED).id]
    with club.client() as other:
        assert other.post("import", content=export(client)).json() == {"games": 2, "added": 2}
        assert look_around(other, ids) == look_around(client, ids)
        assert other.get(f"games/{ids[0]}/review").json()["film"]


def test_a_range_that_is_not_reached_is_refused_at_the_first_try(client):
    tab = Tab(client)
    tab.claim(RANGED | BEGINNER_SETUP | {"mines": 1})
    answer = tab.send(move("open", (0, 0)))
    assert (answer.status_code, answer.json()["error"]) == (422, "no_board")
    assert "3BV of 30 to 35 was found for this size and start. The nearest had" in answer.json()["message"]


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({"least_3bv": 0}, "from 1 to 10000"),
        ({"most_3bv": 10**9}, "from 1 to 10000"),
        ({"most_3bv": 29}, "lower end first"),
        ({"least_3bv": 217, "most_3bv": 300}, "cannot be more than 216"),
    ],
)
def test_an_impossible_range_starts_no_game(client, terms, words):
    answer = Tab(client).claim(RANGED | terms)
    assert answer.status_code == 422
    assert words in answer.json()["message"]


def test_the_usual_range_of_a_size_comes_with_its_sample(client):
    usual = client.get("usual-3bv", params=INTERMEDIATE).json()
    inside = [
        n for bbbv, n in usual["boards"].items() if usual["least_3bv"] <= int(bbbv) <= usual["most_3bv"]
    ]
    assert 0.9 <= sum(inside) / sum(usual["boards"].values()) < 0.93
    assert client.get("usual-3bv", params=INTERMEDIATE | {"width": 101}).status_code == 422
