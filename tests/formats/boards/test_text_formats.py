import re

import pytest

from minewise.formats import MAX_BYTES, Clicks, UnreadableFileError, read_contents, read_position, read_replay
from minewise.formats.limits import MAX_EVENTS, MAX_LINES
from tests.formats.builders import GAME, ROWS, board, evf, mvf, rawvf

TEXTS = {"rows": "\n".join(ROWS) + "\n", "mbf-hex": "04 03 00 02\n00 00 03 02\n", "rawvf": rawvf()}
RAWVF = TEXTS["rawvf"]


def separate(separator):
    def change(text):
        text = re.sub(r"(?m)^[*.0]{4}$", lambda row: separator.join(row[0]), text)
        return text if "Width" in text else text.replace(" ", separator)

    return change


HABITS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "upper": str.upper,
    "lower": str.lower,
    "unended": str.strip,
    "padded": lambda text: text.replace("\n", " \t\n\n  "),
    "titled": lambda text: f"Partie d'André: no. 1...\n*** Tuesday ***\n\n{text}",
    "sized": lambda text: f"4 x 3 x 2\n{text}",
    "quoted": lambda text: "".join(f'"{line}",,\n' for line in text.splitlines()),
    "spaces": separate(" "),
    "tabs": separate("\t"),
    "commas": separate(","),
}


def essence(contents):
    return contents.format, contents.layout.rows, contents.replay and contents.replay.moves


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("name", TEXTS)
def test_text_as_people_save_it_reads_the_same(name, habit):
    clean = essence(read_contents(TEXTS[name].encode()))
    assert clean[:2] == (name, ROWS)
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"):
        assert essence(read_contents(HABITS[habit](TEXTS[name]).encode(encoding))) == clean, encoding


@pytest.mark.parametrize(
    "text",
    [
        RAWVF.replace("Board:\n", ""),
        RAWVF.replace("Events:\n", ""),
        RAWVF.replace("Mines: 2\n", "Unknown: 1\nno colon\nMarks:\nAutoflag: Off\n"),
        re.sub(r" \d \d \((.*)\)", r" (\1) (lr)", RAWVF),
        re.sub(r"(\d)\.(\d\d)0", r"\1,\2", RAWVF),
        RAWVF.replace("0.000 lc", "-0.044 lc"),
        RAWVF.replace(
            "0.300", "0.000 start\nnumber1 2 1\n0.1 sx 4\nCell opened 1 1\n0.2 Solved 3BV: 2\n0.300"
        ),
        rawvf([(time_ms, kind, 2 * x, 2 * y) for time_ms, kind, x, y in GAME], header="SquareSize: 32"),
    ],
    ids=range(8),
)
def test_each_dialect_of_rawvf_reads_the_same(text):
    assert read_replay(text.encode()) == read_replay(RAWVF.encode())


