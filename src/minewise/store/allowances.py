"""The counters of rate limits that all workers and hosts share."""

from sqlalchemy import delete, select, update

from minewise.store.database import Transaction, now_ms
from minewise.store.engines import upsert
from minewise.store.tables import allowances


def lock_allowance(transaction: Transaction, key: str) -> int:
    """When the allowance will be whole again."""
    new = upsert(transaction, allowances).values(key=key, whole_ms=0)
    touched = new.on_conflict_do_update(index_elements=["key"], set_={"key": key})
    whole_ms: int = transaction.execute(touched.returning(allowances.c.whole_ms)).scalar_one()
    return whole_ms


def save_allowance(transaction: Transaction, key: str, whole_ms: int) -> None:
    """Also forgets every allowance that is whole, so that nothing about an address is kept for long."""
    transaction.execute(update(allowances).where(allowances.c.key == key).values(whole_ms=whole_ms))
    whole = select(allowances.c.key).where(allowances.c.whole_ms < now_ms()).with_for_update(skip_locked=True)
    transaction.execute(delete(allowances).where(allowances.c.key.in_(whole)))
