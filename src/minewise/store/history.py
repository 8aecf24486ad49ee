"""Queries on a part of a player's history. Each is one pass at most over an index that holds all it reads."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import ColumnElement, Float, Select, case, cast, func, literal_column, or_, select

from minewise.store.database import Transaction
from minewise.store.outcomes import OUTCOME, Mark, OutcomeRow
from minewise.store.tables import outcomes

Figure = Literal["time", "pace", "ioe"]
Order = Literal["newest", "oldest", "time", "pace", "ioe", "most-3bv", "least-3bv", "outcome", "flags"]

_columns = outcomes.c
_OLDEST = (_columns.order_ms, _columns.game)
_NEWEST = (_columns.order_ms.desc(), _columns.game.desc())
_IS_WON = or_(_columns.mark == Mark.WON, _columns.mark == Mark.HELPED)
_IS_UNHELPED_WIN = _columns.mark == literal_column(f"'{Mark.WON}'")
"""Spelt out, so that the database can tell that the index of wins serves."""
_IOE = cast(_columns.solved, Float) / func.nullif(_columns.clicks, 0, type_=Float)
_PACE = cast(_columns.solved, Float) / func.nullif(_columns.clock_ms, 0, type_=Float)
_ORDERS: dict[Order, Sequence[Any]] = {
    "newest": _NEWEST,
    "oldest": _OLDEST,
    "time": (case((_IS_WON, _columns.clock_ms)).nulls_last(), *_OLDEST),
    "pace": (_PACE.desc().nulls_last(), *_OLDEST),
    "ioe": (_IOE.desc().nulls_last(), *_OLDEST),
    "most-3bv": (_columns.bbbv.desc().nulls_last(), *_OLDEST),
    "least-3bv": (_columns.bbbv.nulls_last(), *_OLDEST),
    "outcome": (case({mark: place for place, mark in enumerate(Mark)}, value=_columns.mark), *_OLDEST),
    "flags": (_columns.no_flags.desc(), *_OLDEST),
}
_FIGURES: dict[Figure, tuple[ColumnElement[bool], Any]] = {
    "time": (_IS_UNHELPED_WIN & _columns.ranked_ms.is_not(None), _columns.ranked_ms),
    "pace": (_IS_UNHELPED_WIN & _columns.pace.is_not(None), _columns.pace.desc()),
    "ioe": (_IS_UNHELPED_WIN & _columns.pace.is_not(None), _IOE.desc().nulls_last()),
}
"""The games that compete for each, and their order."""


@dataclass(frozen=True)
class Selection:
    player: str
    categories: Sequence[str] | None = None
    marks: Sequence[Mark] = ()
    """None of them is any."""
    no_flags: bool | None = None
    since_ms: int | None = None
    before_ms: int | None = None
    least_bbbv: int | None = None
    most_bbbv: int | None = None

    def select(self, *what: Any) -> Select[*tuple[Any, ...]]:
        wanted = [_columns.player_id == self.player]
        if self.categories is not None:
            wanted.append(_columns.category.in_(self.categories))
        if self.marks:
            wanted.append(_columns.mark.in_(self.marks))
        if self.no_flags is not None:
            wanted.append(_columns.no_flags == self.no_flags)
        if self.since_ms is not None:
            # No game is placed before its end, so the second test only shortens the pass.
            wanted += [_columns.ended_ms >= self.since_ms, _columns.order_ms >= self.since_ms]
        if self.before_ms is not None:
            wanted.append(_columns.ended_ms < self.before_ms)
        if self.least_bbbv is not None:
            wanted.append(_columns.bbbv >= self.least_bbbv)
        if self.most_bbbv is not None:
            wanted.append(_columns.bbbv <= self.most_bbbv)
        return select(*what).where(*wanted)


@dataclass(frozen=True)
class Category:
    key: str
    title: str


@dataclass(frozen=True)
class CategoryTotals:
    games: int
    won: int
    best_ms: int | None


def list_categories(transaction: Transaction, player: str) -> list[Category]:
    """A player's categories, last played first. It steps through the index, and reads no games between."""
    first = Selection(player).select(func.min(_columns.category).label("key")).cte(recursive=True)
    following = Selection(player).select(func.min(_columns.category)).where(_columns.category > first.c.key)
    keys = first.union_all(select(following.scalar_subquery()).where(first.c.key.is_not(None)))
    latest = Selection(player).select(_columns.game).where(_columns.category == keys.c.key)
    games = select(latest.order_by(*_NEWEST).limit(1).correlate(keys).scalar_subquery()).select_from(keys)
    query = select(_columns.category, _columns.category_title).where(_columns.game.in_(games))
    return [Category(*row) for row in transaction.execute(query.order_by(*_NEWEST))]


def find_standings(transaction: Transaction, selection: Selection) -> dict[str, CategoryTotals]:
    """The totals of each category."""
    figures = (func.count(), func.count().filter(_IS_WON), func.min(_columns.ranked_ms))
    rows = transaction.execute(selection.select(_columns.category, *figures).group_by(_columns.category))
    return {category: CategoryTotals(*rest) for category, *rest in rows}


