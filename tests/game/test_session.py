"""A game with no database and no server."""

import subprocess
import sys
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pytest

import minewise
from minewise.core.layout import Layout
from minewise.core.moves import Move, MoveKind
from minewise.game.errors import ConflictError, TakenOverError
from minewise.game.jobs import run_job
from minewise.game.log import MoveLog
from minewise.game.seat import Batch, Seat
from minewise.game.session import Session
from minewise.game.view import GameView
from minewise.modes.base.deals import DealResult
from minewise.modes.classic.rules import Classic
from minewise.modes.daily.rules import Daily

WHOLE_GAME = """
from datetime import datetime
from minewise.core.moves import Move, MoveKind
from minewise.game.seat import Batch, Seat
from minewise.game.session import Session
from minewise.game.view import GameView
from minewise.modes.classic.rules import Classic

mode = Classic(16, 16, 40)
game = Session("id", mode, mode.begin(mode.career_type(), datetime.now()), "tab")
Seat(game).play(Batch("tab", 0, [Move(MoveKind.OPEN, (4, 4))]))
safe = game.board.layout.grid.squares(game.board.layout.safe_bits)
Seat(game).play(Batch("tab", 1, [Move(MoveKind.OPEN, square, 900) for square in safe]))
print(GameView.of(game).status, game.result.personal_best)
"""


def begin(mode):
    return Session("id", mode, mode.begin(mode.career_type(), datetime.now(UTC)), "tab")


def play(seat, kind, *squares):
    """Runs whatever jobs the moves need."""
    batch = Batch("tab", seat.game.log.count, [Move(kind, square, 900) for square in squares])
    while job := seat.play(batch):
        batch = replace(batch, job_result=run_job(job))


def test_a_game_is_dealt_and_won_with_no_package_installed():
    source = Path(minewise.__file__).parents[1]
    run = subprocess.run([sys.executable, "-S", "-c", WHOLE_GAME], cwd=source, capture_output=True, text=True)
    assert (run.stderr, run.stdout) == ("", "won True\n")


def test_a_no_guess_game_is_dealt_and_its_loss_judged_by_jobs():
    seat = Seat(game := begin(Classic(16, 16, 40, no_guess=True)))
    play(seat, MoveKind.OPEN, (4, 4))
    play(seat, MoveKind.OPEN, min(game.board.layout.mines))
    view = GameView.of(game)
    assert (view.status, view.result.cause, view.move_count, view.is_put_aside) == (
        "lost",
        "mistake",
        2,
        False,
    )


def test_a_win_is_noted_in_the_career():
    day = datetime.now(UTC).date()
    seat = Seat(game := begin(Daily(day)))
    play(seat, MoveKind.OPEN, game.board.rules.start)
    play(seat, MoveKind.OPEN, *game.board.rules.grid.squares(game.board.layout.safe_bits))
    assert seat.career.days[day].cleared
    assert game.result.story


def test_only_the_writer_adds_moves_and_a_repeat_changes_nothing():
    game, flag = begin(Classic(9, 9, 10)), Move(MoveKind.FLAG, (0, 0))
    for tab in ("tab", "other"):
        Seat(game).play(Batch(tab, 0, [flag]))
    assert game.log.read() == [flag]
    with pytest.raises(TakenOverError):
        Seat(game).play(Batch("other", 1, [flag]))
    with pytest.raises(ConflictError):
        Seat(game).play(Batch("tab", 0, [Move(MoveKind.FLAG, (1, 0))]))


def test_the_log_names_an_author_only_where_a_seat_has_one():
    shared, solo = begin(Classic(4, 4, 1)), begin(Classic(4, 4, 1))
    given = DealResult((Layout.from_rows(["....", "....", "....", "..*."]),), 0)
    for number, move in enumerate([Move(MoveKind.OPEN, (0, 0)), *[Move(MoveKind.FLAG, (2, 3))] * 2]):
        Seat(shared, author=number + 7).play(Batch("tab", number, [move], given=given))
        Seat(solo).play(Batch("tab", number, [move], given=given))
    assert (shared.log.authors, solo.log) == ((7, 8, 9), MoveLog(3, shared.log.latest))
    assert list(shared.log.take_runs(2)) == [0]
    assert (shared.log.authors, shared.log.read(2)) == ((9,), solo.log.read(2))
