"""A deleted group is gone at once, and its rows follow in short steps."""

from contextlib import closing
from datetime import date
from itertools import pairwise

import pytest
from sqlalchemy import event, func, select

from minewise.play import hosting
from minewise.play.errors import NotFoundError
from minewise.play.groups import deleting, membership, views
from minewise.play.groups.access import Visit
from minewise.store import tables
from minewise.store.database import Database
from minewise.store.groups import usage
from tests.support.classes import store_group, store_pupils
from tests.support.groups import answer, make_group, make_race
from tests.support.server import host
from tests.support.webdriver import wait_for

TODAY = date(2025, 3, 2)


def count_rows(database):
    with database.reading() as transaction:
        counted = (tables.groups, tables.races, tables.entries)
        return [transaction.scalar(select(func.count()).select_from(table)) for table in counted]


@pytest.fixture
def school(location):
    """The database, its three players, and the first of their two groups. Each group has had four races."""
    with closing(Database(location)) as database:
        ids = [player for player, _ in store_pupils(database, 3, TODAY, days=0, games=0, puzzles=0)]
        doomed, _ = (store_group(database, ids, 4, TODAY) for _ in range(2))
        yield database, ids, doomed


@pytest.mark.parametrize("all_leave", [False, True])
def test_nobody_can_reach_a_group_whose_rows_are_still_there(school, all_leave):
    database, ids, doomed = school
    code = views.read_group(Visit(database, ids[0], doomed)).invite.replace("-", "")
    if all_leave:
        for player in ids:
            membership.remove_member(Visit(database, player, doomed), None)
    else:
        membership.delete_group(Visit(database, ids[0], doomed))
    assert count_rows(database) == [2, 8, 24]
    for reach in (
        lambda: views.read_group(Visit(database, ids[0], doomed)),
        lambda: membership.open_invitation(database, ids[0], "address", code),
        lambda: membership.join_group(database, ids[0], doomed, code, "A", None),
        lambda: hosting.remove_group(database, doomed),
    ):
        with pytest.raises(NotFoundError):
            reach()
    assert [len(views.list_groups(database, ids[1])), len(database.read(usage.list_groups))] == [1, 1]


def test_no_step_removes_more_than_its_share(school, monkeypatch):
    database, ids, doomed = school
    monkeypatch.setattr(deleting, "_ENTRIES_AT_ONCE", 2)
    monkeypatch.setattr(deleting, "_RACES_AT_ONCE", 3)
    membership.delete_group(Visit(database, ids[0], doomed))
    entries = []
    event.listen(database._writer, "commit", lambda _: entries.append(count_rows(database)[2]))
    deleting.finish_deleting_groups(database)
    assert count_rows(database) == [1, 4, 12]
    assert max(before - after for before, after in pairwise(entries)) == 2


def test_a_host_removes_a_group_or_its_last_member_with_no_server_running(school):
    database, ids, doomed = school
    hosting.remove_group(database, doomed)
    assert count_rows(database) == [1, 4, 12]
    for player in ids:
        hosting.remove_player(database, player)
    assert count_rows(database) == [0, 0, 0]


def test_a_server_finishes_a_deletion_that_was_cut_short_and_one_that_it_is_asked_for(school, location):
    database, ids, doomed = school
    membership.delete_group(Visit(database, ids[0], doomed))
    with host(location) as server, server.client() as owner:
        wait_for(lambda: count_rows(database) == [1, 4, 12], "the first group to go")
        path, _ = make_group(owner)
        make_race(owner, path)
        answer(owner.delete(path))
        # Sooner than the chores come round by themselves.
        wait_for(lambda: count_rows(database) == [1, 4, 12], "the second group to go", seconds=30)
