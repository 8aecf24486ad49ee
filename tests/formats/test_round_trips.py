from dataclasses import replace

import ms_toollib
import pytest
from hypothesis import given
from hypothesis import strategies as st

from minewise import Layout, Position
from minewise.core.game import Status, apply_move
from minewise.core.grid import Grid
from minewise.core.moves import Move, MoveKind
from minewise.core.visible import position_of
from minewise.formats import UnwritableFileError, read_contents, read_replay, replay_game, write_contents
from minewise.formats.parsing.events import EventKind, Recording, event_on
from minewise.formats.parsing.playback import play
from minewise.formats.replay import start_game
from tests.formats.builders import ROWS

LAYOUT = Layout.from_rows(ROWS)
GAPS = st.sampled_from([0, 1, 40, 255, 256, 900, 70_000])
CLICKS = [MoveKind.OPEN, MoveKind.OPEN, MoveKind.CHORD, MoveKind.FLAG, MoveKind.UNMARK, MoveKind.QUESTION]


@st.composite
def layouts(draw, shortest=1):
    grid = Grid(draw(st.integers(shortest, 7)), draw(st.integers(shortest, 7)))
    mines = draw(st.sets(squares(grid), min_size=shortest > 1, max_size=7))
    return Layout(grid, grid.bits(mines))


def squares(grid):
    return st.sampled_from(grid.squares(grid.everything))


@st.composite
def games(draw):
    """A layout, moves and the state that they lead to. Half the players go on to win if they can."""
    layout = draw(layouts(shortest=4))
    clicks = draw(st.lists(st.tuples(st.sampled_from(CLICKS), squares(layout.grid)), max_size=25))
    if draw(st.booleans()):
        clicks = [(kind, square) for kind, square in clicks if kind != "open" or square not in layout.mines]
        safe = layout.grid.squares(layout.safe_bits)
        clicks += [(kind, square) for square in safe for kind in (MoveKind.UNMARK, MoveKind.OPEN)]
    game, moves = start_game(layout), []
    for kind, square in clicks:
        if game.status is Status.PLAYING:
            moves.append(Move(kind, square, game.clock_ms + draw(GAPS)))
            game = apply_move(game, moves[-1])
    return layout, moves, game


@st.composite
def recordings(draw):
    """Buttons in any order, on and off the board."""
    layout, size = draw(layouts(shortest=2)), draw(st.sampled_from([3, 16, 24]))
    pixels = st.integers(-size, 5 * size)
    kinds = st.sampled_from([kind for kind in EventKind if kind is not EventKind.EARLY_FLAG])
    flags = draw(st.sets(squares(layout.grid), max_size=2))
    events, time_ms = [event_on(square, 0, EventKind.EARLY_FLAG, size) for square in flags], 0
    for gap, kind, x, y in draw(st.lists(st.tuples(GAPS, kinds, pixels, pixels), min_size=15, max_size=60)):
        time_ms += gap
        events.append((time_ms, kind, x, y))
    return Recording(
        layout, events, size, draw(st.booleans()), draw(st.booleans()), draw(st.text(max_size=9))
    )


def assert_reads_back(replay):
    text = write_contents(replay, "rawvf")
    kinds = {line.split()[1] for line in text.rpartition(b"Events:\n")[2].splitlines()}
    assert kinds <= {b"mv", b"lc", b"lr", b"rc", b"rr", b"mc", b"mr"}
    copy = read_replay(text)
    if replay.has_questions and replay.track.skipping_questions:
        assert replace(copy.final_state, clicks=0) == replace(replay.final_state, clicks=0)
        copy = replace(copy, moves=replay.moves, clicks=replace(copy.clicks, right=replay.clicks.right))
    assert copy == replay
    copy = read_replay(write_contents(replay, "evf"))
    if replay.track.blocked_starts:
        assert copy.final_state.opened == replay.final_state.opened
        copy = replace(copy, moves=replay.moves)
    if any(move.kind is MoveKind.QUESTION for move in replay.moves):
        assert copy.final_state.flags == replay.final_state.flags
        copy = replace(copy, moves=replay.moves, clicks=replay.clicks)
    assert copy == replay


@given(layouts(), st.sampled_from(["mbf", "a.ABF", "mine"]))
def test_a_board_reads_back(layout, name):
    data = write_contents(layout, name)
    assert read_contents(data, name).layout == read_contents(data).layout == layout


@given(games())
def test_a_position_reads_back(game):
    position = position_of(game[2])
    assert read_contents(write_contents(position, "mine")).position == position


@given(games())
def test_our_own_game_plays_the_same_as_a_replay(game):
    layout, moves, state = game
    replay = replay_game(layout, moves, player="Zoë")
    ending = replay.final_state
    for part in ("status", "opened", "flags", "questions"):
        assert getattr(ending, part) == getattr(state, part)
    assert read_contents(write_contents(replay, "mine")).layout == layout
    assert_reads_back(replay)


@given(recordings())
def test_any_mouse_events_read_back(recording):
    assert_reads_back(play(recording))


