import pytest

from minewise.core.errors import IllegalMoveError, InvalidBoardError
from minewise.core.figures import Figures, Units, measure
from minewise.core.game import GameState, Rules, Sonar, Status, apply_move, needs_layout
from minewise.core.grid import Grid
from minewise.core.layout import Layout
from minewise.core.moves import Move, MoveKind
from minewise.core.size import Size
from minewise.core.visible import position_of, visible_rows

ROWS = ["....*", ".....", "..*..", "....*"]


def play(*moves, rows=ROWS, treasure=(), **rules):
    """Moves are written as "open 0,0" or "pause"."""
    layout = Layout.from_rows(rows)
    game = GameState(
        Rules(layout.grid, len(layout.mines), **rules), layout, treasure=layout.grid.bits(treasure)
    )
    for text in moves:
        kind, _, square = text.partition(" ")
        game = apply_move(game, Move(MoveKind(kind), tuple(map(int, square.split(","))) if square else None))
    return game


def test_a_zero_opens_out_to_the_numbers():
    assert visible_rows(play("open 0,0")) == ["0001H", "0112H", "01HHH", "01HHH"]


def test_an_opening_clears_question_marks_and_leaves_flags():
    game = play("question 1,0", "flag 0,2", "open 0,0")
    assert visible_rows(game) == ["0001H", "0112H", "F1HHH", "HHHHH"]


def test_a_flagged_square_cannot_be_opened():
    game = play("flag 4,0", "open 4,0")
    assert (game.status, game.opened, game.clicks) == (Status.PLAYING, 0, 2)


def test_a_chord_needs_exactly_its_flags():
    begun = ("open 0,0", "flag 2,2")
    assert visible_rows(play(*begun, "chord 1,2"))[3] == "011HH"
    assert visible_rows(play(*begun, "flag 3,2", "chord 2,1"))[2] == "01FFH"
    assert visible_rows(play("open 0,0", "question 2,2", "chord 1,2"))[3] == "01HHH"


def test_a_chord_on_a_wrong_flag_loses_and_shows_everything():
    game = play("open 0,0", "flag 2,3", "flag 4,0", "question 4,3", "chord 1,2")
    assert (game.status, game.ended_by) == (Status.LOST, MoveKind.CHORD)
    assert visible_rows(game) == ["0001F", "0112H", "01XHH", "01WH*"]


def test_opening_every_safe_square_wins_and_flags_the_rest():
    game = play("open 0,0", "question 2,2", "open 4,1", "open 3,2", "open 4,2", "open 2,3", "open 3,3")
    assert (game.status, game.mines_left, game.used_flags) == (Status.WON, 0, False)
    assert visible_rows(game) == ["0001F", "01121", "01F21", "0112F"]


def test_moves_after_the_end_change_nothing():
    assert play("open 4,0", "open 0,0", "pause") == play("open 4,0")


def test_the_counter_goes_negative():
    assert play("flag 0,0", "flag 1,0", "flag 2,0", "flag 3,0").mines_left == -1


def test_only_the_marked_start_opens_first():
    with pytest.raises(IllegalMoveError, match="row 2, column 1"):
        play("open 0,0", start=(0, 1))
    assert play("flag 4,0", "open 0,1", "open 4,1", start=(0, 1)).first_open == (0, 1)


def test_a_survived_mine_counts_as_a_flag():
    game = play("open 0,0", "open 2,2", "open 2,2", "flag 2,2", "chord 1,2", lives=3)
    assert (game.status, game.lives_left, game.mines_left) == (Status.PLAYING, 2, 2)
    assert visible_rows(game) == ["0001H", "0112H", "01XHH", "011HH"]


def test_the_last_life_ends_the_game_unless_treasure_gave_another():
    mines = ("open 4,0", "open 2,2")
    assert play(*mines, lives=2).status is Status.LOST
    assert play("open 0,0", *mines, lives=2, treasure=[(1, 1)]).lives_left == 1
    assert play(*mines, "open 4,3", lives=None).status is Status.PLAYING


