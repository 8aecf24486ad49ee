"""Making a group, joining and leaving it, and what its owner can do."""

import secrets
from dataclasses import dataclass

from minewise.play.errors import ConflictError, LimitError, NotFoundError
from minewise.play.groups import races as racing
from minewise.play.groups.access import GroupAccess, changing_group, find_access
from minewise.play.groups.names import look_alike, read_name
from minewise.play.limits import WRONG_INVITATIONS, SharedAllowance
from minewise.play.players.codes import CodeKind, make_code, tidy_code
from minewise.play.players.identity import writing
from minewise.store import players
from minewise.store.database import Database, Transaction, now_ms
from minewise.store.groups import changes, members, races, shares
from minewise.store.groups.members import Group, Member

MOST_MEMBERS = 300
MOST_GROUPS = 30
"""That one player can be in."""
_INVITATION = CodeKind(
    "invitation", 12, 0, "That invitation is wrong, or a newer one replaced it. Ask for a new one."
)
_GROUP_NAME = "A group's name"


@dataclass(frozen=True)
class Invited:
    """What an invitation tells its holder before they join."""

    id: str
    name: str
    members: int
    is_member: bool


def create_group(database: Database, player: str, name: str, player_name: str) -> str:
    """Returns its id."""
    group = Group(secrets.token_hex(8), read_name(name, _GROUP_NAME), make_code(_INVITATION), now_ms())
    with writing(database, player) as transaction:
        members.add_group(transaction, group)
        _admit(transaction, group, [], player, read_name(player_name))
    return group.id


def open_invitation(database: Database, player: str, address: str, typed: str) -> tuple[Invited, str]:
    """Also the invitation's code. A wrong one counts against the address."""
    code = tidy_code(typed)
    is_whole = len(code) == _INVITATION.length and code.isascii()
    with database.transaction() as transaction:
        allowance = SharedAllowance(transaction, WRONG_INVITATIONS, address)
        if is_whole and (group := members.find_invited(transaction, code)):
            everyone = members.find_members(transaction, group.id)
            is_member = any(member.player_id == player for member in everyone)
            return Invited(group.id, group.name, len(everyone), is_member), code
        allowance.spend()
    if is_whole:
        raise NotFoundError(_INVITATION.refusal)
    raise NotFoundError(
        f"An invitation is a link, or {_INVITATION.length} letters and digits from A to Z and 0 to 9."
    )


def join_group(
    database: Database, player: str, group_id: str, code: str, name: str, race_id: str | None
) -> None:
    """A member who joins again stays as they were. With `race_id` they also enter that race's lobby."""
    with writing(database, player) as transaction:
        group = members.lock_groups(transaction, [group_id]).get(group_id)
        if group is None or group.invite != code:
            raise NotFoundError(_INVITATION.refusal)
        everyone = members.find_members(transaction, group_id)
        if all(member.player_id != player for member in everyone):
            _admit(transaction, group, everyone, player, name)
        if race_id:
            racing.enter_if_waiting(find_access(transaction, group, player), race_id)
        changes.announce(transaction, [group_id])


def rename_group(database: Database, player: str, group_id: str, name: str) -> None:
    with changing_group(database, player, group_id) as access:
        access.check_owner("rename it")
        access.group.name = read_name(name, _GROUP_NAME)
        members.save_group(access.transaction, access.group)


def renew_invitation(database: Database, player: str, group_id: str) -> None:
    with changing_group(database, player, group_id) as access:
        access.check_owner("renew the invitation")
        _renew(access)


def delete_group(database: Database, player: str, group_id: str) -> None:
    with changing_group(database, player, group_id) as access:
        access.check_owner("delete it")
        members.delete_group(access.transaction, group_id)


def change_member(
    database: Database, player: str, group_id: str, name: str | None, hides_figures: bool | None
) -> None:
    """The player's own name in the group, and whether it sees their figures. None leaves one as it is."""
    with changing_group(database, player, group_id) as access:
        me = access.me
        if name is not None and name != me.name:
            me.name = read_name(name)
            _check_free(me.name, [member for member in access.members if member is not me])
        if hides_figures is not None:
            me.hides_figures = hides_figures
        members.save_member(access.transaction, me)


