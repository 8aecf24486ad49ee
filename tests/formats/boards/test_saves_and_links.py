"""JSMinesweeper's links, Tatham's saves and Minegauler's boards."""

import json

import pytest

from minewise.core.position_rows import position_rows
from minewise.formats import UnreadableFileError, read_contents, read_position

ADDRESS = "https://example.org/JSMinesweeper/index.html"
BOARD = {"x_size": 4, "y_size": 3, "mine_coords": [[0, 0], [3, 2]]}


def save(*states, position=None, game="Mines", description="0,2,u8402", **more):
    """A game on the rows *...., *.... and ....*, unless the description says otherwise."""
    fields = [
        ("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"),
        *{"VERSION": "1", "GAME": game, "PARAMS": "9x9n10", "CPARAMS": "5x3n3", "DESC": description}.items(),
        *more.items(),
        ("NSTATES", str(len(states) + 1)),
        ("STATEPOS", str(position or len(states) + 1)),
        *(state if isinstance(state, tuple) else ("MOVE", state) for state in states),
    ]
    return "".join(f"{key:8}:{len(value)}:{value}\n" for key, value in fields)


def show(text):
    position = read_position(text.encode()).position
    return "/".join(position_rows(position)), position.mine_count


@pytest.mark.parametrize(
    ("text", "rows", "mines"),
    [
        (f"{ADDRESS}?board=4x3x2&analysis=aeadaaacVltle", "HHHH/1221/0000", 2),
        (f"Stuck: <{ADDRESS}?analysis=aeadaaacVltle&amp;board=4x3x9>. Why?", "HHHH/1221/0000", 2),
        (f"[{ADDRESS}?analysis=aeadaaacVltle]({ADDRESS}?analysis=aeadaaacVltle)", "HHHH/1221/0000", 2),
        ("analysis=aeacaaacS2OSe", "HFMH/1221", 2),
        ("analysis=afafaaabSTlST", "HHHHH/HHHHH/HH1HH/HHHHH/HHHHH", 1),
        ("analysis=adadaaaiVMV", "HHH/H8H/HHH", 8),
    ],
)
def test_a_jsminesweeper_link_gives_its_position_with_the_marks_added_back(text, rows, mines):
    assert show(text) == (rows, mines)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (save(), "HHHHH/HHHHH/1HHHH"),
        (save("F0,0", PRIVDESC="u8402"), "FHHHH/HHHHH/HHHHH"),
        (save("F0,1;F0,1", "O1,0"), "H2HHH/HHHHH/1HHHH"),
        (save("O3,0", "F4,2", position=2), "F2000/F2011/1101F"),
        (save("O1,0", "F4,2", position=2), "H2HHH/HHHHH/1HHHH"),
        (save("F4,0;F0,0", "O2,0", "F0,0"), "H200F/H2011/1101H"),
        (save("F0,1", "C0,2"), "HHHHH/F2HHH/11HHH"),
        (save("O3,0", ("RESTART", "0,2,u8402"), "F4,2", PRIVDESC="u8402"), "HHHHH/HHHHH/1HHHF"),
        (save(("SOLVE", "S")), "F2000/F2011/1101F"),
        (save(("SOLVE", "S"), position=1), "HHHHH/HHHHH/1HHHH"),
        (save("O0,0"), "MHHHH/HHHHH/1HHHH"),
        (" ".join(save("F0,1", "C0,2").split()), "HHHHH/F2HHH/11HHH"),
        (f"My game:\n```\n{save('F0,1')}```".replace("\n", "\r\n"), "HHHHH/FHHHH/1HHHH"),
    ],
    ids=range(13),
)
def test_a_tatham_save_gives_the_position_on_the_screen(text, rows):
    assert show(text) == (rows, 3)


def test_a_lost_save_says_so():
    assert read_contents(save("O0,0").encode()).warning.startswith("The game is lost")


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(BOARD),
        json.dumps(dict(reversed(BOARD.items())) | {"per_cell": 3}, indent=2),
        f"My board\n```json\n{json.dumps(BOARD)}\n```",
    ],
)
def test_a_minegauler_board_is_read(text):
    contents = read_contents(text.encode())
    assert (contents.format, contents.layout.rows) == ("mgb", ["*...", "....", "...*"])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"{ADDRESS}?analysis=aeadaaacVlt", "JSMinesweeper link. Line 1 is cut short: it lacks 5"),
        (f"{ADDRESS}?analysis=aead", "cut short"),
        (f"{ADDRESS}?analysis=aeadaaacVltlf", "do not make a 4x3 board"),
        (f"{ADDRESS}?analysis=aeadaaacV9tle", "has '9'"),
        (f"{ADDRESS}?analysis=AEADAAACVLTLE", "Letter case matters"),
        (f"{ADDRESS}?board=9x9x10&analysis=aeadaaacVltle", "gives the board as 9x9"),
        ("analysis=acabaaab2M", "comes to more than 8"),
        ("analysis=aeadaaacVltle\nanalysis=adadaaaiVMV", "Line 2 has a second board"),
        (save(game="Net"), "Tatham save. Line 3 names another"),
        (save(description="r3,u,0123abcd"), "before its first click"),
        (save("O5,0"), "Line 9 has 'O5,0', which is no move"),
        (save("O3,0", position=3), "Line 8 names a state"),
        (save("O3,0")[:-2], "Line 9 is cut off"),
        (save("O3,0").rpartition("MOVE")[0], "cut short"),
        (save().partition("DESC")[0], "no DESC line"),
        (save() + save(), "Line 9 has a second board"),
        (
            json.dumps(BOARD | {"mine_coords": [[1, 0], [1, 0]]}),
            "two mines in one square, at row 1, column 2",
        ),
        (json.dumps(BOARD | {"mine_coords": [[1, 0], [0, 3]]}), "Mine 2 is off the 4x3 board"),
        (json.dumps(BOARD | {"mine_coords": [[1, 0], [0, True]]}), "Mine 2 is not two whole numbers"),
        (json.dumps({"mine_coords": [[1, 0], [0, 1]]}), "Minegauler board. It needs x_size"),
        (json.dumps(BOARD)[:-1], "Line 1 is cut off"),
        (json.dumps(BOARD) * 2, "second board"),
        ('{"mine_coords": ' + "[" * 100_000, "nested too deep"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_damaged_link_or_save_is_refused_by_name(text, words):
    with pytest.raises(UnreadableFileError, match=words):
        read_contents(text.encode())


@pytest.mark.parametrize("text", [save(), "analysis=aeadaaacVltle"])
def test_a_count_given_apart_must_agree(text):
    with pytest.raises(UnreadableFileError, match="the count given with the text is 7"):
        read_position(text.encode(), mines=7)
