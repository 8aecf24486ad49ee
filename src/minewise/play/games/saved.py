"""A player's game as a row of the store, and its way there and back."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from minewise.core.game import Rules, Status
from minewise.core.grid import Grid
from minewise.dealer.grade import Grade
from minewise.game.log import MoveLog
from minewise.game.result import Result
from minewise.game.session import Session
from minewise.modes.base.mode import ModeState
from minewise.modes.catalogue import MODES, AnyMode
from minewise.modes.imported.rules import Imported
from minewise.play.errors import NO_SUCH_GAME, NotFoundError
from minewise.play.games import encoding
from minewise.play.games.encoding import decode_record, encode_record
from minewise.store import aliases, games, pointer_paths
from minewise.store.database import Transaction, now_ms
from minewise.store.players import add_stored_kb
from minewise.store.tables import Json
from minewise.text.fields import STORED

RUN_LENGTH = 128
"""How many moves a row of `moves` holds."""
LOSSES_WITH_PATHS = 100
"""How many of the games lost here keep the pointer's path. They are the latest."""


@dataclass
class GameRow:
    """A game, with what the store knows of it: whose it is, its dates and its key."""

    game: Session
    player: str = ""
    created_ms: int = field(default_factory=now_ms)
    updated_ms: int = field(default_factory=now_ms)
    number: int = 0
    """Its key in this database, once it is added."""
    order_ms: int | None = None
    """Where a game from elsewhere goes in its player's history. One played here goes last."""
    age_ms: int = 0
    """How long ago the change that is being saved was made."""
    saved_terms: object = None
    """Its `_terms` as they were read. They seldom change, and writing them again rewrites two indexes."""
    pointer: bytes = b""
    """The pointer's path, packed. It is read only for those who ask."""
    former_id: str | None = None
    """Its id in the export that brings it, if that is not its own."""

    @property
    def replay_ms(self) -> int:
        """How long an imported game's replay runs. An unfinished one goes on after its last move."""
        return self.game.board.clock_ms if self.game.result else self.updated_ms - self.created_ms

    @property
    def stored_kb(self) -> int:
        return count_kb(self.game.board.rules.grid, self.game.log.count, len(self.pointer))

    @property
    def pointer_kb(self) -> int:
        return _whole_kb(len(self.pointer))

    def copy_for(self, player: str) -> "GameRow":
        """A copy to be stored as this player's. Storing it changes nothing in the original."""
        return replace(self, player=player, game=replace(self.game, log=replace(self.game.log)))


def count_kb(grid: Grid, moves: int, pointer_bytes: int) -> int:
    """What a game counts against its player's storage: about its size on the disk, in either database."""
    return 2 + grid.width * grid.height // 256 + moves // RUN_LENGTH + _whole_kb(pointer_bytes)


