"""Grids with labels or brackets, counts in sentences, and texts that hold two boards or none."""

from random import Random

import pytest

from minewise import Game, solve
from minewise.core.position_rows import position_rows
from minewise.core.sides import ALL_SIDES
from minewise.formats import UnreadableFileError, read_contents, read_position

SMALL = "HHHH/1221/0000"
WIDE = "H" * 12 + "/" + "1" * 12
POSITIONS = {
    "  0 1 2 3\n0 x x x x\n1 1 2 2 1\n2 0 0 0 0": SMALL,
    "  1 2 3 4\n1 . . . .\n2 1 2 2 1\n3 0 0 0 0": SMALL,
    "0 1 2 3 4\n1 x x x x\n2 1 2 2 1\n3 0 0 0 0": SMALL,
    "3 x x x x\n2 1 2 2 1\n1 . . . .\n  a b c d": SMALL,
    "  A B C D\n1 x x x x 1\n2 1 2 2 1 2\n3 0 0 0 0 3\n  A B C D": SMALL,
    "A B C D\nx x x x  1\n1 2 2 1  2\n0 0 0 0  3": SMALL,
    "  1 2 3 4\nA # # # #\nB 1 2 2 1\nC 0 0 0 0": SMALL,
    "A B C D\nx x x x\n1 2 2 1\n0 0 0 0": SMALL,
    "ABCD\nxxxx\n1221\n----": SMALL,
    "A B C D\n1 x x x x\n2 1 2 2 1\n3 0 0 0 0": SMALL,
    "  ABCD\n1 xxxx\n2 1221\n3 0000": SMALL,
    "⬛1️⃣2️⃣3️⃣4️⃣\n1️⃣🟦🟦🟦🟦\n2️⃣1️⃣2️⃣2️⃣1️⃣\n3️⃣⬜⬜⬜⬜": SMALL,
    "1: xxxx\n2: 1221\n3: 0000": SMALL,
    "1. x x x x\n2. 1 2 2 1\n3. 0 0 0 0": SMALL,
    "1 xxxx\n2 1221\n3 ....": SMALL,
    "Row 1: xxxx\nRow 2: 1221\nRow 3: 0000": SMALL,
    "0| x x x x\n1| 1 2 2 1\n2| 0 0 0 0": SMALL,
    "y\\x 0 1 2 3\n  0 x x x x\n  1 1 2 2 1\n  2 0 0 0 0": SMALL,
    "    0 1 2 3\n   --------\n0 | - - - - |\n1 | 1 2 2 1 |\n2 |         |\n   --------": SMALL,
    " |1234|\n-|----|\n1|....|\n2|1221|\n3|0000|\n-|----|": SMALL,
    "| | A | B | C | D |\n|---|---|---|---|---|\n| **1** | ? | ? | ? | ? |\n| **2** | 1 | 2 | 2 | 1 |\n"
    "| **3** | | | | |": SMALL,
    "    A   B   C   D\n  ┌───┬───┬───┬───┐\n1 │ ■ │ ■ │ ■ │ ■ │\n  ├───┼───┼───┼───┤\n2 │ 1 │ 2 │ 2 │ 1 │\n"
    "  ├───┼───┼───┼───┤\n3 │   │   │   │   │\n  └───┴───┴───┴───┘": SMALL,
    "A|B|C|D\n:-:|:-:|:-:|:-:\nx|x|x|x\n1|2|2|1\n0|0|0|0": SMALL,
    "|x|x|x|x|\n|:-|:-|:-|:-|\n|1|2|2|1|\n|0|0|0|0|": SMALL,
    "|x|x|x|x|\n|1|2|2|1|\n|-|-|-|-|": SMALL,
    ",0,1,2,3\n0,x,x,x,x\n1,1,2,2,1\n2,0,0,0,0": SMALL,
    "\tA\tB\tC\tD\n1\tx\tx\tx\tx\n2\t1\t2\t2\t1\n3\t\t\t\t": SMALL,
    "Help?\n```\n  A B C D\n1 x x x x\n2 1 2 2 1\n3 0 0 0 0\n```\n2": SMALL,
    "4x3x2\n  A B C D\n1 H H H H\n2 1 2 2 1\n3 0 0 0 0": SMALL,
    "  A B C D\n1   1 x x\n2   1 x x": "01HH/01HH",
    "   1  2  3  4  5  6  7  8  9 10 11 12\n1" + "  x" * 12 + "\n2" + "  1" * 12: WIDE,
    "   00 01 02 03 04 05 06 07 08 09 10 11\n00" + "  x" * 12 + "\n01" + "  1" * 12: WIDE,
    "           111\n  123456789012\n1 xxxxxxxxxxxx\n2 111111111111": WIDE,
    "[?][?][?][?]\n[1][2][2][1]\n[ ][ ][ ][ ]": SMALL,
    "[ ] [ ] [ ] [ ]\n[1] [2] [2] [1]\n[0] [0] [0] [0]": SMALL,
    "[][][][]\n[1][2][2][1]\n[0][0][0][0]": SMALL,
    "( x )( x )( x )( x )\n( 1 )( 2 )( 2 )( 1 )\n( 0 )( 0 )( 0 )( 0 )": SMALL,
    "[ ][ ][ ][ ]\n 1  2  2  1\n 0  0  0  0": SMALL,
    "    1 [#][F]\n    1 [#][#]": "01HF/01HH",
    "   A  B  C  D\n1 [?][?][?][?]\n2 [1][2][2][1]\n3 [0][0][0][0]": SMALL,
    "[x][x][x][x]/[1][2][2][1]/[0][0][0][0]": SMALL,
    "Puzzle [1]\nxxxx\n1221\n0000": SMALL,
    "xxxx\n\n1221\n\n0000": SMALL,
    "4x4\nxxxx\n1221\n\n0000\n0000": f"{SMALL}/0000",
    "A B C D\n1 x x x\n2 x x x": "1HHH/2HHH",
    "1 x x\n2 x x": "1HH/2HH",
    "1 2 3 x\nx x x x\nx x x x": "123H/HHHH/HHHH",
}
COUNTS = {
    "No idea here, with 2 mines left. Anyone?": 3,
    "I have two mines remaining and no clue": 3,
    "only 2 more mines!": 3,
    "The counter says 2, what now?": 3,
    "2 flags left": 3,
    "I am left with only 2 mines": 3,
    "Stuck with 2 mines": 3,
    "Down to the last 2 mines": 3,
    "Is this a guess? Mines left: 2": 3,
    "This 6x2 board has 3 mines, can it be done?": 3,
    "Hard one (3 mines)": 3,
    "There are 3 mines in total, 2 mines left": 3,
    "I flagged 2 mines": None,
    "There are 2 mines left of the flag": None,
    "I think there are 2 mines in the corner": None,
    "What if there are 2 mines left?": None,
    "1 or 2 mines left": None,
    "2-3 mines left": None,
    "The 2 touches 2 mines": None,
    "I lost when there were 2 mines left": None,
    "2 mines left, or maybe not, 1 mine left": None,
}
REFUSED = {
    "  A B C\n1 x x x\n3 1 2 1": "Line 1 labels 3 columns, but line 2 has 4 signs",
    "  A B C D\n1 x x x\n2 1 1 0": "Line 1 labels 4 columns, but line 2 has 3 signs",
    "  A B C\n1 x x x\n2 0 0": "Line 3 is too short",
    "  A B C\n1   1 x\n2   1 1\n3": "Line 4 can be read in two ways",
    "1 x x x\n2 x 1 x\n3 x x x\n4 x x x": "two ways: the 1 to 4 beside the rows may be labels",
    "a b c\n1 1 1\nx x x": "names for covered squares",
    "5x3x2\nxxxxx\n11211": "Line 1 gives",
    "  A B C\n1 x x x\n2 1 2 1\n3 x x x <- here": "Line 4 has words beside",
    "  A B C\n1 x x x\n2 1 2 1\n3 x oops x": "Line 4 starts like a row",
    "  A B C\n1 x x x\n2 1 oops 1\n3 x x x\n4 x x x": "Line 3 is text between rows",
    "A B C\nx x x\n1 2 1\nx x x <- here": "Line 4 has words beside",
    "||💣||||1||\n||1||||1||\n\n||💣||||1||\n||1||||1||": "Line 4 seems to start a second board",
    "[x][x][x]\n[1][1]": "Line 2 is too short",
    "[x][x][x]\n[1][q][1]": "Line 2 has 'q'",
    "|x|x|x|\n|-|-|-|\n|1|2|1|": "Line 2 can be read in two ways: as a table's rule",
    "|A|B|C|\n|-|-|-|\n|1|2|1|\n|x|x|x|": "Line 2 can be read in two ways: as a table's rule",
    "xxx\n121\n\nxxx\n111": "Line 4 seems to start a second board.*remove the blank lines",
    "xxx\n121\n\nxxxx\n1221": "Line 4 seems to start a second board",
    "xxx\n111\n\n111\nxxx": "Line 4 seems to start a second board",
    "*..\n...\n```\n```\n..*\n...": "between rows|second board",
    "xxx\n121\n===\nxxx\n111": "Line 4 seems to start a second board",
    "xxx\n111\n---\nxxx\n111": "Line 4 seems to start a second board",
    "[1,0]\n[0,0]\n\n[1,0]\n[0,1]": "Line 4 seems to start a second board",
    '["*..","..."]\n["...","..*"]': "Line 2 has a second board",
    "xxx   xxx\n111   111": "side by side",
    "x x x    x x x\n1 1 1    1 1 1": "side by side",
    "3x2x2\nHHH\n121\n3x2x1\nHHH\n111": "Line 4 has a second board",
    "xxx\n121\n\n3x2x1\nHHH\n111": "Line 4 has a second board",
    "  A B C\n1 x x x\n2 1 2 1\n  A B C\n1 x x x\n2 1 1 1": "Line 4 has a second board",
    "5x3:0,2,m405e\nb=43&m=g08": "both a PTTACGfans link and a Tatham game ID",
    "b=43&m=g08\nxxx\n121": "Line 2 could be a row.*one board at a time",
}
FAINT = [
    "deadbeef",
    "a bad face\nbe faded",
    "11211999",
    "12 34 56 78 90",
    "abcde\n11211\nabcde",
    "d41d8cd98f00b204e9800998ecf8427e",
    '{"colours": ["red", "green"]}',
    "A heading\n---------\nSome words",
    "See [1] for more",
    "Chapter 3:basics",
    "9x9:find the safe square",
    "https://example.org/?b=2&m=may",
    "https://example.org/?analysis=quarterly",
]


