"""The server's clock jumps. Only this process's does, so what it stamps is played here and not by request."""

import time
from datetime import UTC, date, datetime, timedelta
from uuid import uuid4

import pytest

from minewise.core.errors import MinewiseError
from minewise.core.moves import Move, MoveKind
from minewise.game.seat import Batch
from minewise.modes.base.mode import UnavailableError
from minewise.modes.daily.career import DailyCareer, Day
from minewise.modes.daily.rules import Daily
from minewise.play.errors import TooOftenError
from minewise.play.games import careers
from minewise.play.games.moving import Delivery, make_moves
from minewise.play.history.filters import Filters
from minewise.play.history.statistics import read_statistics
from minewise.play.history.table import read_history
from minewise.play.limits import NEW_PLAYERS, WRONG_CODES, SharedAllowance
from minewise.play.players import account
from minewise.play.players.codes import DEVICE_CODE, RECOVERY_CODE
from minewise.play.players.identity import LOCAL_CALLER, LOCAL_PLAYER, Caller, enrol, identify
from minewise.play.players.progress import read_progress
from minewise.play.transfer.merging import copy_player
from tests.support.api import Tab
from tests.support.past import export
from tests.support.seeding import BEGINNER, seed_game

YEAR = 365 * 86_400
pytestmark = pytest.mark.usefixtures("server")


@pytest.fixture
def set_clock(monkeypatch):
    """Stops the clock so many seconds from the test's start."""
    began = time.time_ns()
    return lambda seconds: monkeypatch.setattr(time, "time_ns", lambda: began + seconds * 10**9)


def win(database):
    game_id, layout = seed_game(database)
    opens = [Move(MoveKind.OPEN, square, 9000) for square in layout.grid.squares(layout.safe_bits)]
    make_moves(database, [Delivery(LOCAL_CALLER, game_id, Batch("seed", 1, opens))])
    return game_id


def new_caller(database):
    enrol(database, caller := Caller(uuid4().hex, uuid4().hex))
    return caller


def test_games_stay_in_the_order_played_here_and_wherever_they_go(server, database, set_clock):
    played = []
    for years in (0, 72, 0, -30, 0, 200, 0):
        set_clock(years * YEAR)
        played.append(win(database))

    def history(player=LOCAL_PLAYER):
        return [game.game_id for game in read_history(database, player)]

    assert history() == played
    ends = [ended for ended, _ in read_statistics(database, LOCAL_PLAYER, Filters()).view.seconds]
    assert [round((ended - ends[0]) / 1000 / YEAR) for ended in ends] == [0, 72, 0, -30, 0, 200, 0]
    copy_player(database, LOCAL_PLAYER, joined := new_caller(database).own_player)
    assert history(joined) == played
    with server.client() as client:
        text = export(client)
        client.delete("player")
        assert client.post("import", content=text).json() == {"games": 7, "added": 7}
        assert (history(), export(client)) == (played, text)


def test_the_game_to_continue_is_the_last_one_played(database, set_clock):
    set_clock(72 * YEAR)
    earlier, _ = seed_game(database)
    set_clock(0)
    later, _ = seed_game(database, [*BEGINNER, "*" * 9])
    assert [game.id for game in read_progress(database, LOCAL_PLAYER).waiting] == [later, earlier]


def test_a_daily_that_was_begun_ahead_of_its_day_can_be_exported_and_played_on(server, database):
    day = date.today() + timedelta(days=400)
    with database.transaction() as transaction:
        careers.save_career(transaction, LOCAL_PLAYER, "daily", DailyCareer({day: Day(1)}))
    with server.client() as client:
        text = export(client)
        client.delete("player")
        assert Tab(client).claim({"mode": "daily", "day": str(day)}).is_client_error
        client.post("import", content=text).raise_for_status()
        assert Tab(client).claim({"mode": "daily", "day": str(day)}).is_success


@pytest.mark.parametrize("backend", ["sqlite"])
def test_years_of_dailies_import_whatever_the_date_but_not_centuries():
    def played(days):
        return DailyCareer({date(2020, 1, 1) + timedelta(day): Day(1) for day in range(days)})

    assert Daily.merge_careers(DailyCareer(), played(3000), datetime(1970, 1, 1, tzinfo=UTC)) == played(3000)
    with pytest.raises(UnavailableError, match="20,000 Dailies cannot have been played"):
        Daily.merge_careers(DailyCareer(), played(20_000), datetime(2027, 1, 1, tzinfo=UTC))


@pytest.mark.parametrize("rate", [NEW_PLAYERS, WRONG_CODES])
@pytest.mark.parametrize("jump", [-72 * YEAR, -3590, -590, 72 * YEAR])
def test_a_classroom_is_not_refused_after_a_jump(database, set_clock, rate, jump):
    address = uuid4().hex
    with database.transaction() as transaction:
        set_clock(max(0, -jump))
        SharedAllowance(transaction, rate, address).spend()
        set_clock(max(0, jump))
        assert spend_all(transaction, rate, address, 40) == 40


def test_hosts_whose_clocks_differ_a_little_still_share_a_limit(database, set_clock):
    address, spent = uuid4().hex, 0
    with database.transaction() as transaction:
        for seconds in (5, 0, 5, 0):
            set_clock(seconds)
            spent += spend_all(transaction, WRONG_CODES, address, 150)
    assert spent == WRONG_CODES.count


def spend_all(transaction, rate, address, most):
    for spent in range(most):
        try:
            SharedAllowance(transaction, rate, address).spend()
        except TooOftenError:
            return spent
    return most


def test_putting_the_clock_back_ends_a_device_code_but_no_recovery_code(database, set_clock):
    def join(code):
        account.join(database, Caller(uuid4().hex), code, uuid4().hex, False, None)

    set_clock(72 * YEAR)
    device, recovery = (
        account.issue_code(database, LOCAL_PLAYER, kind) for kind in (DEVICE_CODE, RECOVERY_CODE)
    )
    set_clock(0)
    with pytest.raises(MinewiseError, match="too old"):
        join(device)
    join(recovery)
    join(account.issue_code(database, LOCAL_PLAYER, DEVICE_CODE))
    assert database.read(account.find_account, LOCAL_PLAYER).other_devices == 2


def test_a_device_seen_in_the_future_is_stamped_again(database, set_clock):
    set_clock(72 * YEAR)
    caller = new_caller(database)
    set_clock(0)
    assert identify(database, caller).must_enrol
    enrol(database, caller)
    assert not identify(database, caller).must_enrol