def _whole_kb(size: int) -> int:
    return -(-size // 1024)


def find_game(transaction: Transaction, player: str, game_id: str) -> GameRow | None:
    return find_games(transaction, [(player, game_id)]).get((player, game_id))


def own_game(transaction: Transaction, player: str, game_id: str) -> GameRow:
    """The player's game under this id, or one that it has had. Raises `NotFoundError`."""
    row = find_game(transaction, player, game_id)
    if row is None and (true_id := aliases.find_game_id(transaction, player, game_id)):
        row = find_game(transaction, player, true_id)
    if row is None:
        raise NotFoundError(NO_SUCH_GAME)
    return row


def find_games(transaction: Transaction, keys: Collection[tuple[str, str]]) -> dict[tuple[str, str], GameRow]:
    """The games with these keys, each of which is a player and an id."""
    return {(row["player_id"], row["id"]): _decode(row) for row in games.find_games(transaction, keys)}


def find_waiting(transaction: Transaction, player: str, slot: str | None = None) -> list[GameRow]:
    return list(map(_decode, games.find_waiting(transaction, player, slot)))


def find_log(transaction: Transaction, row: GameRow, first: int = 0) -> MoveLog:
    """The game's log, with the moves from number `first` at hand."""
    log = row.game.log
    if first >= log.first_at_hand:
        return log
    earlier = games.find_runs(transaction, row.number, first - first % RUN_LENGTH)
    return MoveLog(log.count, earlier + log.latest)


def add_games(transaction: Transaction, new: Sequence[GameRow]) -> None:
    """Store one player's new games, and count them against that player's storage."""
    if not new:
        return
    runs = [row.game.log.take_runs(RUN_LENGTH) for row in new]
    numbers = games.add_games(transaction, [_all_columns(row) for row in new])
    for row, number in zip(new, numbers, strict=True):
        row.number = number
    games.add_runs(transaction, dict(zip(numbers, runs, strict=True)))
    add_stored_kb(transaction, new[0].player, sum(row.stored_kb for row in new))
    add_pointer_paths(transaction, [row for row in new if row.pointer])


def add_pointer_paths(transaction: Transaction, with_paths: Sequence[GameRow]) -> None:
    """Store the games' paths, whose storage is the caller's to count. The paths of older losses make way."""
    paths = [
        {
            "game": row.number,
            "player_id": row.player,
            "lapses": row.game.board.status is not Status.WON and not isinstance(row.game.mode, Imported),
            "kb": row.pointer_kb,
            "packed": row.pointer,
        }
        for row in with_paths
    ]
    pointer_paths.add_paths(transaction, paths)
    if any(path["lapses"] for path in paths):
        player = with_paths[0].player
        add_stored_kb(
            transaction, player, -pointer_paths.delete_lapsed(transaction, player, LOSSES_WITH_PATHS)
        )


def update_games(transaction: Transaction, *changed: GameRow) -> None:
    for row in changed:
        row.updated_ms = now_ms() - row.age_ms
        if row.saved_terms != (terms := _terms(row.game)):
            row.saved_terms = terms
            games.update_games(transaction, {row.number: _term_columns(row.game)})
        if runs := row.game.log.take_runs(RUN_LENGTH):
            games.add_runs(transaction, {row.number: runs})
            add_stored_kb(transaction, row.player, len(runs))
    games.update_games(transaction, {row.number: _changing_columns(row) for row in changed})


def rewrite_game(transaction: Transaction, row: GameRow) -> None:
    """Save a correction to a game's mode, and to what follows from that. Its dates stay."""
    games.update_games(transaction, {row.number: _all_columns(row)})


def delete_game(transaction: Transaction, row: GameRow) -> None:
    games.delete_games(transaction, [row.number])
    add_stored_kb(transaction, row.player, -row.stored_kb)


@lru_cache(256)
def _decode_terms(setup_text: str, rules_text: str) -> tuple[AnyMode, Rules]:
    """A game's mode and rules, which are cached since most games share them."""
    setup = json.loads(setup_text)
    return decode_record(MODES[setup["mode"]], setup), encoding.decode_rules(json.loads(rules_text))


def _decode(row: Any) -> GameRow:
    mode, rules = _decode_terms(row["setup"], row["rules"])
    game = Session(
        row["id"],
        mode,
        ModeState(encoding.decode_state(rules, row["state"]), decode_record(mode.extra_type, row["extra"])),
        row["writer"],
        row["retry_of"],
        row["grade"] and Grade(row["grade"]),
        row["deal_rounds"],
        MoveLog(row["move_count"], row["latest_moves"]),
        row["result"] and decode_record(Result, row["result"], STORED),
    )
    return GameRow(
        game, row["player_id"], row["created_ms"], row["updated_ms"], row["number"], saved_terms=_terms(game)
    )


def _all_columns(row: GameRow) -> Json:
    game = row.game
    return {
        "id": game.id,
        "player_id": row.player,
        "slot": game.mode.slot,
        "setup": encode_record(game.mode),
        "retry_of": game.retry_of,
        "created_ms": row.created_ms,
        **_term_columns(game),
        **_changing_columns(row),
    }


def _terms(game: Session) -> object:
    """All that `_term_columns` follow from, beside the mode."""
    return game.board.rules, game.writer, game.board.auto_flagged, game.result


def _term_columns(game: Session) -> Json:
    return {
        "rules": encoding.encode_rules(game.board.rules),
        "writer": game.writer,
        "result": game.result and encode_record(game.result, STORED),
        "ladder": game.ladder,
        "ranked_ms": game.ranked_ms,
    }


def _changing_columns(row: GameRow) -> Json:
    game = row.game
    return {
        "state": encoding.encode_state(game.board),
        "extra": encode_record(game.state.extra),
        "grade": game.grade,
        "deal_rounds": game.deal_rounds,
        "move_count": game.log.count,
        "latest_moves": game.log.latest,
        "updated_ms": row.updated_ms,
    }