def test_a_scan_shows_its_squares_without_opening_them():
    game = play("open 0,0", "scan 4,0", sonar=Sonar(1))
    position = position_of(game)
    assert (position.known_mines, position.known_safe) == ({(4, 0)}, {(4, 1)})
    assert (game.opened, game.charges_left, game.clicks) == (play("open 0,0").opened, 0, 1)


def test_a_scan_needs_a_charge_and_costs_one_only_for_news():
    assert play("scan 4,0", "open 0,0", "scan 0,0", "scan 4,0", "scan 4,0", sonar=Sonar(3)).charges_left == 2
    assert play("open 0,0", "scan 4,0", sonar=Sonar(0)).scanned == 0
    assert play("open 0,0", "open 4,1", "open 3,2", "open 4,2", sonar=Sonar(0, recharge=2)).charges_left == 1


def test_a_paused_game_takes_no_move():
    with pytest.raises(IllegalMoveError, match="paused"):
        play("pause", "open 0,0")
    assert play("pause", "resume", "open 0,0").opened


def test_the_clock_cannot_go_back():
    game = apply_move(play(), Move(MoveKind.FLAG, (0, 0), 900))
    with pytest.raises(IllegalMoveError, match="from 900 ms to 899 ms"):
        apply_move(game, Move(MoveKind.OPEN, (1, 1), 899))


def test_only_an_open_that_will_work_needs_the_deal():
    game = apply_move(GameState(Rules(Grid(9, 9), 10)), Move(MoveKind.FLAG, (0, 0)))
    assert needs_layout(game, Move(MoveKind.OPEN, (1, 0)))
    assert not needs_layout(game, Move(MoveKind.OPEN, (0, 0)))
    assert not needs_layout(game, Move(MoveKind.CHORD, (1, 0)))


def test_a_square_off_the_board_is_refused():
    with pytest.raises(InvalidBoardError, match="5,0 is not on the 5x4 board"):
        play("open 5,0")


def test_the_largest_opening_overflows_nothing():
    game = play("open 0,0", rows=["." * 255] * 254 + ["." * 254 + "*"])
    assert game.status is Status.WON


def test_an_opening_does_not_cross_holes():
    grid = Grid(5, 2, frozenset({(2, 0), (2, 1)}))
    game = apply_move(GameState(Rules(grid, 1), Layout(grid, grid.bit((4, 0)))), Move(MoveKind.OPEN, (0, 0)))
    assert visible_rows(game) == ["00_HH", "00_HH"]


def test_a_position_shows_only_what_is_open():
    position = position_of(play("open 4,1", "flag 0,0"))
    assert (position.numbers, position.flags, position.mine_count) == ({(4, 1): 1}, {(0, 0)}, 3)


@pytest.mark.parametrize(
    ("rows", "figures"),
    [
        (ROWS, (6, 1, 1)),
        (["..*..", "..*.."], (2, 2, 0)),
        ([".*.", "***", ".*."], (4, 0, 4)),
    ],
)
def test_figures(rows, figures):
    found = measure(Layout.from_rows(rows))
    assert (found.bbbv, found.openings, found.islands) == figures


def test_figures_have_no_made_up_zini():
    with pytest.raises(TypeError, match="zini"):
        Figures(6, 1, 1)


@pytest.mark.parametrize("text", ["expert", " Expert\n", "30x16x99", "30 X 16 x 99", "30\u00d716\u00d799"])
def test_sizes_read_as_people_type_them(text):
    assert Size.parse(text) == Size(30, 16, 99)


@pytest.mark.parametrize(
    ("rows", "bbbv", "zini"),
    [(["...", ".*.", "..."], 8, (5, 6)), (["..*..", "..*.."], 2, (2, 2)), (["**", "**"], 0, (0, 0))],
)
def test_zini_chords_where_that_saves_clicks(rows, bbbv, zini):
    figures = measure(Layout.from_rows(rows))
    assert (figures.bbbv, (figures.zini, figures.human_zini)) == (bbbv, zini)


def test_an_opening_is_solved_only_once_all_of_it_is_open():
    layout = Layout.from_rows(["..*."])
    opened = ([(0, 0)], [(1, 0), (3, 0)], [(0, 0), (1, 0)])
    assert [Units(layout).count_solved(layout.grid.bits(squares)) for squares in opened] == [0, 1, 1]
