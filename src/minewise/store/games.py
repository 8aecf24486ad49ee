"""Queries on games and their moves."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import Text, bindparam, cast, delete, func, insert, select, update

from minewise.store.database import Transaction, is_in_future
from minewise.store.tables import Json, games, moves, outcomes

# The statements of every move, start and end are built once.
_SELECT = select(
    *(
        cast(column, Text).label(column.name) if column.name in ("setup", "rules") else column
        for column in games.c
    )
)
_FIND = _SELECT.where(
    games.c.player_id.in_(bindparam("players", expanding=True)),
    games.c.id.in_(bindparam("ids", expanding=True)),
)
_UPDATE = update(games).where(games.c.number == bindparam("game"))
_ADD_ONE = insert(games).returning(games.c.number)
_ADD_RUNS = insert(moves)
_IS_THEIRS = games.c.player_id == bindparam("player")
_WAITING = _SELECT.where(_IS_THEIRS, games.c.writer.is_not(None))
_WAITING_IN_SLOT = _WAITING.where(games.c.slot == bindparam("slot"))
_BEST_TIMES = select(games.c.ladder, func.min(games.c.ranked_ms)).group_by(games.c.ladder)
_BEST_TIMES = _BEST_TIMES.where(_IS_THEIRS, games.c.ranked_ms.is_not(None))
_BEST_TIME = _BEST_TIMES.where(games.c.ladder == bindparam("ladder"))


def find_games(transaction: Transaction, keys: Collection[tuple[str, str]]) -> list[Any]:
    """Games by player and id. `setup` and `rules` come as text, so that their decoding can be cached."""
    wanted = {"players": list({key[0] for key in keys}), "ids": list({key[1] for key in keys})}
    return [
        row for row in transaction.execute(_FIND, wanted).mappings() if (row["player_id"], row["id"]) in keys
    ]


def find_waiting(transaction: Transaction, player: str, slot: str | None) -> Sequence[Any]:
    """The player's unfinished games, latest first: at most one a slot."""
    query = (
        _WAITING_IN_SLOT
        if slot
        else _WAITING.order_by(is_in_future(games.c.updated_ms), games.c.updated_ms.desc())
    )
    return transaction.execute(query, {"player": player, "slot": slot}).mappings().all()


def list_games(transaction: Transaction, player: str) -> Sequence[Any]:
    """The id and number of moves of each game that has any, oldest first."""
    query = select(games.c.id, games.c.move_count).where(games.c.player_id == player, games.c.move_count > 0)
    order_ms = func.coalesce(outcomes.c.order_ms, games.c.updated_ms)
    return transaction.execute(query.outerjoin(outcomes).order_by(order_ms, games.c.number)).all()


def find_first_begun_ms(transaction: Transaction, player: str) -> int | None:
    """When the player's first game with a move was set up."""
    query = select(func.min(games.c.created_ms)).where(games.c.player_id == player, games.c.move_count > 0)
    first: int | None = transaction.scalar(query)
    return first


def count_games(transaction: Transaction, player: str) -> int:
    """How many of the player's games have a move."""
    query = select(func.count()).where(games.c.player_id == player, games.c.move_count > 0)
    return transaction.execute(query).scalar_one()


def count_by_slot(transaction: Transaction, player: str, mode: str) -> Sequence[Any]:
    """Each slot of a mode, with how many of its games were begun, won, and won with no mine opened."""
    state = games.c.state
    is_won = state["status"].as_string() == "won"
    tests = (state["opened"].as_string() != "0", is_won, is_won & (state["exploded"].as_string() == "0"))
    query = select(games.c.slot, *(func.count().filter(test) for test in tests))
    query = query.where(games.c.player_id == player, games.c.slot.startswith(f"{mode}/"))
    return transaction.execute(query.group_by(games.c.slot)).all()


def add_games(transaction: Transaction, rows: Sequence[Json]) -> list[int]:
    """Add games of one player, and return their numbers."""
    if len(rows) == 1:
        return list(transaction.scalars(_ADD_ONE, rows[0]))
    transaction.execute(insert(games), rows)
    numbers = find_numbers(transaction, rows[0]["player_id"], [row["id"] for row in rows])
    return [numbers[row["id"]] for row in rows]


def find_numbers(transaction: Transaction, player: str, ids: Collection[str]) -> dict[str, int]:
    """The numbers of those games that the player has, by id."""
    query = select(games.c.id, games.c.number).where(games.c.player_id == player, games.c.id.in_(ids))
    return dict(transaction.execute(query).all())


def update_games(transaction: Transaction, changes: dict[int, Json]) -> None:
    """Change games, by number. Each must name the same columns."""
    if changes:
        transaction.execute(_UPDATE, [{"game": number} | columns for number, columns in changes.items()])


def delete_games(transaction: Transaction, numbers: Collection[int]) -> None:
    transaction.execute(delete(games).where(games.c.number.in_(numbers)))


def delete_some_games(transaction: Transaction, player: str, most: int) -> int:
    """Delete games of a player whose storage no longer matters, and return how many went."""
    some = select(games.c.number).where(games.c.player_id == player).limit(most)
    return transaction.execute(delete(games).where(games.c.number.in_(some))).rowcount


def add_runs(transaction: Transaction, runs_by_game: dict[int, dict[int, bytes]]) -> None:
    """Add runs of packed moves, by their game's number and then the number of their first."""
    rows = [
        {"game": number, "first": first, "packed": packed}
        for number, runs in runs_by_game.items()
        for first, packed in runs.items()
    ]
    if rows:
        transaction.execute(_ADD_RUNS, rows)


def find_runs(transaction: Transaction, number: int, first: int) -> bytes:
    """A game's packed moves, from the run that begins at `first`."""
    runs = select(moves.c.packed).where(moves.c.game == number, moves.c.first >= first)
    return b"".join(transaction.scalars(runs.order_by(moves.c.first)))


def find_best_times(transaction: Transaction, player: str, ladder: str | None = None) -> dict[str, int]:
    """The player's best time on each ladder that has one."""
    query = _BEST_TIME if ladder else _BEST_TIMES
    return dict(transaction.execute(query, {"player": player, "ladder": ladder}).all())
