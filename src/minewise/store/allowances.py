"""The counters of rate limits that all workers and hosts share."""

from sqlalchemy import delete, select, update

from minewise.store.database import Transaction, is_in_future, now_ms
from minewise.store.engines import upsert
from minewise.store.tables import allowances


def lock_allowance(transaction: Transaction, key: str) -> int:
    """When the allowance will be whole again. One that was spent before the clock was put back is whole."""
    new = upsert(transaction, allowances).values(key=key, whole_ms=0)
    touched = new.on_conflict_do_update(index_elements=["key"], set_={"key": key})
    query = touched.returning(allowances.c.whole_ms, is_in_future(allowances.c.spent_ms))
    whole_ms, is_void = transaction.execute(query).one()
    return 0 if is_void else int(whole_ms)


def save_allowance(transaction: Transaction, key: str, whole_ms: int) -> None:
    """Save one, and forget all that are whole, so that nothing about an address is kept for long."""
    spent = update(allowances).where(allowances.c.key == key).values(whole_ms=whole_ms, spent_ms=now_ms())
    transaction.execute(spent)
    is_whole = (allowances.c.whole_ms < now_ms()) | is_in_future(allowances.c.spent_ms)
    whole = select(allowances.c.key).where(is_whole).with_for_update(skip_locked=True)
    transaction.execute(delete(allowances).where(allowances.c.key.in_(whole)))
