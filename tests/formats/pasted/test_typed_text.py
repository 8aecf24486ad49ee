"""Boards and positions as people write them. A position is shown as the page holds it, with H for covered."""

import json
from random import Random

import pytest

from minewise import Game, deal, solve
from minewise.core.position_rows import position_rows
from minewise.formats import (
    UnreadableFileError,
    UnwritableFileError,
    read_contents,
    read_position,
    write_contents,
)

CORNER = "*../..."
POSITIONS = {
    "xxxxx\n11211\n.....\n.....": ("HHHHH/11211/00000/00000", None),
    "2\n.....\n11211": ("HHHHH/11211", 2),
    "# # # # #\n1 1 2 1 1\n2 mines": ("HHHHH/11211", 2),
    "mines: 2\n_!___\n11211": ("HFHHH/11211", 2),
    "-----/11211": ("HHHHH/11211", None),
    "Where now?\n```txt\nnnnnn\n11211\n```\nThere are 2 mines": ("HHHHH/11211", 2),
    "```xxxxx\n11211```": ("HHHHH/11211", None),
    "> ?????\n> 11211\n> -----": ("HHHHH/11211/00000", None),
    "5 2 2\n□⚑□□□\n11211": ("HFHHH/11211", 2),
    "2 5 2\n■🚩■■■\n1️⃣1️⃣2️⃣1️⃣1️⃣": ("HFHHH/11211", 2),
    "3 2 2\nx x x\n1 2 1": ("HHH/121", 2),
    "xFxxx\n11211\n1 mine left": ("HFHHH/11211", 2),
    "I flagged 3 mines\nx*xxx\n11211": ("HMHHH/11211", None),
    "|x|x|x|\n|---|---|---|\n|1|2|1|": ("HHH/121", None),
    "    xxxxx\n    11211": ("HHHHH/11211", None),
    "xx1 \nxx1 \nx21 \n11  ": ("HH10/HH10/H210/1100", None),
    "xx1\nx21\n11": ("HH1/H21/110", None),
    "x\t1\t\nx\t1\t": ("H10/H10", None),
    "x 1   1 x\nx 1   1 x": ("H101H/H101H", None),
    "H?H\n121": ("HHH/121", None),
    "xx\n11": ("HH/11", None),
    "1x2x1\n11211": ("1H2H1/11211", None),
    "5x2x2\n?????\n11211": ("HHHHH/11211", 2),
    "5x2x2\nH?H?H\n11211": ("HMHMH/11211", 2),
    "[[10,11,10],[1,1,1]]\n1 mine": ("HFH/111", 1),
    '{"mines": 2, "board": [[null,null,null],[1,2,1]]}': ("HHH/121", 2),
}
BOARDS = {
    "*  \n   ": CORNER,
    "* *\n* *": "*.*/*.*",
    "  *\n\n*": "..*/.../*..",
    "3x3\n\n *\n\n": ".../.*./...",
    '"*  ",\n"   ",': CORNER,
    "+---+\n|*  |\n|   |\n+---+": CORNER,
    "*,,\n,,": CORNER,
    "2 3\n*..\n...": CORNER,
    "\\*--\n---": CORNER,
    "*10\n110": CORNER,
    "X1.\n11.": CORNER,
    "91 \n11 ": CORNER,
    " 1*\n 11": "..*/...",
    "-1 1 0\n 1 1 0": CORNER,
    "[[1,0,0],[0,0,0]]": CORNER,
    "[[1. 0. 0.]\n [0. 0. 0.]]": CORNER,
    "*  \n   \n \n": CORNER,
    "board = [[True, False, False],\n  [False, False, False]];": CORNER,
    "[[-1,1,0],[1,1,0]]": CORNER,
    '["*..","..."]': CORNER,
    "[['*','1',' '],['1','1',' ']]": CORNER,
    "Play! :bomb: 1\n||:boom:||||:one:||:zero:\n||:one:||||:one:||||:zero:||": CORNER,
    "||💣|| ||1️⃣|| ||0️⃣||\n||1️⃣|| ||1️⃣|| ||0️⃣||": CORNER,
    "5x3:0,2,m405e": "*..../...../....*",
    "Try 5x3n2:0,2,U8002.": "*..../...../....*",
    "https://example.org/mines.html#5x3:0%2C2%2Cm405e": "*..../...../....*",
    "4:u8001": "*.../..../..../...*",
    "b=43&m=g08": "*.../..../...*",
    "[here](https://example.org/#/game/board-editor?b=43&m=G08)": "*.../..../...*",
    "b=1100&m=g" + "0" * 19: "*" + "/." * 99,
}
REFUSED = {
    "xxxx\n11211\n.....": "Line 1 is too short",
    "xxxxx\n11211\n12": "Line 3 is too short",
    "xxxxx/1121": "Row 2, on line 1, is too short",
    "ooooo\n11211": "Line 1 has 'o'",
    "Look at this: xxxxx\n11211\nxxxxx": "Line 1 has words beside what could be a row",
    "xxxxx\n11211\nxxxxx <- bottom": "Line 3 has words beside",
    "qrstu\nxxxxx\n11211": "Line 1 is as wide as a row, but 'q'",
    "1xxx\n1#xx": "line 2 it has '#' and x",
    "...\n111\n---": "two ways.*'-' as covered.*'.' as covered",
    "xx\n" * 6 + "11": "two ways.*2x7, no mine count.*2x6, 11 mines",
    "*   *\n *  *\n\n": "Line 3 is empty.*5x3 or 5x2",
    "xxx\n171": "x as covered. No layout fits.*row 2, column 2.*line 2",
    "Mines: 2\nxxx\n121\n3 mines": "Line 4 gives a mine count of 3, but that of line 1 is 2",
    "9x9x10\nxxx\n121": "Line 1 gives the size as 9x9",
    "*10\n120": "Line 2 has '2' at row 2, column 2, but that square touches 1 mine",
    "*1.\n12.": "row 2, column 2",
    "[[-1,1],[1,2]]": "row 2, column 2",
    "[[1,0],[0,0]": "before the closing",
    "[[1,0],[0,0]]\n[[1,0],[0,1]]": "second board",
    "[[1,0],[0,12]]": "Line 1 has '12'",
    "||:bomb:||||:two:||": "row 1, column 2",
    "||:bomb:||||:cat:||": "Line 1 has ':cat:'",
    "5x3:0,2,m405": "Tatham game ID. Line 1 is cut short",
    "5x3:0,2,m415e": "mistyped",
    "5x3:5,2,m405e": "off the board",
    "9x9n10#12345": "random seed",
    "9x9:r10,u,abcdef": "before its first click",
    "b=43&m=g0": "PTTACGfans link. Line 1 is cut short",
    "b=43&m=": "cut short",
    "b=43&m=g0z": "Line 1 has 'z'",
    "b=43&m=g08\nb=43&m=g00": "Line 2 has a second board",
    "https://example.org/game/12": "never fetched",
}
HABITS = [
    lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    lambda text: text.replace("\n", "\r").upper().encode("utf-16"),
    lambda text: f"Partie d'André\n{text}".encode("utf-16-be"),
]


