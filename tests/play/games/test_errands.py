"""Starts and pointer paths share the moves' transaction, and each stands or falls by itself."""

from minewise.game.errors import LimitError
from minewise.play.errors import SignedOutError
from minewise.play.games.moving import Errand, make_moves
from minewise.play.players.identity import LOCAL_CALLER, LOCAL_PLAYER, Caller
from minewise.store import players


def store(kb, *, is_refused=False):
    def run(transaction, player):
        players.add_stored_kb(transaction, player, kb)
        if is_refused:
            raise LimitError("No room.")
        return player

    return run


def test_a_refused_errand_takes_back_its_own_writes_alone(database):
    before = database.read(players.find_stored_kb, LOCAL_PLAYER)
    runs = (store(1), store(10, is_refused=True), store(100), store(1000, is_refused=True))
    answers = make_moves(database, [Errand(LOCAL_CALLER, run) for run in runs])
    assert answers[::2] == [LOCAL_PLAYER, LOCAL_PLAYER]
    assert [type(answer) for answer in answers[1::2]] == [LimitError, LimitError]
    assert database.read(players.find_stored_kb, LOCAL_PLAYER) == before + 101


def test_an_errand_runs_only_for_the_player_whom_its_page_names(database):
    before = database.read(players.find_stored_kb, LOCAL_PLAYER)
    callers = (Caller("unknown"), Caller(LOCAL_PLAYER, expected_player="another"))
    answers = make_moves(database, [Errand(caller, store(1)) for caller in callers])
    assert [type(answer) for answer in answers] == [SignedOutError, SignedOutError]
    assert database.read(players.find_stored_kb, LOCAL_PLAYER) == before
