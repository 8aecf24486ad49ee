import csv
import io

import pytest

from minewise.formats import read_replay
from minewise.formats.links import write_code
from tests.support.api import Tab, move
from tests.support.careers import unlock
from tests.support.seeding import BEGINNER, seed_game

COIN_TOSS = ["..*.*", "..*..", "..***", "....."]
"""A wall of mines seals four squares that hide one more."""


def fresh(client, database, *layout):
    return Tab(client, seed_game(database, *layout)[0])


def history(client):
    return list(csv.DictReader(io.StringIO(client.get("history.csv").content.decode("utf-8-sig"))))


def test_an_assisted_win_sets_no_record(client, database):
    tab = fresh(client, database)
    assert tab.play(move("assist"))["assisted"]
    assert tab.win(1000)["result"]["unranked"] == "A game with hints sets no record."
    assert client.get("overview").json()["best_ms"] == {}


def test_a_challenge_link_says_that_its_time_had_help(client, database, server):
    tab = fresh(client, database)
    tab.play(move("assist"))
    code = tab.win(1000)["challenge"].removeprefix("/open#")
    assert "in 1.000 s with hints." in client.get(f"{server.url}/board/{code}").text


def test_the_daily_result_tells_of_a_hint_from_any_attempt(client):
    for first_moves in ([move("assist")], []):
        tab = Tab(client)
        tab.claim({"mode": "daily", "day": "2026-01-05"})
        tab.play(move("open", (4, 4)), *first_moves)
    assert tab.win(5000)["result"]["story"]["share"].endswith("on attempt 2, with hints.")


def test_a_boss_fight_takes_no_hint_and_is_reviewed_across_its_boards(client, database):
    unlock(database)
    tab = Tab(client)
    tab.claim({"mode": "boss", "boss": 1})
    tab.play()
    assert tab.send(move("assist")).json()["message"] == "There are no hints in a boss fight."
    while (game := tab.read())["status"] == "playing":
        begun = any(symbol.isdigit() for symbol in "".join(game["rows"]))
        tab.play(move("open", tab.squares(".")[0] if begun else game["start"]))
    film = client.get(f"games/{tab.id}/review").json()["film"]
    assert any(frame["layout"] for frame in film["frames"])
    assert film["efficiency"] is None
    assert last_rows(film) == "".join(game["rows"])


def last_rows(film):
    cells = list("".join(film["rows"]))
    for frame in film["frames"]:
        for square, symbol in frame["changes"]:
            cells[square] = symbol
    return "".join(cells)


def test_a_review_waits_for_the_end_and_its_frames_give_the_final_board(client, database):
    tab = fresh(client, database)
    assert client.get(f"games/{tab.id}/review").status_code == 409
    game = tab.play(move("question", (0, 5), 100), move("flag", (3, 5), 200), move("open", (3, 4), 5200))
    film = client.get(f"games/{tab.id}/review").json()["film"]
    assert last_rows(film) == "".join(game["rows"])
    assert film["review"]["verdict"].startswith("Avoidable: row 5, column 4 had to be a mine")
    assert [wait["duration_ms"] for wait in film["review"]["hesitations"]] == [5000]


def test_sonar_findings_count_as_known_in_a_review(client):
    tab = Tab(client)
    tab.claim({"mode": "relax", "width": 30, "height": 16, "mines": 99})
    tab.play(move("open", (0, 0)))
    far = tab.squares(".")[-1]
    tab.play(move("scan", far), move("open", far))
    Tab(client).claim(tab.read()["setup"])
    assert (
        client.get(f"games/{tab.id}/review").json()["film"]["review"]["moves"][-1]["judgement"]
        == "proved_safe"
    )


def test_each_game_counts_once_with_the_cause_of_a_loss(client, database):
    won = fresh(client, database)
    won.win(2000)
    won.send(move("open", (3, 4), 2000))
    fresh(client, database).play(move("open", (3, 4)))
    unlucky = fresh(client, database, COIN_TOSS)
    unlucky.play(*[move("open", (x, 3)) for x in (2, 3, 4)])
    assert unlucky.play(move("open", (4, 0)))["result"]["cause"] == "bad_luck"
    left, undone = fresh(client, database), fresh(client, database)
    Tab(client).claim()
    undone.claim()
    assert [(game["id"], game["outcome"]) for game in history(client)][3:] == [(left.id, "abandoned")]
    assert [(game["outcome"], game["cause"]) for game in history(client)][:3] == [
        ("won", ""),
        ("lost", "mistake"),
        ("lost", "bad_luck"),
    ]


@pytest.mark.parametrize("extension", ["evf", "rawvf"])
def test_a_classic_game_exports_as_a_replay_timed_from_its_first_open(client, database, extension):
    tab = Tab(client, seed_game(database, opened=None)[0])
    tab.play(move("flag", (3, 4)), move("open", (0, 0), 1500), move("assist", None, 1600))
    tab.win(4000)
    replay = read_replay(client.get(f"games/{tab.id}/file.{extension}").content)
    assert (replay.layout.rows, replay.time_ms, replay.won) == (BEGINNER, 2500, True)


def test_a_hint_also_comes_as_plain_text(client):
    hint = client.post("analysis", json={"rows": ["HHH", "121"], "mines": 2}).json()["hint"]
    steps = ["".join(text for text, _ in step["words"]["dealt"]) for step in hint["steps"]]
    assert [step["text"] for step in hint["steps"]] == steps
    assert hint["headline"] == "Row 1, column 2 is safe."
    assert hint["text"] == " ".join([hint["headline"], *steps])


