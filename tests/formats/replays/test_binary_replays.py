import pickle
from struct import pack

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minewise.core.moves import MoveKind
from minewise.formats import Clicks, UnreadableFileError, read_contents, read_replay, write_contents
from tests.formats.builders import GAME, REPLAYS, ROWS, TOKEN, avf, evf, mvf, old_mvf, rmv, shuffle_order

BINARY = [name for name in REPLAYS if not name.endswith("rawvf")]
TWO_RIGHT_CLICKS = [*GAME[:5], (500, "rc", 8, 8), (550, "rr", 8, 8)]


@pytest.mark.parametrize("name", REPLAYS)
def test_every_variant_gives_the_same_game_whatever_its_name(name):
    contents = read_contents(REPLAYS[name], name)
    replay = contents.replay
    assert (contents.format, contents.layout.rows) == (name.rpartition(".")[2], ROWS)
    assert (replay.won, replay.time_ms, replay.clicks, replay.warning) == (True, 2500, Clicks(2, 1, 1), "")
    assert [(move.kind, move.square, move.clock_ms) for move in replay.moves] == [
        ("open", (1, 0), 0),
        ("flag", (0, 0), 400),
        ("chord", (1, 0), 1000),
        ("open", (0, 2), 2500),
    ]
    assert replay.player == ("" if name == "0.75.mvf" else "Ann")
    assert pickle.loads(pickle.dumps(contents)) == contents
    for other in (None, "a.txt", "a.mbf", "a.mine", "a.avf", "a.rmv", "a.MVF", "a.evf", "a.rawvf"):
        assert read_contents(REPLAYS[name], other) == contents


@pytest.mark.parametrize("name", BINARY)
def test_a_file_cut_anywhere_is_refused_unless_nothing_of_the_game_is_lost(name):
    data, whole = REPLAYS[name], read_replay(REPLAYS[name])
    for size in range(len(data)):
        try:
            contents = read_contents(data[:size], name)
        except UnreadableFileError as error:
            is_fine = name[-3:].upper() in str(error) and "byte" in str(error)
        else:
            # The oldest MVF starts with what is a whole MBF file.
            is_fine = contents.format == "mbf" if size == 8 else contents.replay.moves == whole.moves
        assert is_fine, size


