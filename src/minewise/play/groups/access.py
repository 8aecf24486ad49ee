"""Who may see and change a group. To anyone outside it, it does not exist."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

from minewise.play.errors import NotAllowedError, NotFoundError
from minewise.store import players
from minewise.store.database import Database, Transaction
from minewise.store.groups import changes, members, races
from minewise.store.groups.members import Group, Member
from minewise.store.groups.races import Race

NO_GROUP = "There is no such group, or you are not in it."
NO_RACE = "There is no such race."


@dataclass(frozen=True)
class GroupAccess:
    """One member's hold on their group, for one transaction."""

    transaction: Transaction
    group: Group
    members: list[Member]
    me: Member

    @cached_property
    def now(self) -> int:
        return races.read_clock(self.transaction)

    def member(self, member_id: str) -> Member:
        for member in self.members:
            if member.id == member_id:
                return member
        raise NotFoundError("There is no such member.")

    def race(self, race_id: str) -> Race:
        race = races.find_races(self.transaction, [race_id]).get(race_id)
        if race is None or race.group_id != self.group.id:
            raise NotFoundError(NO_RACE)
        return race

    def check_owner(self, action: str) -> None:
        if not self.me.is_owner:
            raise NotAllowedError(f"Only the group's owner can {action}.")


@dataclass(frozen=True)
class Visit:
    """A player who asks about a group, and may prove not to be in it."""

    database: Database
    player: str
    group_id: str

    def check(self) -> None:
        if not self.database.read(members.is_member, self.group_id, self.player):
            raise NotFoundError(NO_GROUP)

    @contextmanager
    def reading(self) -> Iterator[GroupAccess]:
        with self.database.reading() as transaction:
            yield find_access(transaction, members.find_group(transaction, self.group_id), self.player)

    @contextmanager
    def changing(self) -> Iterator[GroupAccess]:
        """A transaction in which nothing else changes the group. Its event streams are told afterwards."""
        with self.database.transaction() as transaction:
            players.lock_player(transaction, self.player)
            group = members.lock_groups(transaction, [self.group_id]).get(self.group_id)
            yield find_access(transaction, group, self.player)
            changes.announce(transaction, [self.group_id])


def find_access(transaction: Transaction, group: Group | None, player: str) -> GroupAccess:
    everyone = members.find_members(transaction, group.id) if group else []
    me = next((member for member in everyone if member.player_id == player), None)
    if group is None or me is None:
        raise NotFoundError(NO_GROUP)
    return GroupAccess(transaction, group, everyone, me)