def hand_over(database: Database, player: str, group_id: str, member_id: str) -> None:
    with changing_group(database, player, group_id) as access:
        access.check_owner("hand it over")
        heir = access.member(member_id)
        for member, is_owner in ((access.me, False), (heir, True)):
            member.is_owner = is_owner
            members.save_member(access.transaction, member)


def remove_member(database: Database, player: str, group_id: str, member_id: str | None) -> None:
    """With no `member_id` the player leaves. Removing another also renews the invitation, which they know."""
    with changing_group(database, player, group_id) as access:
        member = access.member(member_id) if member_id else access.me
        if member is not access.me:
            access.check_owner("remove a member")
            _renew(access)
        _depart(access.transaction, member)


def leave_all(transaction: Transaction, player: str) -> None:
    """For a player who is being deleted, and is locked."""
    ids = members.lock_groups(
        transaction, [member.group_id for member in members.find_memberships(transaction, player)]
    )
    for member in members.find_memberships(transaction, player):
        _depart(transaction, member)
    changes.announce(transaction, ids)


def merge_players(database: Database, source: str, target: str) -> None:
    """Give `target` the groups, race entries and links of `source`, whose games it has been given.

    Of two entries in one race, the one that saw the board first is kept, since the other may have profited.
    """
    with database.transaction() as transaction:
        for player in sorted((source, target)):
            players.lock_player(transaction, player)
        ids = {member.group_id for member in members.find_memberships(transaction, source)}
        ids |= {group_id for group_id, _, _ in races.list_entries(transaction, source)}
        members.lock_groups(transaction, ids)
        starts = {race_id: started_ms for _, race_id, started_ms in races.list_entries(transaction, target)}
        for _, race_id, started_ms in races.list_entries(transaction, source):
            rival_ms = starts.get(race_id)
            if rival_ms is None or (started_ms is not None and started_ms < rival_ms):
                races.give_entry(transaction, race_id, source, target)
            else:
                races.delete_entry(transaction, race_id, source)
        ours = {member.group_id: member for member in members.find_memberships(transaction, target)}
        for theirs in members.find_memberships(transaction, source):
            if kept := ours.get(theirs.group_id):
                kept.is_owner |= theirs.is_owner
                members.save_member(transaction, kept)
                _depart(transaction, theirs)
            else:
                theirs.player_id = target
                members.save_member(transaction, theirs)
        shares.move_shares(transaction, source, target)
        changes.announce(transaction, ids)


def _admit(transaction: Transaction, group: Group, everyone: list[Member], player: str, name: str) -> None:
    if len(everyone) >= MOST_MEMBERS:
        raise LimitError(f"The group is full: it can have {MOST_MEMBERS} members at most.")
    if members.count_memberships(transaction, player) >= MOST_GROUPS:
        raise LimitError(f"A player can be in {MOST_GROUPS} groups at most. Leave one first.")
    _check_free(name, everyone)
    joined_ms = max([now_ms(), *(member.joined_ms + 1 for member in everyone)])
    members.add_member(
        transaction, Member(group.id, player, secrets.token_hex(6), name, not everyone, False, joined_ms)
    )


def _check_free(name: str, others: list[Member]) -> None:
    for other in others:
        if look_alike(name, other.name):
            # The isolates keep a right-to-left name from turning the sentence round.
            clash = f"A member is already called “\u2068{other.name}\u2069”"
            likeness = "" if name == other.name else ", and that name could pass for theirs"
            raise ConflictError(f"{clash}{likeness}. Add an initial, or choose another name.")


def _renew(access: GroupAccess) -> None:
    access.group.invite = make_code(_INVITATION)
    members.save_group(access.transaction, access.group)


def _depart(transaction: Transaction, member: Member) -> None:
    """A group whose owner goes passes to its earliest member, and ends with its last."""
    members.delete_member(transaction, member)
    rest = members.find_members(transaction, member.group_id)
    if not rest:
        members.delete_group(transaction, member.group_id)
        return
    if not any(other.is_owner for other in rest):
        rest[0].is_owner = True
        members.save_member(transaction, rest[0])
    now = races.read_clock(transaction)
    for race in races.list_open_races(transaction, member.group_id, now):
        racing.settle(transaction, race, now)