def show(text):
    return "/".join(position_rows(read_position(text.encode()).position))


@pytest.mark.parametrize("text", POSITIONS)
def test_labels_and_brackets_are_no_squares(text):
    for saved in (text, text.upper().replace("\n", "\r\n"), f"Any ideas?\n\n{text}\n\nThanks!\n"):
        assert show(saved) == POSITIONS[text], saved


def test_a_terminals_colours_are_no_squares():
    assert show("xxx\n\x1b[1;34m1\x1b[0m2\x1b[34m1\x1b[m") == "HHH/121"


def test_a_labelled_board_is_a_board():
    assert read_contents(b"  1 2 3\nA * . .\nB . . .").layout.rows == ["*..", "..."]
    assert read_contents(b"[*][ ][ ]\n[ ][ ][ ]").layout.rows == ["*..", "..."]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("  A B C\n1 x x x\n2 1 2 1", "Read line 1 and the 1 to 2 beside the rows as labels. Read x as"),
        ("1 x x x\n2 x 1 x", "Read the 1 to 2 beside the rows as squares, not labels."),
        ("[ ][ ][ ]\n[1][2][1]", "Read empty brackets as covered"),
    ],
)
def test_what_was_taken_for_labels_is_told(text, told):
    assert read_position(text.encode()).warning.startswith(told)


