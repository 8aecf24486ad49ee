"""Queries on what lets someone in: devices' tokens, and codes. Only their hashes are stored."""

from collections.abc import Collection

from sqlalchemy import Row, bindparam, delete, func, insert, or_, select, update

from minewise.store.database import Transaction, is_in_future, now_ms
from minewise.store.tables import codes, devices, players

_FIND = select(devices.c.player_id, devices.c.seen_ms).where(devices.c.token_hash == bindparam("hash"))
_LOCK_OWNERS = (
    select(devices.c.token_hash, players.c.id)
    .join(players)
    .where(devices.c.token_hash.in_(bindparam("hashes", expanding=True)))
    # After waiting for a lock, PostgreSQL reads the player's row again, but not the device's.
    .where(~players.c.is_closed)
    # One order for every transaction, so that no two wait for each other.
    .order_by(players.c.id)
    .with_for_update(of=players)
)


def find_device(transaction: Transaction, token_hash: str) -> Row[str, int] | None:
    """A device's player, and when it was last seen."""
    return transaction.execute(_FIND, {"hash": token_hash}).first()


def lock_owners(transaction: Transaction, token_hashes: Collection[str]) -> dict[str, str]:
    """The player of each device that has one, locked for writing."""
    return dict(transaction.execute(_LOCK_OWNERS, {"hashes": list(token_hashes)}).all())


def add_device(transaction: Transaction, token_hash: str, player: str) -> None:
    transaction.execute(insert(devices).values(token_hash=token_hash, player_id=player, seen_ms=now_ms()))


def mark_seen(transaction: Transaction, token_hash: str) -> None:
    transaction.execute(update(devices).where(devices.c.token_hash == token_hash).values(seen_ms=now_ms()))


def delete_stalest(transaction: Transaction, player: str, kept: int, spared: str) -> None:
    hashes = select(devices.c.token_hash).where(devices.c.player_id == player, devices.c.token_hash != spared)
    stalest = hashes.order_by(is_in_future(devices.c.seen_ms), devices.c.seen_ms.desc()).offset(kept)
    transaction.execute(delete(devices).where(devices.c.token_hash.in_(stalest)))


def count_devices(transaction: Transaction, player: str) -> int:
    return transaction.execute(select(func.count()).where(devices.c.player_id == player)).scalar_one()


def delete_device(transaction: Transaction, token_hash: str) -> None:
    transaction.execute(delete(devices).where(devices.c.token_hash == token_hash))


def delete_devices(transaction: Transaction, player: str, keeping: Collection[str]) -> None:
    others = devices.c.player_id == player, devices.c.token_hash.not_in(keeping)
    transaction.execute(delete(devices).where(*others))


def replace_code(
    transaction: Transaction, player: str, kind: str, code_hash: str, expires_ms: int | None
) -> None:
    """Store a code, in place of the player's last of that kind."""
    delete_code(transaction, player, kind)
    new = insert(codes).values(player_id=player, kind=kind, code_hash=code_hash, expires_ms=expires_ms)
    transaction.execute(new)


def find_code_owner(transaction: Transaction, code_hash: str, lasts_ms: int) -> str | None:
    """A code's player. Putting the clock back ends one that expires, or it could last for years."""
    expires_ms = codes.c.expires_ms
    in_time = or_(expires_ms.is_(None), (expires_ms > now_ms()) & ~is_in_future(expires_ms - lasts_ms))
    query = select(codes.c.player_id).where(codes.c.code_hash == code_hash, in_time)
    return transaction.execute(query).scalar()


def has_code(transaction: Transaction, player: str, kind: str) -> bool:
    query = select(codes.c.kind).where(codes.c.player_id == player, codes.c.kind == kind)
    return transaction.scalar(query) is not None


def delete_code(transaction: Transaction, player: str, kind: str) -> None:
    transaction.execute(delete(codes).where(codes.c.player_id == player, codes.c.kind == kind))


def delete_codes(transaction: Transaction, player: str) -> None:
    transaction.execute(delete(codes).where(codes.c.player_id == player))