def test_a_piece_is_answered_apart_from_the_whole_board_that_it_may_be(client):
    piece = {"rows": ["HH2", "HH2", "HHH"], "mines": 0, "counted": False, "cut": ["top", "right"]}
    assert client.post("analysis", json=piece).json()["if_whole"] is None
    answer = client.post("analysis", json=piece | {"may_be_whole": True}).json()
    assert (answer["odds"], answer["certain"]) == (None, [[None] * 3] * 3)
    assert (answer["hint"]["verdict"], answer["hint"]["density"]) == ("guess", 0.2)
    assert answer["estimate"] == {"square": answer["hint"]["square"], "risk": 0.2, "density": 0.2}
    assert answer["if_whole"]["certain"] == [[None, 1, None], [None, 1, None], [None, 0, 0]]
    assert answer["if_whole"]["hint"]["verdict"] == "safe"
    unfit = piece | {"rows": ["HHHHH", "21212"], "cut": ["left", "right"], "may_be_whole": True}
    answer = client.post("analysis", json=unfit).json()
    assert (answer["certain"][0], answer["if_whole"]) == ([0, 1, 0, 1, 0], None)


def test_a_hidden_square_is_counted_and_gets_no_odds(client):
    answer = client.post("analysis", json={"rows": ["H?H", "H1H"], "mines": 1}).json()
    assert answer["odds"] == [[0.2, None, 0.2], [0.2, None, 0.2]]


def test_any_number_of_squares_may_be_hidden(client):
    rows = ["0H" + "?" * 98, *["?" * 100] * 99]
    assert client.post("analysis", json={"rows": rows, "mines": 9}).json()["hint"]["square"] == [1, 0]


def test_a_link_keeps_cuts_and_hidden_squares_apart_from_holes(client):
    piece = {"rows": ["HH_", "1?H"], "mines": 0, "counted": False, "cut": ["top"]}
    code = client.post("links/position", json=piece).json()["path"].partition("#")[2]
    assert client.get("links/position", params={"code": code}).json() == piece


def test_an_impossible_position_names_the_number_at_fault(client):
    answer = client.post("analysis", json={"rows": ["H3", "11"], "mines": 1}).json()
    assert (answer["fault_square"], answer["odds"]) == ([1, 0], None)
    assert answer["fault_words"] == {
        "dealt": [[answer["fault"], None]],
        "turned": [[answer["fault"].replace("row 1, column 2", "row 2, column 2"), None]],
        "spoken": None,
        "pointed": [
            "The mines cannot be placed: this number",
            {"mark": "fault", "squares": [[1, 0]], "label": ""},
            " has too little room for its mines.",
        ],
    }


@pytest.mark.parametrize(
    ("rows", "mines", "message"),
    [
        ([], 0, "one or more rows"),
        (["HH", "H"], 0, "all of one length"),
        (["H9"], 0, "'9' at row 1, column 2 is not a square"),
        (["HH"], 3, "Mines must be a whole number from 0 to 2."),
        (["H" * 101], 3, "up to 100 squares"),
    ],
)
def test_a_malformed_position_is_refused(client, rows, mines, message):
    assert message in client.post("analysis", json={"rows": rows, "mines": mines}).json()["message"]


def test_links_of_the_first_version_open(client, server):
    assert client.get(
        "links/position", params={"code": "1.eNqrVirKLy9WsopW8nDzVdJRMjQKVorVUcrNzEsFihrVAgCZ4Qk3"}
    ).json() == {"rows": ["HFM", "12S"], "mines": 2}
    board = "1.eNqrVspJrMwvLVGyilbS09NS0gGSekqxOkrFJYlFIFEDHQMgLyk1sSQ-t1jJytDI2KQWAJZaDvw"
    assert "cleared this board in 1.234 s" in client.get(f"{server.url}/board/{board}").text


@pytest.mark.parametrize(
    ("code", "message"),
    [
        (write_code({"layout": BEGINNER})[:-4], "damaged or was cut short"),
        ("nonsense", "damaged or was cut short"),
        ("2.abc", "newer Minewise"),
        (write_code({"rows": ["HH"], "mines": 1}), "holds no board"),
        (write_code({"layout": ["." * 300_000]}), "damaged"),
        (write_code({"layout": ["*."], "start": [0, 0]}), "start square must be safe"),
        (write_code({"layout": ["*."], "rows": ["1H"]}), "does not fit"),
        (write_code({"layout": ["**"]}), "no safe square"),
    ],
)
def test_a_bad_link_says_what_is_wrong(client, server, code, message):
    page = client.get(f"{server.url}/board/{code}")
    assert page.status_code == 422
    assert message in page.text


@pytest.mark.parametrize(("start", "megabytes", "status"), [(b"", 16, 422), (b"\x89PNG\r\n\x1a\n", 64, 413)])
def test_a_file_past_the_limit_is_refused(client, start, megabytes, status):
    answer = client.post("files", content=start + b"." * ((megabytes << 20) + 1))
    assert (answer.status_code, answer.json()["message"]) == (
        status,
        f"The file is larger than {megabytes} MB, which is the limit.",
    )