@pytest.mark.parametrize("sentence", COUNTS)
def test_a_sentence_gives_the_count_only_if_it_is_the_whole_boards(sentence):
    for text in (f"{sentence}\nxFxxxx\n111xxx", f"xFxxxx\n111xxx\n{sentence}"):
        assert read_position(text.encode()).position.mine_count == COUNTS[sentence]


@pytest.mark.parametrize("text", REFUSED)
def test_doubtful_labels_and_second_boards_are_refused(text):
    with pytest.raises(UnreadableFileError, match=REFUSED[text]):
        read_position(text.encode())


@pytest.mark.parametrize("text", FAINT)
def test_a_refusal_names_no_format_that_the_text_is_only_faintly_like(text):
    with pytest.raises(
        UnreadableFileError, match=r"^(Cannot read this as plain rows|This is not a|This link)"
    ):
        read_contents(text.encode())


@pytest.mark.parametrize(
    ("text", "given", "cut"),
    [
        ("xxxxx\n21212", None, ALL_SIDES),
        ("xxx\n121", None, ALL_SIDES),
        ("3x2\nxxx\n121", None, set()),
        ("xxx\n121\n2 mines", None, set()),
        ("xxxxx\n21212\n40 mines", ALL_SIDES, ALL_SIDES),
        ("xxx\n121", frozenset(), set()),
        ("This is only part of it.\n2 mines left\nxxx\n121", None, ALL_SIDES),
        ("A corner of my Expert board, 99 mines\nxxx\n121", None, ALL_SIDES),
        ("Stuck on a 30x16 board. 2 mines left\nxxx\n121", None, ALL_SIDES),
        ("Part of my board, 2 mines left\nxxx\n121", frozenset(), set()),
        ("Row 1: xxxxx\nRow 2: 11x11\n2 mines", None, set()),
        ("Is that 2x2 in the corner a guess? 2 mines left\nxxx\n121", None, set()),
    ],
)
def test_rows_may_be_a_piece_if_they_say_so_or_have_no_size_and_no_count(text, given, cut):
    assert read_position(text.encode(), cut=given).position.cut == cut


