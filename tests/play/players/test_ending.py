"""Deleting and joining, when they are cut short and when a player stays behind."""

from contextlib import closing, contextmanager, suppress
from itertools import count
from uuid import uuid4

import pytest

from minewise.core.errors import MinewiseError
from minewise.play import hosting
from minewise.play.errors import NotFoundError, SignedOutError, TooOftenError
from minewise.play.players import account, ending
from minewise.play.players.codes import RECOVERY_CODE
from minewise.play.players.identity import LOCAL_CALLER, LOCAL_PLAYER, Caller, enrol, hash_secret, identify
from minewise.store.database import Database
from minewise.store.errors import DatabaseError
from minewise.store.groups import usage
from tests.play.players.test_devices import code_of, games_of, join
from tests.support.groups import answer, make_group, share
from tests.support.past import begin, clear
from tests.support.rows import dump
from tests.support.server import host
from tests.support.webdriver import wait_for


class Killed(BaseException):
    pass


@contextmanager
def cut_short(database, after, error=Killed):
    """The database takes so many more transactions. The list that it gives is empty if that was enough."""
    real, steps, cuts = database.transaction, count(), []

    def transaction():
        if next(steps) >= after:
            cuts.append(error)
            raise error
        return real()

    with pytest.MonkeyPatch.context() as patch, suppress(Killed):
        patch.setattr(database, "transaction", transaction)
        patch.setattr(ending, "_ERASED_AT_ONCE", 1)
        yield cuts


def caller_of(device):
    [cookie] = device.cookies.values()
    return Caller(hash_secret(cookie.partition(".")[0]))


def make_a_past(device, *friends):
    """Two games, a group and a link. Returns the paths of the last two."""
    clear(begin(device))
    link = share(device, f"games/{clear(begin(device)).id}")
    return make_group(device, *friends)[0], link


def has_rows(database, player):
    return player in str(dump(database))


def test_a_deletion_that_is_cut_short_anywhere_hides_all_at_once_and_is_finished(new_device, club_database):
    for after in count(1):
        device, friend = new_device(), new_device()
        (group, link), code = make_a_past(device, friend), code_of(device, "recovery")
        player = caller_of(device).own_player
        with cut_short(club_database, after) as cuts:
            account.erase(club_database, player)
        assert device.get("player").status_code == 401
        assert (join(new_device(), code).status_code, friend.get(link).status_code) == (422, 404)
        assert [member["name"] for member in answer(friend.get(group))["members"]] == ["B"]
        assert player not in [one.id for one in club_database.read(usage.list_players)]
        with pytest.raises(NotFoundError):
            hosting.recover_player(club_database, player)
        with pytest.raises(SignedOutError):
            account.issue_code(club_database, player, RECOVERY_CODE)
        ending.finish_players(club_database)
        assert not has_rows(club_database, player)
        if not cuts:
            break
    assert after > 3


def test_a_join_that_is_cut_short_anywhere_is_finished_whole(new_device, club_database):
    for after in count(1):
        laptop, phone = new_device(), new_device()
        (group, link), code, caller = make_a_past(phone), code_of(laptop), caller_of(phone)
        with cut_short(club_database, after) as cuts:
            account.join(club_database, caller, code, uuid4().hex, True, None)
        assert phone.patch("settings", json={"sound": False}).status_code == 401
        ending.finish_players(club_database)
        assert (games_of(laptop), laptop.get(group).status_code, laptop.get(link).status_code) == (
            2,
            200,
            200,
        )
        assert not has_rows(club_database, caller.own_player)
        if not cuts:
            break
    assert after > 5


@pytest.mark.parametrize("error", [DatabaseError("It is away."), KeyError()])
def test_a_failure_does_not_undo_a_join_and_its_games_cannot_be_stranded(new_device, club_database, error):
    laptop, phone = new_device(), new_device()
    (_, link), code, caller = make_a_past(phone), code_of(laptop), caller_of(phone)
    with cut_short(club_database, 1, error) as cuts:
        account.join(club_database, caller, code, uuid4().hex, True, None)
    assert cuts
    with pytest.raises(MinewiseError, match="still being added"):
        account.join(club_database, caller_of(laptop), code_of(new_device()), uuid4().hex, True, None)
    with cut_short(club_database, 1):
        account.erase(club_database, caller_of(laptop).own_player)
    assert new_device().get(link).status_code == 404
    ending.finish_players(club_database)
    assert not has_rows(club_database, caller.own_player)


@pytest.mark.parametrize("stays", ["device", "recovery"])
def test_a_player_who_stays_behind_keeps_their_groups_and_links(new_device, stays):
    goes, other, behind = new_device(), new_device(), new_device()
    (group, link), code = make_a_past(goes), code_of(goes, stays)
    if stays == "device":
        answer(join(behind, code))
    answer(join(goes, code_of(other), bring_games=True))
    if stays == "recovery":
        answer(join(behind, code))
    assert (games_of(behind), behind.get(group).status_code, other.get(link).status_code) == (2, 200, 200)
    assert (games_of(other), other.get(group).status_code) == (2, 404)
    answer(behind.delete("player"))
    assert (games_of(other), other.get(link).status_code) == (2, 404)


def test_a_device_signed_out_as_it_joins_takes_and_erases_nothing(new_device, club_database, monkeypatch):
    stays, goes, other = new_device(), new_device(), new_device()
    begin(stays)
    join(goes, code_of(stays))

    def identify_then_sign_out(*terms):
        identity = identify(*terms)
        answer(stays.delete("player/other-devices"))
        return identity

    monkeypatch.setattr(account, "identify", identify_then_sign_out)
    account.join(club_database, caller_of(goes), code_of(other), uuid4().hex, True, None)
    assert (games_of(stays), games_of(other)) == (1, 0)


@pytest.mark.parametrize("backend", ["sqlite"])
def test_a_server_finishes_by_itself_what_a_killed_one_began(location):
    with closing(Database(location)) as database:
        player = uuid4().hex
        enrol(database, Caller(player))
        with cut_short(database, 1):
            account.erase(database, player)
        assert has_rows(database, player)
        with host(location):
            wait_for(lambda: not has_rows(database, player), "the deletion")


def test_the_local_player_begins_afresh_with_none_of_what_was_being_deleted(client, database):
    make_a_past(client)
    with cut_short(database, 2):
        account.erase(database, LOCAL_PLAYER)
    with pytest.raises(TooOftenError, match="still being deleted"):
        identify(database, LOCAL_CALLER)
    account.enrol_locally(database)
    assert games_of(client) == 0
    begin(client)
    ending.finish_players(database)
    assert games_of(client) == 1
