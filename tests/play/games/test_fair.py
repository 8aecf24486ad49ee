"""Fair and Strict games through the API."""

import pytest

import minewise
from minewise.formats import read_replay
from minewise.formats.links import read_code
from minewise.play.history.filters import Filters
from minewise.play.history.statistics import read_statistics
from minewise.play.players.identity import LOCAL_PLAYER
from tests.support import fair
from tests.support.api import BEGINNER_SETUP, Tab, move
from tests.support.fair import FAIR, STRICT, begin


def clear(tab, clock_ms=5000):
    """Opens only what is proved safe, or else the first square that could be."""
    while (game := tab.read())["status"] == "playing":
        solution = minewise.solve(minewise.Position.parse("\n".join(["9x9x10", *game["rows"]])))
        tab.play(*(move("open", square, clock_ms) for square in sorted(solution.safe) or [solution.best]))
    return game


def win_through_the_toss(client, setup=FAIR):
    tab = begin(client, setup)
    tab.play(move("open", fair.TOSS_MINE, 1000))
    assert clear(tab)["status"] == "won"
    return tab


def test_a_forced_guess_is_forgiven_once_however_often_it_is_sent(client):
    tab = begin(client, FAIR)
    before = tab.read()
    batch = {"tab": tab.name, "first": 1, "moves": [move("open", fair.TOSS_MINE, 900)], "has_layout": True}
    game, again = (client.post(f"games/{tab.id}/moves", json=batch).json() for _ in range(2))
    assert game == again == tab.read()
    assert (game["status"], game["forgiven"], game["layout"][1][8]) == ("playing", [[8, 0]], "*")
    assert game["rows"][1:] == before["rows"][1:]


@pytest.mark.parametrize(
    ("setup", "square", "status", "why"),
    [
        (FAIR, fair.LUCKY, "playing", None),
        (FAIR, fair.UNLUCKY, "lost", "Avoidable: you guessed, but"),
        (FAIR, fair.CERTAIN_MINE, "lost", "showed that the square you opened was a mine"),
        (STRICT, fair.HARD, "playing", None),
        (STRICT, fair.LUCKY, "lost", "In Strict, a needless guess is always a mine:"),
        (STRICT, fair.CERTAIN_MINE, "lost", "showed that the square you opened was a mine"),
    ],
)
def test_other_moves_are_not_forgiven(client, setup, square, status, why):
    game = begin(client, setup).play(move("open", square, 900))
    assert (game["status"], game["forgiven"]) == (status, [])
    if why:
        assert game["result"]["cause"] == "mistake"
        assert why in game["result"]["loss"]["why"]
        assert game["rows"][square[1]][square[0]] == "X"


def test_a_strict_chord_on_a_guessed_flag_loses_and_shows_a_safe_square(client):
    game = begin(client, STRICT).play(move("flag", fair.UNLUCKY), move("chord", (2, 8), 5))
    x, y = game["result"]["loss"]["safe"]
    assert (game["status"], game["rows"][8][1], game["rows"][7][1], game["layout"][y][x]) == (
        "lost",
        "W",
        "X",
        ".",
    )


def test_moves_after_a_strict_loss_are_dropped(client):
    game = begin(client, STRICT).play(
        *(move("open", square) for square in (fair.EASY, fair.LUCKY, fair.TOSS_SAFE))
    )
    assert (game["status"], game["move_count"]) == ("lost", 3)


def test_a_strict_answer_says_what_single_numbers_do_not_prove(client):
    proved = begin(client, STRICT).play(move("flag", fair.CERTAIN_MINE))["proved"]
    assert list(fair.HARD) in proved
    assert not {fair.EASY, fair.LUCKY, fair.TOSS_SAFE} & set(map(tuple, proved))


def test_a_retry_of_a_strict_loss_claims_no_grade(client):
    setup = {"width": 16, "height": 16, "mines": 40, "no_guess": True, "strict": True}
    (tab := Tab(client)).claim(setup)
    assert tab.play(move("open", (8, 8)))["grade"]
    layout = tab.play(move("open", tab.squares("*")[0]))["layout"]
    retry = Tab(client).claim(setup, retry_of=tab.id).json()
    assert (retry["grade"], retry["layout"], retry["guessing"]) == (None, layout, "strict")


