"""A game as it is kept between requests, and its way to and from the store's rows."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from minewise.core.game import GameState, Rules, Status
from minewise.core.grid import Grid
from minewise.core.moves import Move
from minewise.dealer.grade import Grade
from minewise.modes.base.mode import ModeState
from minewise.modes.base.scene import Story
from minewise.modes.catalogue import MODES, AnyMode
from minewise.modes.imported.rules import ImportedGame
from minewise.play.games import encoding
from minewise.play.games.encoding import MOVE_BYTES, decode_record, encode_record
from minewise.reviewing.judging import Cause
from minewise.reviewing.loss import Loss
from minewise.store import games, pointer_paths
from minewise.store.database import Transaction, now_ms
from minewise.store.players import add_stored_kb
from minewise.store.tables import Json
from minewise.text.fields import STORED, Text

RUN_LENGTH = 128
"""How many moves a row of `moves` holds."""
LOSSES_WITH_PATHS = 100
"""Of the games lost here, only the latest keep the pointer's path."""
_RUN_BYTES = RUN_LENGTH * MOVE_BYTES


class Result(BaseModel):
    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    bbbv: int = Field(validation_alias="3bv", serialization_alias="3bv")
    bbbv_solved: int | None = Field(
        default=None,
        validation_alias="3bv_solved",
        serialization_alias="3bv_solved",
        description="Null for a game that release 0.1.0 ended.",
    )
    openings: int
    islands: int
    bbbv_per_second: float | None = Field(
        validation_alias="3bv_per_second", serialization_alias="3bv_per_second"
    )
    efficiency: float | None = Field(description="3BV for each click.")
    no_flags: bool
    personal_best: bool
    best_ms: int | None = Field(description="The record before this game.")
    unranked: Text | None = Field(description="Why the game can set no record.")
    story: Story | None
    cause: Cause | None = Field(description="Why the fatal move hit a mine.")
    loss: Loss | None = None


@dataclass
class SavedGame:
    id: str
    player: str
    mode: AnyMode
    state: ModeState[Any]
    writer: str | None = None
    retry_of: str | None = None
    grade: Grade | None = None
    deal_rounds: int = 0
    """Rounds of the no-guess search that have found nothing so far."""
    move_count: int = 0
    latest_moves: bytes = b""
    """Packed: the end of the record, which is not in `moves`."""
    result: Result | None = None
    ranked_ms: int | None = None
    created_ms: int = field(default_factory=now_ms)
    updated_ms: int = field(default_factory=now_ms)
    number: int = 0
    """Its key in this database, once it is added."""
    order_ms: int | None = None
    """Where a game from elsewhere goes in its player's history. One played here goes last."""
    age_ms: int = 0
    """How long ago the change that is being saved was made."""
    saved_rules: Rules | None = None
    """As they were read. They seldom change, so a move does not write them again."""
    pointer: bytes = b""
    """The pointer's path, packed. It is read only for those who ask."""
    former_id: str | None = None
    """Its id in the export that brings it, if that is not its own."""

    @property
    def board(self) -> GameState:
        return self.state.board

    @property
    def is_put_aside(self) -> bool:
        """Whether it is stored unfinished, and another game has its slot."""
        return bool(self.number) and self.writer is None and self.board.status is Status.PLAYING

    @property
    def ladder(self) -> str:
        """The mode's, or one beside it from the first flag that was placed for the player."""
        return f"{self.mode.ladder}/auto-flag" if self.board.auto_flagged else self.mode.ladder

    @property
    def replay_ms(self) -> int:
        """How long an imported game's replay runs. An unfinished one goes on after its last move."""
        return self.board.clock_ms if self.result else self.updated_ms - self.created_ms

    @property
    def stored_kb(self) -> int:
        return count_kb(self.board.rules.grid, self.move_count, len(self.pointer))

    @property
    def pointer_kb(self) -> int:
        return _whole_kb(len(self.pointer))

    def record(self, made: Sequence[Move]) -> None:
        self.move_count += len(made)
        self.latest_moves += encoding.pack_moves(made)


def count_kb(grid: Grid, moves: int, pointer_bytes: int) -> int:
    """What a game counts against its player's storage: about its size on the disk, in either database."""
    return 2 + grid.width * grid.height // 256 + moves // RUN_LENGTH + _whole_kb(pointer_bytes)


