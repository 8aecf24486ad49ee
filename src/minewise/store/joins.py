"""Queries on the joins whose games are still being copied. There are seldom any."""

from dataclasses import dataclass

from sqlalchemy import delete, insert, select

from minewise.store.database import Transaction
from minewise.store.tables import joins


@dataclass(frozen=True)
class Join:
    id: str
    source: str
    target: str
    ends_source: bool


def add_join(transaction: Transaction, join: Join) -> None:
    transaction.execute(insert(joins), vars(join))


def list_joins(transaction: Transaction) -> list[Join]:
    return [Join(*row) for row in transaction.execute(select(joins))]


def delete_join(transaction: Transaction, join: Join) -> None:
    transaction.execute(delete(joins).where(joins.c.id == join.id))
