import pytest

import minewise
from minewise import Board, Layout, MinewiseError, Position
from minewise.formats import read_replay, write_contents
from tests.formats.builders import GAME, avf, evf

LAYOUT = Layout.from_rows(["*...", "....", "...*"])


@pytest.fixture
def read(tmp_path):
    def write_and_read(name, data, **options):
        (tmp_path / name).write_bytes(data)
        return minewise.read(tmp_path / name, **options)

    return write_and_read


@pytest.mark.parametrize("name", ["a.mbf", "a.mine"])
def test_a_board_is_a_layout(read, name):
    assert read(name, write_contents(LAYOUT, name)) == LAYOUT


def test_a_board_with_a_start_keeps_it(read):
    board = read("a.txt", b"5x3:0,2,m405e")
    assert (type(board), board.start) == (Board, (0, 2))


def test_a_position_has_a_mine_count_only_if_one_is_given(read):
    position = Position.parse("5x2x2\nHHHHH\n11211")
    assert read("a.mine", str(position).encode()) == position
    with pytest.warns(UserWarning, match="no mine count"):
        assert read("a.txt", b"xxxxx\n11211").mine_count is None
    with pytest.warns(UserWarning, match="2 mines"):
        assert read("a.txt", b"xxxxx\n11211", mines=2) == position
    with pytest.warns(UserWarning, match="Read '\\?' as covered"):
        assert read("a.mine", b"5x2x2\n?????\n11211") == position


def test_a_replay_is_a_game_that_can_be_reviewed(read):
    game = read("a.avf", avf())
    assert (game.status, game.layout) == ("won", read_replay(avf()).layout)
    assert minewise.review(game).moves[-1].clock_ms == read_replay(avf()).time_ms


def test_a_game_is_chosen_from_a_set_and_can_be_played_on(read):
    games = bytes(3) + b"".join(b"name\0" + len(data).to_bytes(4) + data for data in (evf(GAME[:5]), evf()))
    with pytest.raises(MinewiseError, match="2 games: choose one with game=N"):
        read("a.evfs", games)
    with pytest.warns(UserWarning, match="clicks do not end that way"):
        game = read("a.evfs", games, game=1)
    assert game.status == "playing"
    game.open(min(game.layout.mines - game.position.flags))
    assert game.status == "lost"


def test_bad_files_are_refused(read, tmp_path):
    with pytest.raises(MinewiseError, match="Cannot read this as"):
        read("a.evf", evf()[:30])
    with pytest.raises(FileNotFoundError):
        minewise.read(tmp_path / "missing")