def _whole_kb(size: int) -> int:
    return -(-size // 1024)


def find_game(transaction: Transaction, player: str, game_id: str) -> SavedGame | None:
    return find_games(transaction, [(player, game_id)]).get((player, game_id))


def find_games(
    transaction: Transaction, keys: Collection[tuple[str, str]]
) -> dict[tuple[str, str], SavedGame]:
    """By player and id."""
    return {(row["player_id"], row["id"]): _decode(row) for row in games.find_games(transaction, keys)}


def find_waiting(transaction: Transaction, player: str, slot: str | None = None) -> list[SavedGame]:
    return list(map(_decode, games.find_waiting(transaction, player, slot)))


def add_game(transaction: Transaction, game: SavedGame) -> None:
    add_games(transaction, [game])


def add_games(transaction: Transaction, new: Sequence[SavedGame]) -> None:
    """They are one player's."""
    if not new:
        return
    runs = list(map(_take_full_runs, new))
    numbers = games.add_games(transaction, [_fixed_columns(game) | _changing_columns(game) for game in new])
    for game, number in zip(new, numbers, strict=True):
        game.number = number
    games.add_runs(transaction, dict(zip(numbers, runs, strict=True)))
    add_stored_kb(transaction, new[0].player, sum(game.stored_kb for game in new))
    add_pointer_paths(transaction, [game for game in new if game.pointer])


def add_pointer_paths(transaction: Transaction, with_paths: Sequence[SavedGame]) -> None:
    """Their storage is the caller's to count. The paths of older losses make way."""
    rows = [
        {
            "game": game.number,
            "player_id": game.player,
            "lapses": game.board.status is not Status.WON and not isinstance(game.mode, ImportedGame),
            "kb": game.pointer_kb,
            "packed": game.pointer,
        }
        for game in with_paths
    ]
    pointer_paths.add_paths(transaction, rows)
    if any(row["lapses"] for row in rows):
        player = with_paths[0].player
        add_stored_kb(
            transaction, player, -pointer_paths.delete_lapsed(transaction, player, LOSSES_WITH_PATHS)
        )


def update_games(transaction: Transaction, *changed: SavedGame) -> None:
    for game in changed:
        game.updated_ms = now_ms() - game.age_ms
        if game.saved_rules not in (None, game.board.rules):
            game.saved_rules = game.board.rules
            games.update_games(transaction, {game.number: {"rules": encoding.encode_rules(game.saved_rules)}})
        if runs := _take_full_runs(game):
            games.add_runs(transaction, {game.number: runs})
            add_stored_kb(transaction, game.player, len(runs))
    games.update_games(transaction, {game.number: _changing_columns(game) for game in changed})


def rewrite_game(transaction: Transaction, game: SavedGame) -> None:
    """Save a correction to its mode, and to what follows from that. Its dates stay."""
    games.update_games(transaction, {game.number: _fixed_columns(game) | _changing_columns(game)})


def delete_game(transaction: Transaction, game: SavedGame) -> None:
    games.delete_games(transaction, [game.number])
    add_stored_kb(transaction, game.player, -game.stored_kb)


def find_packed_moves(
    transaction: Transaction, game: SavedGame, first: int = 0, count: int | None = None
) -> bytes:
    end = game.move_count if count is None else min(game.move_count, first + count)
    begins = game.move_count - len(game.latest_moves) // MOVE_BYTES
    packed = game.latest_moves
    if first < begins:
        begins = first - first % RUN_LENGTH
        packed = games.find_runs(transaction, game.number, begins, end) + packed
    return packed[(first - begins) * MOVE_BYTES : (end - begins) * MOVE_BYTES]


def find_moves(transaction: Transaction, game: SavedGame, first: int, count: int) -> list[Move]:
    return encoding.unpack_moves(find_packed_moves(transaction, game, first, count))


def _take_full_runs(game: SavedGame) -> dict[int, bytes]:
    """Cut them from the game's latest moves. They are keyed by their first move's number."""
    packed = game.latest_moves
    first, full = game.move_count - len(packed) // MOVE_BYTES, len(packed) // _RUN_BYTES
    game.latest_moves = packed[full * _RUN_BYTES :]
    return {
        first + run * RUN_LENGTH: packed[run * _RUN_BYTES : (run + 1) * _RUN_BYTES] for run in range(full)
    }


@lru_cache(256)
def _decode_terms(setup_text: str, rules_text: str) -> tuple[AnyMode, Rules]:
    """Most games share them."""
    setup = json.loads(setup_text)
    return decode_record(MODES[setup["mode"]], setup), encoding.decode_rules(json.loads(rules_text))


def _decode(row: Any) -> SavedGame:
    setup, rules = _decode_terms(row["setup"], row["rules"])
    board = encoding.decode_state(rules, row["state"])
    return SavedGame(
        row["id"],
        row["player_id"],
        setup,
        ModeState(board, decode_record(setup.extra_type, row["extra"])),
        row["writer"],
        row["retry_of"],
        row["grade"] and Grade(row["grade"]),
        row["deal_rounds"],
        row["move_count"],
        row["latest_moves"],
        row["result"] and decode_record(Result, row["result"], STORED),
        row["ranked_ms"],
        row["created_ms"],
        row["updated_ms"],
        row["number"],
        saved_rules=rules,
    )


def _fixed_columns(game: SavedGame) -> Json:
    return {
        "id": game.id,
        "player_id": game.player,
        "slot": game.mode.slot,
        "setup": encode_record(game.mode),
        "retry_of": game.retry_of,
        "rules": encoding.encode_rules(game.board.rules),
        "created_ms": game.created_ms,
    }


def _changing_columns(game: SavedGame) -> Json:
    return {
        "state": encoding.encode_state(game.board),
        "extra": encode_record(game.state.extra),
        "writer": game.writer,
        "grade": game.grade,
        "deal_rounds": game.deal_rounds,
        "move_count": game.move_count,
        "latest_moves": game.latest_moves,
        "result": game.result and encode_record(game.result, STORED),
        "ladder": game.ladder,
        "ranked_ms": game.ranked_ms,
        "updated_ms": game.updated_ms,
    }