def label(random, rows):
    """The rows with labels on both axes, as a program might print them."""
    width, height = len(rows[0]), len(rows)
    first = random.randrange(2)
    letters = [chr(ord("A") + place) for place in range(26)]
    numbers = [str(first + place) for place in range(26)]
    across, down = random.choice([(letters, numbers), (numbers, letters), (numbers, numbers)])
    down = down[:height][:: random.choice([1, -1])]
    gap = random.choice([" ", "  ", " | ", ",", "\t"])
    square = random.choice(["{:>3}", "[{}]"])
    heading = gap.join(
        ["  ", *(f"{name:>3}" if square[0] == "{" else f"{name:^3}" for name in across[:width])]
    )
    lines = [gap.join([f"{name:>2}", *map(square.format, row)]) for name, row in zip(down, rows, strict=True)]
    return "\n".join(random.choice([[heading, *lines], [*lines, heading], [heading, *lines, heading]]))


@pytest.mark.parametrize("seed", range(4))
def test_real_positions_with_any_labels_are_read_rightly(seed):
    random = Random(seed)
    for _ in range(60):
        size = (random.randint(4, 14), random.randint(4, 14), 7)
        game = Game(size, seed=random)
        game.open((random.randrange(size[0]), random.randrange(size[1])))
        for square in sorted(solve(game.position).mines)[::3]:
            game.flag(square)
        rows = position_rows(game.position)
        if "H" in "".join(rows):
            signs = str.maketrans({"H": random.choice("x?#"), "0": random.choice("0 .")})
            text = label(random, [row.translate(signs) for row in rows])
            assert show(text) == "/".join(rows), text