@pytest.mark.parametrize("text", POSITIONS)
def test_a_position_reads_the_same_however_it_was_saved(text):
    for data in (text.encode(), *(habit(text) for habit in HABITS)):
        contents = read_position(data)
        rows = "/".join(position_rows(contents.position))
        assert (rows, contents.position.mine_count) == POSITIONS[text], data


@pytest.mark.parametrize("text", BOARDS)
def test_a_board_reads_the_same_however_it_was_saved(text):
    for data in (text.encode(), *(habit(text) for habit in HABITS)):
        contents = read_contents(data)
        assert (contents.kind, "/".join(contents.layout.rows)) == ("board", BOARDS[text]), data


@pytest.mark.parametrize("text", REFUSED)
def test_doubtful_text_is_refused_with_its_cause_and_an_example_that_works(text):
    with pytest.raises(UnreadableFileError, match=REFUSED[text]) as refusal:
        read_contents(text.encode())
    _, *example = str(refusal.value).partition("\n\n")[2].splitlines()
    assert len(example) == 3
    assert read_contents("\n".join(example).encode()).size.mines == 2


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("2\nx!xxx\n11211\n.....", "Read x as covered, '.' as empty, '!' as a flag: 5x3, 2 mines."),
        ("5x2x2\n?????\n11211", "Read '?' as covered, since they cannot all be mines: 5x2, 2 mines."),
        ("* *\n* *", "Read spaces as safe: 3x2, 4 mines."),
        ("b=43", "The link gives no mines, so it may be cut short: 4x3, 0 mines."),
        ("3x2x2\nHHH\n121", ""),
        ("*..\n...", ""),
    ],
)
def test_a_judgement_is_told(text, warning):
    assert read_contents(text.encode()).warning == warning