@pytest.mark.parametrize("name", REPLAYS)
@settings(max_examples=40)
@given(st.integers(0, 600), st.integers(0, 3), st.binary(max_size=4))
def test_a_damaged_file_is_played_or_refused_in_one_line(name, place, lost, noise):
    data = REPLAYS[name]
    place %= len(data)
    try:
        replay = read_replay(data[:place] + noise + data[place + lost :], name)
    except UnreadableFileError as error:
        is_sound = str(error).partition("\n\n")[0].isprintable()
    else:
        is_sound = replay.final_state.status is replay.status
    assert is_sound


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (avf()[:90], "AVF. It is cut off at byte 90, in the events"),
        (avf([*GAME[:2], (5, 77, 0, 0)]), "AVF. It is damaged at byte .*77 is not a kind of event"),
        (rmv([b"\x08"]), "RMV. It is damaged at byte .*8 is not a kind of event"),
        (rmv([b"\x1c\0\0"]), "28 is not a kind of event that can come here"),
        (rmv(flags=[(4, 0)]), "early flag 1 is off the 4x3 board"),
        (rmv(player=b"\xff"), "a name is not UTF-8"),
        (rmv(mode=11), "game mode 11"),
        (rmv(size=0), "the size of a square is 0"),
        (b"*rmv\0\3", "version 3, but only 1 and 2"),
        (evf()[:70], "EVF. It is cut off at byte 70"),
        (evf(mode=65535), "game mode 65535"),
        (evf([b"\x0d"]), "13 is not a kind of event"),
        (evf([GAME[0], b"\xff", *GAME[1:]], version=3), "more data follows the events"),
        (evf().replace(b"\x80\x10", b"\xc0\x10"), "mine map has 3 mines"),
        (mvf(year=b"9"), "MVF. It is damaged at byte 27"),
        (old_mvf([GAME[0], (9000, "mv", 1, 1), *GAME[1:]]), "an event is out of order"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_damage_is_named_even_without_an_extension(data, words):
    with pytest.raises(UnreadableFileError, match=words):
        read_contents(data)


@pytest.mark.parametrize(("level", "size"), [(3, "8x8x10"), (4, "16x16x40"), (5, "30x16x99")])
def test_an_avf_level_gives_the_size(level, size):
    assert str(read_contents(avf(level=level)).size) == size


def test_the_rarer_avf_codes():
    chords = [(500, "mc", 24, 8), (510, 193, 24, 8), (600, "sc", 24, 8), (610, "lr", 24, 8)]
    events = [GAME[0], (0, 21, 24, 8), GAME[3], (450, 145, 8, 8), *chords]
    assert read_replay(avf(events)).clicks == Clicks(1, 1, 2)


@pytest.mark.parametrize("on", [False, True])
def test_each_format_says_whether_question_marks_are_on(on):
    files = [
        avf(TWO_RIGHT_CLICKS, marks=on),
        rmv(TWO_RIGHT_CLICKS, marks=on),
        mvf(TWO_RIGHT_CLICKS, marks=on),
        evf(TWO_RIGHT_CLICKS, settings=0x80 * on),
    ]
    last_moves = {read_replay(data).moves[-1].kind for data in files}
    assert last_moves == {MoveKind.QUESTION if on else MoveKind.UNMARK}


def test_rmv_early_flags_short_moves_and_skipped_events():
    events = [GAME[1], b"\x12\1\0", b"\x1c\x64\x7f", b"\x1c\x0a\x82"]
    replay = read_replay(rmv(events, flags=[(3, 2)], end=17))
    assert [(time_ms, x, y) for time_ms, _, x, y in replay.track.events[-2:]] == [
        (100, 31, 7),
        (110, 23, 9),
    ]
    assert (replay.moves[0].square, replay.clicks, replay.outcome) == ((3, 2), Clicks(1, 1, 0), "unfinished")
    assert read_replay(rmv([b"\0abcd", *GAME[1:]], version=1)).won


def test_evf_events_that_are_skipped_still_take_time():
    skipped = [b"\x51\1", b"\x64\2\0\0", b"\xc8\3" + pack(">Hd", 10000, 1.5), b"\xc9\4\x27\x10text\0"]
    replay = read_replay(evf([*GAME[:3], *skipped, *GAME[3:], b"\x52\0"]))
    assert (replay.won, replay.time_ms) == (True, 2510)


def test_the_clicks_decide_the_outcome_and_a_file_that_says_otherwise_is_pointed_out():
    for data in (evf(GAME[:5]), rmv(end=15)):
        replay = read_replay(data)
        assert replay.outcome not in replay.warning
        assert "The file says" in replay.warning


def test_the_mvf_shuffle_is_the_published_one():
    assert shuffle_order(56766, 5)[:6] == [0, 3, 9, 17, 27, 30]
    assert all(read_replay(mvf(year=b"7", key=key)).won for key in (0, 1, 777, 65535))


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (avf(player="王小明".encode("gbk")), "王小明"),
        (avf(player="André ".encode("cp1252")), "André"),
        (avf(player=b"a\x81"), "a\ufffd"),
        (mvf(player="Zoë".encode()), "Zoë"),
        (rmv(version=1, utf8=1, player="Zoë".encode()), "Zoë"),
        (rmv(version=1, player="王".encode("gbk")), "王"),
        (evf(player="\x1b[2J\u202eAnn\nWidth: 9".encode()), "\ufffd[2J\ufffdAnn\ufffdWidth: 9"),
        (evf(player=b"a" * 5000), "a" * 200),
    ],
    ids=range(8),
)
def test_names_are_decoded_and_made_plain(data, name):
    assert read_replay(data).player == name


@pytest.mark.parametrize("data", [rmv(version=1, player=b""), rmv(), evf(version=3), evf()], ids=range(4))
def test_tournament_tokens_are_never_kept(data):
    replay = read_replay(data)
    assert TOKEN in data
    assert TOKEN not in pickle.dumps(replay) + write_contents(replay, "evf") + write_contents(replay, "rawvf")