def count_games(transaction: Transaction, selection: Selection) -> int:
    return transaction.scalar(selection.select(func.count())) or 0


def count_forgiven(transaction: Transaction, selection: Selection) -> int:
    """How many guesses were forgiven. The test is spelt out, so that the index of such games serves."""
    query = selection.select(func.sum(_columns.forgiven)).where(_columns.forgiven > literal_column("0"))
    return transaction.scalar(query) or 0


def find_marks(transaction: Transaction, selection: Selection) -> str:
    """A letter a game, oldest first."""
    in_order = selection.select(_columns.mark).order_by(*_OLDEST).subquery()
    return transaction.scalar(select(func.aggregate_strings(in_order.c.mark, ""))) or ""


def find_bests_by_category(transaction: Transaction, selection: Selection) -> Sequence[Any]:
    """Each category that has a win that counts for records, with its best time and its best pace."""
    query = selection.select(_columns.category, func.min(_columns.ranked_ms), func.max(_columns.pace))
    return transaction.execute(query.where(_FIGURES["time"][0]).group_by(_columns.category)).all()


def find_page(
    transaction: Transaction, selection: Selection, order: Order | Mapping[str, int], skip: int, most: int
) -> list[OutcomeRow]:
    """A page of the history. `order` may give each category a place."""
    keys = (
        _ORDERS[order] if isinstance(order, str) else (case(dict(order), value=_columns.category), *_OLDEST)
    )
    return _fetch(transaction, selection.select(_columns.game).order_by(*keys).offset(skip).limit(most))


def find_best_games(
    transaction: Transaction, selection: Selection, figure: Figure, most: int
) -> list[OutcomeRow]:
    competes, order = _FIGURES[figure]
    query = selection.select(_columns.game).where(competes).order_by(order, *_OLDEST)
    return _fetch(transaction, query.limit(most))


def find_latest_wins(transaction: Transaction, selection: Selection, most: int) -> Sequence[Any]:
    """The wins that count for records, latest first."""
    query = selection.select(_columns.ended_ms, _columns.ranked_ms, _columns.pace, _IOE.label("ioe"))
    return transaction.execute(
        query.where(_columns.ranked_ms.is_not(None)).order_by(*_NEWEST).limit(most)
    ).all()


def find_best_by_bbbv(transaction: Transaction, selection: Selection) -> list[OutcomeRow]:
    """The fastest game of each 3BV, lowest 3BV first."""
    # The least of these is the fastest game's, and its remainder says which game that is.
    span = 1 << 32
    best = func.min(_columns.ranked_ms * span + _columns.game) % span
    query = selection.select(best).where(_FIGURES["time"][0], _columns.bbbv.is_not(None))
    return _fetch(transaction, query.group_by(_columns.bbbv).order_by(_columns.bbbv))


def find_records(transaction: Transaction, selection: Selection, most: int) -> list[OutcomeRow]:
    """The games that were the fastest when they were played, latest first."""
    found: list[Any] = []
    wins = selection.select(_columns.game, _columns.ranked_ms, _columns.order_ms).where(_FIGURES["time"][0])
    query = wins
    # Each record is the fastest game before the next, and is slower than it.
    while len(found) < most and (
        best := transaction.execute(query.order_by(_columns.ranked_ms, *_OLDEST).limit(1)).first()
    ):
        found.append(best.game)
        query = wins.where(_columns.order_ms <= best.order_ms, _columns.ranked_ms > best.ranked_ms)
        query = query.where(or_(_columns.order_ms < best.order_ms, _columns.game < best.game))
    return _fetch_games(transaction, found)


def count_better(
    transaction: Transaction, selection: Selection, time_ms: int, pace: float, ioe: float
) -> tuple[int, int, int, int]:
    """How many wins count for records, and how many of them beat each of these figures."""
    beats = (_columns.ranked_ms < time_ms, _columns.pace > pace, _IOE.__gt__(ioe))
    query = selection.select(func.count(), *(func.count().filter(test) for test in beats))
    wins, by_time, by_pace, by_ioe = transaction.execute(query.where(_FIGURES["time"][0])).one()
    return wins, by_time, by_pace, by_ioe


def list_ids(transaction: Transaction, selection: Selection, most: int) -> Sequence[str]:
    return transaction.scalars(selection.select(_columns.game_id).limit(most)).all()


def _fetch(transaction: Transaction, numbers: Select[*tuple[Any, ...]]) -> list[OutcomeRow]:
    """The games that a query numbers. Sorting only their numbers keeps it within the index."""
    return _fetch_games(transaction, transaction.scalars(numbers).all())


def _fetch_games(transaction: Transaction, numbers: Sequence[int]) -> list[OutcomeRow]:
    rows = transaction.execute(select(_columns.game, *OUTCOME).where(_columns.game.in_(numbers)))
    found = {game: OutcomeRow(*rest) for game, *rest in rows}
    return [found[number] for number in numbers]