@pytest.mark.parametrize(("text", "start"), [("5x3:0,2,m405e", (0, 2)), ("||💣||1️⃣0️⃣", (2, 0)), ("*.", None)])
def test_a_board_keeps_its_start(text, start):
    assert read_contents(text.encode()).start == start


def test_a_count_given_apart_must_agree_with_the_text():
    assert read_position(b"xxx\n121", mines=2).mine_count == 2
    for text in (b"2 mines\nxxxx\n121x", b"4x2x2\nHHHH\n121H"):
        with pytest.raises(UnreadableFileError, match="count of 2, but the count given with the text is 3"):
            read_position(text, mines=3)


def test_a_position_with_no_count_is_not_written_with_one():
    with pytest.raises(UnwritableFileError, match="needs the mine count"):
        write_contents(read_position(b"xxx\n121"), "mine")


def spell(random, rows, signs):
    """The rows in other signs, with a separator, and a title."""
    separator = random.choice(["", "", " ", ",", "\t", "|"])
    lines = [separator.join(signs.get(square, square) for square in row) for row in rows]
    if separator == "|":
        lines = [f"|{line}|" for line in lines]
    return random.choice(["{}", "{}\n", "Any ideas?\n```\n{}\n```"]).format("\n".join(lines))


@pytest.mark.parametrize("seed", range(4))
def test_real_positions_in_any_signs_are_read_rightly_or_found_ambiguous(seed):
    random, doubts = Random(seed), 0
    for _ in range(100):
        size = (random.randint(5, 9), random.randint(5, 9), random.randint(3, 10))
        game = Game(size, seed=random)
        game.open((random.randrange(size[0]), random.randrange(size[1])))
        for square in sorted(solve(game.position).mines)[::3]:
            game.flag(square)
        rows = position_rows(game.position)
        if "H" not in "".join(rows):
            continue
        covered = random.choice("Hx?.#_-n□■")
        signs = {"H": covered, "0": random.choice("0 .-".replace(covered, "")), "F": random.choice("F!⚑🚩")}
        text = random.choice(["", f"{size[2]}\n", f"{size[2]} mines\n"]) + spell(random, rows, signs)
        try:
            found = position_rows(read_position(text.encode()).position)
        except UnreadableFileError as error:
            found = rows if "two ways" in str(error) else str(error)
            doubts += 1
        assert found == rows, text
    assert doubts < 5


@pytest.mark.parametrize("seed", range(4))
def test_real_boards_in_any_signs_are_read_rightly(seed):
    random = Random(seed)
    for _ in range(60):
        layout = deal((random.randint(5, 9), random.randint(5, 9), random.randint(1, 12)), seed=random).layout
        solved = [
            ["*" if sign == "*" else str(layout.number((x, y))) for x, sign in enumerate(row)]
            for y, row in enumerate(layout.rows)
        ]
        texts = [
            "\n".join(layout.rows).replace(".", " "),
            spell(random, layout.rows, {}),
            spell(random, solved, {"0": random.choice("0. "), "*": random.choice("*X9")}),
            json.dumps([[int(sign.replace("*", "-1")) for sign in row] for row in solved], indent=1),
        ]
        for text in texts:
            assert read_contents(text.encode()).layout == layout, text


def test_a_hidden_square_of_a_picture_is_not_read_back_as_empty():
    with pytest.raises(UnreadableFileError, match="may be hidden from view"):
        read_position(b"HHH\n1_1")
    assert read_position(b"H1_\nH1_").position.numbers[2, 0] == 0
