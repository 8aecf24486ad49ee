"""`solve`, `hint`, `inspect` and `convert` on part of a board, and on what a picture was seen to show."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

import minewise
from minewise import formats
from minewise.cli import positions
from minewise.cli.commands import convert, inspect
from minewise.core.sides import Side
from minewise.formats import Contents
from minewise.formats.sighting import Sighting

CORNER = "3x3x3\nHH2\nHH2\nHHH"
SEEN = Sighting(("FHHH", "121_"), frozenset(), frozenset(), frozenset(), None, (0, 0, 1, 1))


@pytest.fixture
def ask(run):
    def answer(line, text=""):
        status, output, errors = run(f"{line} --json", text)
        assert status == 0, errors
        return json.loads(output)

    return answer


@pytest.fixture
def see(run, monkeypatch):
    """Have `shot.png` read as a sighting, so that these tests do not depend on how pictures are read."""

    def show(**changes):
        sighting = replace(SEEN, **changes)
        seen = Contents(position=sighting.to_position(), format="mine", sighting=sighting)
        Path("shot.png").write_bytes(b"picture")
        monkeypatch.setattr(positions, "read_position", lambda *_, **__: seen)
        for module in (inspect, convert, formats):
            monkeypatch.setattr(module, "read_contents", lambda *_, **__: seen)

    return show


def test_a_text_with_a_size_is_whole_unless_told_otherwise(ask):
    assert ask("solve -", CORNER)["safe"] == [[1, 2], [2, 2]]
    cut = ask("solve - --cut TOP,right", CORNER)
    assert cut.items() >= {"safe": [], "mines": [], "best": None, "odds": None, "if_whole": None}.items()
    assert (cut["cut"], cut["estimate"]["density"]) == (["top", "right"], 0.2)


def test_a_count_does_not_make_whole_a_text_that_calls_itself_a_part(ask):
    answer = ask("solve -", "Part of my board, 1 mine left\nxxx\n111")
    assert (answer["safe"], answer["if_whole"]["safe"]) == ([], [[0, 0], [2, 0]])
    assert answer["warning"].endswith("If it is whole, add --cut none.")


def test_a_text_with_no_size_or_count_is_answered_both_ways_apart(run, ask):
    text = "xx2\nxx2\nxxx"
    whole = {"safe": [[1, 2], [2, 2]], "mines": [[1, 0], [1, 1]]}
    assert ask("solve -", text).items() >= {"safe": [], "mines": [], "best": None, "if_whole": whole}.items()
    assert ask("solve - --cut none", text).items() >= (whole | {"if_whole": None}).items()
    hint = ask("hint -", text)
    assert (hint["square"], hint["if_whole"]["square"] in whole["safe"]) == (None, True)
    either, only = run("hint -", text)[1].split("Only if this is the whole board:")
    assert ("is safe" in either, "is safe" in only) == (False, True)


def test_a_piece_need_not_fit_between_walls(run, ask):
    text, safe = "xxxxx\n21212", [[0, 0], [2, 0], [4, 0]]
    assert ask("solve -", text).items() >= {"safe": safe, "mines": [], "if_whole": None}.items()
    assert "cannot be the whole board" in run("solve -", text)[1]
    for count in ("", "--mines 99"):
        assert ask(f"solve - --cut top,left,right {count}", text)["mines"] == [[1, 0], [3, 0]]
    assert run("solve - --cut none", text)[0] == 2


def test_with_a_cut_the_count_proves_nothing(ask):
    assert ask("solve -", "4x1x1\n1HHH")["safe"] == [[2, 0], [3, 0]]
    assert ask("solve - --cut right", "4x1x1\n1HHH").items() >= {"safe": [], "mines": [[1, 0]]}.items()


@pytest.mark.parametrize("command", ["solve", "hint"])
def test_a_guess_states_its_density(run, command):
    assert "20% of its squares are mines" in run(f"{command} - --cut all", CORNER)[1]


def test_a_proof_draws_and_names_what_lies_beyond_the_cut(run):
    output = run("hint - --cut top", "2x1x0\n0H")[1]
    assert "Row 0, columns 1 and 2 lie beyond the cut" in output
    assert ["0", "ok", "ok"] in [line.split() for line in output.splitlines()]


@pytest.mark.parametrize("cut", ["up", "all,top", "''"])
def test_a_bad_cut_is_refused(run, cut):
    status, _, errors = run(f"solve - --cut {cut}", CORNER)
    assert (status, "such as top,left" in errors) == (2, True)


def test_a_game_id_is_taken_after_its_first_open(run, ask):
    hint = ask("hint -", "5x3:0,2,m405e")
    assert (hint["square"], hint["verdict"], "after its first open" in hint["warning"]) == (
        [0, 0],
        "mine",
        True,
    )
    assert "not a position" in run("hint -", "*..\n...")[2]


def test_a_piece_is_converted_with_its_cut(run, ask):
    assert "Only Minewise reads it" in run("convert - piece.mine --cut left,top", CORNER)[1]
    assert Path("piece.mine").read_text().startswith("3x3x3 cut top,left\n")
    assert ask("solve piece.mine") == ask("solve - --cut top,left", CORNER)
    assert ask("solve piece.mine --cut none") == ask("solve -", CORNER)
    assert run("convert piece.mine piece.mbf")[0] == 2


def test_inspect_gives_any_position_as_rows(ask):
    facts = ask("inspect -", "4x2x? cut left\nMF_H\n2210")
    assert (
        facts.items() >= {"position": ["*F_H", "2210"], "cut": ["left"], "unsure": [], "mines": None}.items()
    )


def test_a_picture_gets_odds_once_it_has_a_count(see, ask):
    see()
    answer = ask("solve shot.png")
    assert (answer["safe"], answer["odds"], "--mines N" in answer["warning"]) == (
        [[1, 0], [3, 0]],
        None,
        True,
    )
    assert ask("solve shot.png --mines 2")["odds"] == [[1, 0, 1, 0], [None] * 4]


def test_a_doubted_square_is_shown_and_never_used(see, run, ask):
    see(rows=("FHH", "121"), unsure=frozenset({(1, 1)}), counter=1)
    answer = ask("solve shot.png")
    assert (answer["safe"], "1 square that may be misread" in answer["warning"]) == ([], True)
    with pytest.warns(UserWarning, match="may be misread"):
        assert minewise.read("shot.png").hidden == {(1, 1)}
    expected = {"position": ["FHH", "121"], "unsure": [[1, 1]], "counter": 1, "mines": None}
    assert ask("inspect shot.png").items() >= expected.items()
    for command in ("solve", "hint", "inspect"):
        output = run(f"{command} shot.png")[1]
        assert ["2", "1", "2?", "1"] in [line.split() for line in output.splitlines()]
        assert "Doubted squares: 1" in output


def test_a_doubted_wall_is_a_cut_until_the_player_says_otherwise(see, run, ask):
    side = frozenset({Side.BOTTOM})
    see(rows=("FHH", "121"), cut=side, unsure_sides=side, counter=1)
    answer = ask("solve shot.png")
    assert (answer["mines"], answer["if_whole"]) == ([], {"safe": [[1, 0]], "mines": [[0, 0], [2, 0]]})
    assert ask("hint shot.png")["if_whole"]["square"] == [1, 0]
    output = run("solve shot.png")[1]
    assert "bottom (which may be the board's own edge)" in output
    assert (
        output.index("Mines: 0.")
        < output.index("Only if this is the whole board")
        < output.index("Mines: 2.")
    )
    assert ask("solve shot.png --cut none").items() >= {"layouts": "1", "if_whole": None}.items()


def test_a_picture_with_no_count_is_converted_and_read_without_one(see, run):
    see()
    assert run("convert shot.png - --to mine")[1] == "4x2x? cut none\nFHHH\n121_\n"
    position = minewise.read("shot.png")
    assert (position.mine_count, minewise.solve(position).layouts) == (None, None)
    assert minewise.hint(position).square in {(1, 0), (3, 0)}
    assert minewise.solve(minewise.read("shot.png", mines=2)).layouts == 1
    with pytest.raises(minewise.MinewiseError, match="whole board with a mine count"):
        minewise.sample(position, 1)
