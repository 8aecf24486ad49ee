import json
from pathlib import Path

import ms_toollib
import pytest

from minewise import WorkLimitError
from minewise.coach import analysis, hints
from tests.formats.builders import GAME, evf

POSITION = "xxxxx\n11211\n.....\n"
CERTAIN = {"safe": [[0, 0], [2, 0], [4, 0]], "mines": [[1, 0], [3, 0]]}
NO_ODDS = {"layouts": None, "odds": None, "win_chance": None}


def test_with_no_count_solve_gives_what_the_numbers_prove_and_says_so(run):
    status, output, errors = run("solve - --json", POSITION)
    answer = json.loads(output)
    assert (status, errors) == (0, f"minewise: {answer['warning']}\n")
    assert answer.items() >= (CERTAIN | NO_ODDS).items()
    assert answer["best"] in CERTAIN["safe"]
    for words in ("x as covered", "no odds", "--mines"):
        assert words in errors
    assert json.loads(run("solve - --mines 2 --json", POSITION)[1])["layouts"] == "1"


def test_with_no_count_nothing_is_guessed(run):
    assert json.loads(run("solve - --json", "x1xx")[1])["best"] is None
    assert "No square is proved safe" in run("solve -", "x1xx")[1]
    assert json.loads(run("hint - --json", "x1xx")[1])["square"] is None
    assert json.loads(run("hint - --mines 1 --json", "x1xx")[1])["square"] == [3, 0]
    assert json.loads(run("hint - --json", POSITION)[1])["square"] in CERTAIN["safe"]
    assert json.loads(run("inspect - --json", POSITION)[1])["mines"] is None


def test_past_the_work_limit_simpler_logic_still_answers(run, monkeypatch):
    def give_up(_position):
        raise WorkLimitError("Too tangled.")

    monkeypatch.setattr(analysis, "solve", give_up)
    monkeypatch.setattr(hints, "solve", give_up)
    status, output, errors = run("solve - --mines 2 --json", POSITION)
    assert (status, "too tangled" in errors) == (0, True)
    assert json.loads(output).items() >= (CERTAIN | NO_ODDS).items()
    assert json.loads(run("hint - --json", "5x1x2\n1HHHH")[1])["square"] == [1, 0]


def test_a_refusal_is_one_line_and_an_example(run):
    status, output, errors = run("solve -", "xxxx\n11211\n.....")
    cause, _, *example = errors.splitlines()
    assert (status, output, "Line 1 is too short" in cause) == (2, "", True)
    assert run("solve -", "\n".join(example))[0] == 0


def test_convert_says_how_it_read(run):
    assert run("convert - - --to mine", "2\nxxx\n121")[1:] == (
        "3x2x2\nHHH\n121\n",
        "minewise: Read x as covered: 3x2, 2 mines.\n",
    )


def test_deal_takes_a_grade(run):
    assert json.loads(run("deal beginner --grade medium --seed 1 --json")[1])["grade"] == "medium"


@pytest.fixture
def games(run):
    """A set of a won and an unfinished game, written by Metasweeper's own library."""
    both = ms_toollib.Evfs()
    for name, data in (("../won\x1b.evf", evf()), ("b.evf", evf(GAME[:5]))):
        both.push(list(data), name, [7] * 32)
    both.generate_evfs_v0_raw_data()
    return Path(both.save_evfs_file("set")).read_bytes()


def test_inspect_gives_a_line_a_game(run, games):
    Path("games").write_bytes(games)
    found = [json.loads(line) for line in run("inspect games --json")[1].splitlines()]
    assert [(game["format"], game["game"], game["outcome"]) for game in found] == [
        ("evfs", 1, "won"),
        ("evfs", 2, "unfinished"),
    ]
    output = run("inspect games")[1]
    assert ("Game 1 won in 2.500 s" in " ".join(output.split()), "\x1b" in output) == (True, False)


def test_a_game_is_chosen_from_a_set(run, games):
    assert "set of 2 games: choose one with --game" in run("review set.evfs")[2]
    assert "no game 3" in run("review set.evfs --game 3")[2]
    assert run("review set.evfs --game 1")[0] == run("convert set.evfs b.rawvf --game 2")[0] == 0
    assert json.loads(run("inspect b.rawvf --json")[1])["outcome"] == "unfinished"
    assert "set of replays (EVFS), not a position" in run("solve set.evfs")[2]


def test_a_damaged_set_names_the_game(run, games):
    Path("cut").write_bytes(games[:-40])
    status, output, errors = run("inspect cut --json")
    assert (status, json.loads(output)["game"], "game 2 as EVF. It is cut off" in errors) == (2, 1, True)
    Path("bad").write_bytes(games.replace(b"\x80\x10", b"\xc0\x10", 1))
    status, output, errors = run("inspect bad --json")
    assert (status, json.loads(output)["game"], "Cannot read game 1" in errors) == (2, 2, True)