def assert_ms_toollib_agrees(replay):
    video = ms_toollib.EvfVideo(raw_data=list(write_contents(replay, "evf")))
    video.parse()
    video.analyse()
    rows = ["".join("*" if cell < 0 else "." for cell in row) for row in video.board]
    assert (rows, video.rtime_ms, video.is_completed) == (replay.layout.rows, replay.time_ms, replay.won)


@given(games())
def test_ms_toollib_plays_our_evf_to_the_same_end(game):
    assert_ms_toollib_agrees(replay_game(*game[:2]))


def test_ms_toollib_plays_the_starts_that_it_is_fussy_about():
    assert_ms_toollib_agrees(replay_game(LAYOUT, []))
    opens = [Move(MoveKind.OPEN, square) for square in [(0, 0), (3, 0), (0, 2)]]
    assert_ms_toollib_agrees(replay_game(LAYOUT, [Move(MoveKind.FLAG, (0, 0)), *opens]))
    dragged_in = [(0, EventKind.LEFT_PRESS, -5, -5), (10, EventKind.LEFT_RELEASE, 60, 8)]
    assert_ms_toollib_agrees(play(Recording(Layout.from_rows(["*...", "....", "...."]), dragged_in)))


def test_our_own_game_is_timed_from_the_first_open():
    moves = [
        Move(MoveKind.FLAG, (0, 0), 0),
        Move(MoveKind.OPEN, (0, 0), 300),
        Move(MoveKind.OPEN, (3, 0), 5000),
        Move(MoveKind.PAUSE, None, 5100),
        Move(MoveKind.RESUME, None, 5100),
        Move(MoveKind.TICK, None, 5200),
        Move(MoveKind.OPEN, (0, 2), 6234),
    ]
    replay = replay_game(LAYOUT, moves)
    assert (replay.won, replay.time_ms, replay.program) == (True, 1234, "Minewise")
    assert [move.clock_ms for move in replay.moves] == [0, 0, 0, 1234]
    assert write_contents(replay, "rawvf").endswith(b"1.234 lc 1 3 (8 40)\n1.234 lr 1 3 (8 40)\n")
    assert write_contents(replay, "evf")[:2] == b"\4\x88", "won and converted, but neither fair nor official"


def test_rawvf_states_question_marks_once_and_still_reads_a_toggle():
    marks = [MoveKind.QUESTION, MoveKind.FLAG, MoveKind.UNMARK]
    replay = replay_game(LAYOUT, [Move(MoveKind.OPEN, (1, 0)), *(Move(kind, (0, 0)) for kind in marks)])
    assert_reads_back(replay)
    text = write_contents(replay, "rawvf")
    assert (b"Marks: On" in text, b" mt " in text) == (True, False)
    assert [move.kind for move in read_replay(text).moves[-3:]] == ["flag", "question", "unmark"]
    toggled = text + b"0.000 mt 1 1 (8 8)\n" + b"0.000 rc 1 1 (8 8)\n0.000 rr 1 1 (8 8)\n" * 2
    assert [move.kind for move in read_replay(toggled).moves[-2:]] == ["flag", "unmark"]


def test_boards_are_written_as_other_programs_write_them():
    layout = Layout.from_rows(["..*", "*.."])
    assert write_contents(layout, "mbf").hex(" ") == "03 02 00 02 00 01 02 00"
    moves = [Move(MoveKind.OPEN, (1, 1)), Move(MoveKind.FLAG, (0, 0)), Move(MoveKind.FLAG, (2, 0))]
    assert write_contents(replay_game(layout, moves), "mine") == b"3x2x2\nHHF\n?2H\n"


def test_the_widest_board_with_the_largest_squares_fits_in_evf():
    layout = Layout.from_rows(["*" + "." * 254])
    events = [event_on((254, 0), 0, kind, 255) for kind in (EventKind.LEFT_PRESS, EventKind.LEFT_RELEASE)]
    assert read_replay(write_contents(play(Recording(layout, events, 255)), "evf")).won


@pytest.mark.parametrize(
    ("value", "name", "words"),
    [
        (LAYOUT, "a.pdf", "gives no format: use one of .evf, .mbf, .mine, .rawvf"),
        (LAYOUT, "a.avf", "AVF is read but not written"),
        (LAYOUT, "evf", "as EVF. It needs a replay, and a board has no moves"),
        (Position.parse("2x1x1\nHH"), "mbf", "as MBF. It needs every mine"),
        (Layout(Grid(2, 2, frozenset({(0, 0)})), 0), "mbf", "holes"),
        (replay_game(LAYOUT, [Move(MoveKind.OPEN, (1, 0), ms) for ms in (0, 1 << 32)]), "evf", "49 days"),
    ],
)
def test_what_a_format_cannot_hold_is_refused(value, name, words):
    with pytest.raises(UnwritableFileError, match=words):
        write_contents(value, name)


def test_a_game_with_sonar_is_no_replay():
    with pytest.raises(UnwritableFileError, match="sonar"):
        replay_game(LAYOUT, [Move(MoveKind.SCAN, (0, 0))])