def test_rawvf_settings_and_names():
    events = [*GAME[:5], (500, "rc", 8, 8), (510, "rr", 8, 8), (600, "lc", 24, 8), (600, "lr", 24, 8)]
    text = rawvf(events, header="QuestionMarks: On\nSuperClick: On\nProgram: Other\nVersion: 2")
    replay = read_replay(text.replace("Ann", "O'Neil: 王嘉宁,").encode("gbk"))
    assert (replay.player, replay.program) == ("O'Neil: 王嘉宁,", "Other 2")
    assert (replay.moves[2].kind, replay.clicks) == ("question", Clicks(1, 2, 1))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "The file is empty"),
        ("Dear diary,\nnothing today.", "not a board, position or replay in a known format"),
        ("*...\n\n...\n...*", "plain rows. Line 3 is too short"),
        ("*...\n.....\n....", "Line 2 is too long"),
        ("*.x.\n....", "Line 1 has 'x'"),
        ("o*u.\n....", "Line 1 is as wide as a row"),
        ("*,.,,.\n.,.,.", "Line 1 has separators"),
        ("*.\n..\nSecond board\n.*\n..", "Line 4 seems to start a second board"),
        ("*.\nSecond board\n.*\n..", "Line 2 is text between rows"),
        ("4x4x2, dealt\n" + TEXTS["rows"], "Line 1 gives the size as 4x4, but the board is 4x3"),
        ("4x3x3\n" + TEXTS["rows"], "Line 1 gives a mine count of 3, but the board has 2"),
        ("." * 256, "Line 1 takes the board past 255"),
        ("04 03 00 02\n00 0g 03 02\n04 03 00 02", "MBF hex. Line 2 has 'g'"),
        ("04 03 00 02\n00 00 03 0", "line 2 ends on half a byte"),
        ("04 03 00 02\n00 00", "cut off at byte 6, in the list of mines. The digits end at line 2"),
        ("04 03 00 02 00 00 00 00", "mine 2 repeats"),
        (RAWVF.replace("000*", "00*"), "RAWVF. Line 9 is too short"),
        (RAWVF.replace("000*", "000*\n0000"), "Line 10 is a row too many"),
        (RAWVF.replace("0000\n", ""), "ends at line 9, after 2 of its 3 rows"),
        (RAWVF.replace("Mines: 2", "Mines: 3"), "Line 5: it gives 3 mines, but the board has 2"),
        (RAWVF.replace("Width: 4", "Width: four"), "Line 3: width must be a whole number"),
        (RAWVF.replace("Width: 4\n", ""), "gives no width"),
        (RAWVF[:30], "ends at line 2"),
        (RAWVF[:-4], "Line 21 is cut off or damaged"),
        (RAWVF.replace("0.400", "0.4o0"), "Line 14 is cut off or damaged"),
        (RAWVF + "Board:\n", "Line 22 starts a second game"),
        (rawvf(GAME[:5], header="Time: 2.5"), "cut off at line 16"),
        (rawvf(GAME[:-1], header="Status: Won"), "cut off at line 21"),
        (rawvf(header="Width: 5"), "Lines 3 and 6 disagree on width"),
        (rawvf(header="Marks: maybe"), "Line 6: marks must be On or Off"),
        (rawvf(header="Lawnmower: On"), "Line 6: lawnmower changes the rules"),
        (rawvf(header="Lives: 3"), "Line 6: lives changes the rules"),
        (rawvf(header="Level: Marathon"), "Line 6: a marathon"),
    ],
    ids=lambda value: value[:24],
)
def test_doubtful_text_is_refused_with_the_line_and_cause(text, words):
    with pytest.raises(UnreadableFileError, match=words):
        read_contents(text.encode())


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (board()[:-1], "MBF. It is cut off at byte 7"),
        (board() + b"\0", "byte 8: more data follows"),
        (b"\0\3\0\0", "the board is 0x3"),
        (b"\2\2\0\1\2\0", "byte 4: mine 1 is off the 2x2 board"),
        (b"04 03 00 02 00 00 03", "MBF hex. It is cut off"),
    ],
)
def test_a_bad_board_file_is_refused(data, words):
    with pytest.raises(UnreadableFileError, match=words):
        read_contents(data, "board.abf")


@pytest.mark.parametrize(
    ("text", "rows"),
    [("3x1x1\nF1H", ["*.."]), ("3x1x2\nM2?", ["*.*"]), ("3x1x1\nH1H", None), ("3x1x1\n1HF", None)],
)
def test_a_position_gives_a_layout_only_if_its_mines_are_all_shown_and_fit(text, rows):
    layout = read_contents(text.encode()).layout
    assert (layout and layout.rows) == rows


def test_a_file_of_the_wrong_kind_is_told_apart():
    with pytest.raises(UnreadableFileError, match=r"This is a board \(MBF\), not a position"):
        read_position(board())
    with pytest.raises(UnreadableFileError, match=r"This is a replay \(RAWVF\), not a position"):
        read_position(RAWVF.encode())
    with pytest.raises(UnreadableFileError, match=r"This is a position \(.mine\), not a replay"):
        read_replay(b"1x1x0\nH")


def test_each_limit_is_named():
    too_many = MAX_EVENTS + 1
    files = [
        (bytes(MAX_BYTES + 1), "larger than 16 MB"),
        (RAWVF.encode() + b"\n" * MAX_LINES, "more than 1,000,000 lines"),
        (b"0a " * (MAX_BYTES // 3), "a board or a position takes at most 1 MB"),
        (b"a\n" * 70_001, "more than 70,000 lines"),
        (b"b=43&m=g08" + b"\nwords" * 1001, "past the 1,000 lines"),
        (RAWVF.encode() + b"0 mt\n" * MAX_EVENTS, "more than 500,000 events"),
        (b"\0\0\0" + (b"\0" + len(evf()).to_bytes(4) + evf()) * 10_001, "more than 10,000 games"),
        (evf([b"\xff\0\0" * too_many]), "more than 500,000 events"),
        (mvf([])[:-11] + too_many.to_bytes(3) + bytes(5 * too_many), "more than 500,000 events"),
    ]
    for data, words in files:
        with pytest.raises(UnreadableFileError, match=words):
            read_contents(data)
