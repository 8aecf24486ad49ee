"""Queries on games and their moves."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, delete, func, insert, select, update

from minewise.core.game import GameState
from minewise.core.moves import Move, MoveKind
from minewise.dealer.grade import Grade
from minewise.modes.catalogue import MODES, Setup
from minewise.modes.mode import Game
from minewise.store.database import Transaction
from minewise.store.encoding import (
    Json,
    decode_record,
    decode_rules,
    decode_state,
    encode_record,
    encode_rules,
    encode_state,
)
from minewise.store.tables import games, moves


@dataclass
class SavedGame:
    id: str
    player: str
    setup: Setup
    play: Game[Any]
    writer: str | None = None
    retry_of: str | None = None
    grade: Grade | None = None
    deal_rounds: int = 0
    """Rounds of the no-guess search that have found nothing so far."""
    move_count: int = 0
    result: Json | None = None
    ranked_ms: int | None = None

    @property
    def board(self) -> GameState:
        return self.play.board


def find_game(transaction: Transaction, game_id: str) -> SavedGame | None:
    return next(iter(_load(transaction, games.c.id == game_id)), None)


def find_waiting(transaction: Transaction, player: str, slot: str | None = None) -> list[SavedGame]:
    """The player's unfinished games, latest first: at most one a slot."""
    in_slot = [] if slot is None else [games.c.slot == slot]
    return _load(transaction, games.c.player_id == player, games.c.writer.is_not(None), *in_slot)


def add_game(transaction: Transaction, game: SavedGame) -> None:
    fixed = {
        "id": game.id,
        "player_id": game.player,
        "slot": game.setup.slot,
        "ladder": game.setup.ladder,
        "setup": encode_record(game.setup),
        "retry_of": game.retry_of,
        "rules": encode_rules(game.board.rules),
        "created_ms": now_ms(),
    }
    transaction.execute(insert(games), fixed | _changing_columns(game))


def update_game(transaction: Transaction, game: SavedGame) -> None:
    transaction.execute(update(games).where(games.c.id == game.id), _changing_columns(game))


def delete_game(transaction: Transaction, game_id: str) -> None:
    transaction.execute(delete(games).where(games.c.id == game_id))


def add_moves(transaction: Transaction, game_id: str, first: int, new_moves: Sequence[Move]) -> None:
    rows = []
    for number, move in enumerate(new_moves, first):
        x, y = move.square or (None, None)
        rows.append(
            {
                "game_id": game_id,
                "number": number,
                "kind": move.kind,
                "x": x,
                "y": y,
                "clock_ms": move.clock_ms,
            }
        )
    if rows:
        transaction.execute(insert(moves), rows)


def find_moves(transaction: Transaction, game_id: str, first: int, count: int) -> list[Move]:
    wanted = select(moves).where(moves.c.game_id == game_id, moves.c.number.between(first, first + count - 1))
    return [
        Move(MoveKind(row.kind), None if row.x is None else (row.x, row.y), row.clock_ms)
        for row in transaction.execute(wanted.order_by(moves.c.number))
    ]


def find_best_times(transaction: Transaction, player: str, ladder: str | None = None) -> dict[str, int]:
    """The player's best time on each ladder that has one."""
    on_ladder = [] if ladder is None else [games.c.ladder == ladder]
    query = (
        select(games.c.ladder, func.min(games.c.ranked_ms))
        .where(games.c.player_id == player, games.c.ranked_ms.is_not(None), *on_ladder)
        .group_by(games.c.ladder)
    )
    return dict(transaction.execute(query).all())


def _load(transaction: Transaction, *conditions: ColumnElement[bool]) -> list[SavedGame]:
    query = select(games).where(*conditions).order_by(games.c.updated_ms.desc()).with_for_update()
    return [_decode(row) for row in transaction.execute(query)]


def _decode(row: Any) -> SavedGame:
    setup = decode_record(MODES[row.setup["mode"]], row.setup)
    return SavedGame(
        row.id,
        row.player_id,
        setup,
        Game(decode_state(decode_rules(row.rules), row.state), decode_record(setup.extra_type, row.extra)),
        row.writer,
        row.retry_of,
        row.grade and Grade(row.grade),
        row.deal_rounds,
        row.move_count,
        row.result,
        row.ranked_ms,
    )


def _changing_columns(game: SavedGame) -> Json:
    return {
        "state": encode_state(game.board),
        "extra": encode_record(game.play.extra),
        "status": game.board.status,
        "writer": game.writer,
        "grade": game.grade,
        "deal_rounds": game.deal_rounds,
        "move_count": game.move_count,
        "result": game.result,
        "ranked_ms": game.ranked_ms,
        "updated_ms": now_ms(),
    }


def now_ms() -> int:
    return time.time_ns() // 1_000_000
