"""What a host can see of players and groups."""

from dataclasses import dataclass

from sqlalchemy import func, select

from minewise.store.database import Transaction
from minewise.store.groups.members import HAS_MEMBERS
from minewise.store.tables import devices, games, groups, members, players, races


@dataclass(frozen=True)
class Name:
    group: str
    name: str


@dataclass(frozen=True)
class PlayerUse:
    id: str
    created_ms: int
    stored_kb: int
    games: int
    seen_ms: int | None
    """To within a day. None if no device is signed in."""
    names: list[Name]


@dataclass(frozen=True)
class GroupUse:
    id: str
    name: str
    created_ms: int
    owner: str
    members: int
    races: int


def list_players(transaction: Transaction) -> list[PlayerUse]:
    """Every player, oldest first."""
    names: dict[str, list[Name]] = {}
    named = (
        select(members.c.player_id, groups.c.name, members.c.name).join(groups).order_by(members.c.joined_ms)
    )
    for player, group, name in transaction.execute(named):
        names.setdefault(player, []).append(Name(group, name))
    played = select(func.count()).where(games.c.player_id == players.c.id, games.c.move_count > 0)
    seen = select(func.max(devices.c.seen_ms)).where(devices.c.player_id == players.c.id)
    query = select(
        players.c.id,
        players.c.created_ms,
        players.c.stored_kb,
        played.scalar_subquery(),
        seen.scalar_subquery(),
    )
    rows = transaction.execute(query.where(~players.c.is_closed).order_by(players.c.created_ms, players.c.id))
    return [PlayerUse(*row, names.get(row.id, [])) for row in rows]


def list_groups(transaction: Transaction) -> list[GroupUse]:
    """Every group, oldest first."""
    in_group = members.c.group_id == groups.c.id
    figures = (
        select(members.c.name).where(in_group, members.c.is_owner),
        select(func.count()).where(in_group),
        select(func.count()).where(races.c.group_id == groups.c.id),
    )
    query = select(
        groups.c.id, groups.c.name, groups.c.created_ms, *(one.scalar_subquery() for one in figures)
    ).where(HAS_MEMBERS)
    return [GroupUse(*row) for row in transaction.execute(query.order_by(groups.c.created_ms, groups.c.id))]
