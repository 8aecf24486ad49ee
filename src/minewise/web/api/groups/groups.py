"""The JSON routes for groups, their members and their tables."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated

from fastapi import APIRouter, Depends, Path
from pydantic import Field, StrictBool

from minewise.play.fields import ID_PATTERN, Id
from minewise.play.groups import membership, tables, views
from minewise.play.groups.access import check_membership
from minewise.play.groups.membership import Invited
from minewise.play.groups.names import read_name
from minewise.play.groups.tables import DailyTable, GroupTables
from minewise.play.groups.views import GroupSummary, GroupView
from minewise.play.players.identity import enrol
from minewise.web.api.overview import Today
from minewise.web.api.schemas import Request
from minewise.web.server.dependencies import AnyDevice, CurrentPlayer, StoredPlayer
from minewise.web.server.invitation import Audience, draw_qr, find_public_address

PathId = Annotated[str, Path(pattern=ID_PATTERN)]


def check_member(group_id: PathId, current: AnyDevice) -> None:
    """It runs before the rest of a request is validated, so an outsider gets a 404 whatever they send."""
    check_membership(current.database, current.player, group_id)


router = APIRouter(prefix="/api/v1/groups")
of_group = APIRouter(prefix="/{group_id}", dependencies=[Depends(check_member)])


class GroupName(Request):
    name: str


class NewGroupRequest(GroupName):
    player_name: str


class InvitationRequest(Request):
    invite: str = Field(description="The invitation's code, or its whole link.")


class GroupJoinRequest(InvitationRequest):
    player_name: str
    race: Id | None = Field(default=None, description="A race whose lobby to enter as well.")


class MemberChanges(Request):
    name: str | None = None
    hides_figures: StrictBool | None = None


class NewOwner(Request):
    member: Id


@dataclass(frozen=True)
class Invitation:
    invite: str
    url: str
    qr: str
    """That address as a QR code: an SVG image in a data URL."""
    audience: Audience


@router.get("")
def list_groups(current: CurrentPlayer) -> list[GroupSummary]:
    """The caller's own. There is no list of all groups."""
    return views.list_groups(current.database, current.player)


@router.post("")
def create_group(body: NewGroupRequest, current: StoredPlayer) -> GroupView:
    group_id = membership.create_group(current.database, current.player, body.name, body.player_name)
    return views.read_group(current.database, current.player, group_id)


@router.post("/invitation")
def open_invitation(body: InvitationRequest, current: AnyDevice) -> Invited:
    """Says which group an invitation is to, without joining it."""
    return membership.open_invitation(current.database, current.player, current.address, body.invite)[0]


@router.post("/join")
def join_group(body: GroupJoinRequest, current: AnyDevice) -> GroupView:
    """Under `play --lan`, a valid invitation is also what makes a guest's device a player."""
    database, player = current.database, current.player
    invited, code = membership.open_invitation(database, player, current.address, body.invite)
    name = read_name(body.player_name)
    if current.identity.must_enrol:
        enrol(database, current.device.caller)
        current.device.renew_cookie()
    membership.join_group(database, player, invited.id, code, name, body.race)
    return views.read_group(database, player, invited.id)


@of_group.get("")
def read_group(group_id: PathId, current: CurrentPlayer) -> GroupView:
    return views.read_group(current.database, current.player, group_id)


@of_group.patch("")
def rename_group(group_id: PathId, body: GroupName, current: StoredPlayer) -> GroupView:
    membership.rename_group(current.database, current.player, group_id, body.name)
    return read_group(group_id, current)


@of_group.delete("", status_code=204)
def delete_group(group_id: PathId, current: StoredPlayer) -> None:
    membership.delete_group(current.database, current.player, group_id)
    current.server.chores.hurry()


@of_group.get("/invitation")
def read_invitation(group_id: PathId, current: CurrentPlayer, race: Id | None = None) -> Invitation:
    """With `race`, the link leads on to that race."""
    invite = read_group(group_id, current).invite
    origin, audience = find_public_address(current)
    # Browsers keep what follows the # to themselves, so the code reaches no proxy's log.
    url = f"{origin}/invite{f'?race={race}' if race else ''}#{invite}"
    return Invitation(invite, url, draw_qr(url), audience)


@of_group.post("/invitation")
def renew_invitation(group_id: PathId, current: StoredPlayer) -> Invitation:
    membership.renew_invitation(current.database, current.player, group_id)
    return read_invitation(group_id, current)


@of_group.put("/owner")
def hand_over_group(group_id: PathId, body: NewOwner, current: StoredPlayer) -> GroupView:
    membership.hand_over(current.database, current.player, group_id, body.member)
    return read_group(group_id, current)


@of_group.patch("/me")
def change_membership(group_id: PathId, body: MemberChanges, current: StoredPlayer) -> GroupView:
    membership.change_member(current.database, current.player, group_id, body.name, body.hides_figures)
    return read_group(group_id, current)


@of_group.delete("/me", status_code=204)
def leave_group(group_id: PathId, current: StoredPlayer) -> None:
    membership.remove_member(current.database, current.player, group_id, None)
    # The last member's leaving deletes the group.
    current.server.chores.hurry()


@of_group.delete("/members/{member_id}", status_code=204)
def remove_member(group_id: PathId, member_id: PathId, current: StoredPlayer) -> None:
    """This also renews the invitation."""
    membership.remove_member(current.database, current.player, group_id, member_id)


@of_group.get("/daily")
def read_daily_table(group_id: PathId, current: CurrentPlayer, today: Today = None) -> DailyTable:
    return tables.read_daily(current.database, current.player, group_id, today or date.today())


@of_group.get("/tables")
def read_group_tables(group_id: PathId, current: CurrentPlayer, today: Today = None) -> GroupTables:
    return tables.read_tables(current.database, current.player, group_id, today or date.today())


router.include_router(of_group)