def test_one_batch_can_hold_more_guesses_than_one_job_rules_on(client):
    rows = ["....*.." + "...*.." * 15 + ".", "." * 98, "...***." + "..***." * 15 + ".", *["." * 98] * 3]
    tab = begin(client, STRICT | {"width": 98, "height": 6, "mines": 64}, rows, (0, 5))
    game = tab.play(*(move("open", (x, 0)) for x in range(4, 97, 6)))
    assert (game["status"], game["layout"][1].count("*")) == ("won", 16)


def test_each_kind_has_its_own_saves_records_and_statistics(client, database):
    others = [BEGINNER_SETUP, BEGINNER_SETUP | {"no_guess": True, "strict": True}]
    for setup in others:
        (tab := Tab(client)).claim(setup)
        tab.play(move("flag", (0, 0)))
    games = [win_through_the_toss(client, setup).read() for setup in (FAIR, STRICT)]
    forgiven = sum(len(game["forgiven"]) for game in games)
    assert [game["result"]["best_ms"] for game in games] == [None, None]
    overview = client.get("overview").json()
    assert overview["best_ms"] == {"fair/beginner": 5000, "strict-fair/beginner": 5000}
    assert {game["path"] for game in overview["waiting"]} == {
        "/classic/beginner",
        "/strict-no-guess/beginner",
    }
    assert ",fair/beginner,Beginner Fair,won," in client.get("history.csv").text
    assert "Guesses forgiven" in client.get(client.base_url.join("/statistics")).text
    assert read_statistics(database, LOCAL_PLAYER, Filters(source="played")).view.forgiven == forgiven >= 2


@pytest.mark.parametrize(("setup", "code"), [(FAIR, 8), (STRICT, 7)])
def test_a_replay_file_holds_the_last_layout_and_names_the_mode(client, tmp_path, setup, code):
    tab = win_through_the_toss(client, setup)
    data = client.get(f"games/{tab.id}/file.evf").content
    replay = read_replay(data)
    assert (replay.won, replay.layout.rows, int.from_bytes(data[8:10])) == (True, tab.read()["layout"], code)
    (path := tmp_path / "game.evf").write_bytes(data)
    found = minewise.review(minewise.read(path))
    assert (found.accuracy, found.survival) == (1, 1)


def test_an_export_brings_back_what_was_forgiven_and_why_a_game_was_lost(new_device):
    first, second = new_device(), new_device()
    tabs = [win_through_the_toss(first), begin(first, STRICT), begin(first, FAIR)]
    tabs[1].play(move("open", fair.LUCKY, 900))
    tabs[2].play(move("open", fair.TOSS_MINE, 900))
    second.post("import", content=first.get("export").content).raise_for_status()
    for tab in tabs:
        assert Tab(second, tab.id).read() == tab.read()
    assert second.get("history.csv").text == first.get("history.csv").text


def test_a_challenge_keeps_the_rules(client):
    game = win_through_the_toss(client).read()
    (tab := Tab(client)).claim(
        read_code(game["challenge"].partition("#")[2]) | {"mode": "practice"}
    ).raise_for_status()
    tab.play(move("open", fair.START), move("open", fair.TOSS_SAFE, 5))
    assert clear(tab)["status"] == "won"
    review = client.get(f"games/{tab.id}/review").json()["film"]["review"]
    assert next(each["square"] for each in review["moves"] if each["is_forgiven"]) == list(fair.TOSS_SAFE)


def test_a_copy_from_before_a_redraw_is_played_on_the_layout_that_its_page_had(client):
    original = begin(client, FAIR)
    original.play(move("open", fair.TOSS_MINE, 900))
    wrong = [*fair.ROWS[:8], "*.......*"]
    assert Tab(client).claim(FAIR, branch_of=[original.id, 1], layout=wrong).json()["error"] == "conflict"
    game = Tab(client).claim(FAIR, branch_of=[original.id, 1], layout=fair.ROWS).json()
    assert (game["layout"], game["forgiven"]) == (fair.ROWS, [])


def test_a_hint_says_that_a_forced_guess_is_safe(client):
    hint = client.post("analysis", json={"rows": ["HH", "11"], "mines": 1, "fair": True}).json()["hint"]
    assert hint["risk"] == 0
    assert "any square that could be safe will be" in hint["text"]


@pytest.mark.parametrize("options", [{"strict": True}, {"fair": True, "no_guess": True}])
def test_options_that_do_not_go_together_are_refused(client, options):
    answer = Tab(client).claim(BEGINNER_SETUP | options)
    assert answer.status_code == 422
    assert "fair" in answer.json()["message"]
