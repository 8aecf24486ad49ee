import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minewise import MinewiseError, Position
from minewise.core.grid import Grid
from minewise.formats import read_position

CLEAN = "4x3x2\n01HH\n01F?\n012H\n"
NUMBERS = {(0, 0): 0, (1, 0): 1, (0, 1): 0, (1, 1): 1, (0, 2): 0, (1, 2): 1, (2, 2): 2}
EXPECTED = Position(Grid(4, 3), 2, NUMBERS, flags=frozenset({(2, 1)}), known_mines=frozenset({(3, 1)}))


def separated(separator):
    header, *rows = CLEAN.split()
    return "\n".join([header, *map(separator.join, rows)])


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.strip(),
        CLEAN.lower(),
        CLEAN.upper(),
        CLEAN.replace("?", "M"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "  \n\n\t"),
        CLEAN.replace("x", " x "),
        CLEAN.replace("x", "\N{MULTIPLICATION SIGN}"),
        "Tuesday's game, 30x16x99 it is not\n\n" + CLEAN,
        *map(separated, [" ", "\t", ",", ", ", ";", "\N{NO-BREAK SPACE}"]),
        '"4x3x2",,,\n"0","1","H","H"\n,,,\n0,1,F,?\n0,1,2,H,\n',
    ],
)
def test_text_as_people_save_it_reads_the_same(text):
    assert read_position(text.encode()).position == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_every_usual_encoding_reads_the_same(encoding):
    assert read_position(f"Partie d'André\n{CLEAN}".encode(encoding)).position == EXPECTED


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "The file is empty"),
        (b"title\n300x2x1", "Line 2: The width must be"),
        (b"2x2x5\nHH\nHH", "Line 1: A 2x2 board holds 0 to 4 mines"),
        (b"2x2x1\nHH\n\n1", "Line 4 is too short"),
        (b"2x2x1\r\nHHH\r\n11", "Line 2 is too long"),
        (b"2x2x1\nHH\n11\n00", "Line 4 is a row too many"),
        (b"2x2x1\nHH\n", "ends at line 2, after 1 of its 2 rows"),
        (b"3x1x1\nH9H", "Line 2 has '9'"),
        (b"3x1x1\nH,,1,H", "Line 2 has separators"),
        (b"3x1x1\n10,H", "Line 2 has separators"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "as a picture. It is damaged"),
    ],
)
def test_a_doubtful_file_is_refused_with_the_place_and_cause(data, words):
    with pytest.raises(MinewiseError, match=words):
        read_position(data)


@settings(derandomize=True, database=None, max_examples=300, deadline=None)
@given(st.integers(0, len(CLEAN)), st.integers(0, 3), st.binary(max_size=4))
def test_a_damaged_file_is_read_or_refused_in_one_line(place, lost, noise):
    data = CLEAN.encode()
    try:
        position = read_position(data[:place] + noise + data[place + lost :]).position
    except MinewiseError as error:
        lines = str(error).partition("\n\n")[0].splitlines()
    else:
        lines = [f"{position.grid.width}x{position.grid.height}"]
        assert lines == ["4x3"]
    assert len(lines) == 1
