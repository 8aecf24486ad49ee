"""A game's record, and what is made from it. The slow functions take and give values that a worker can."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from minewise.core.game import GameState
from minewise.core.moves import Move
from minewise.formats import Contents, ReplayMode, UnwritableFileError, replay_game, write_contents
from minewise.formats.parsing.dates import from_microseconds
from minewise.formats.parsing.events import EventKind
from minewise.formats.pointer_path import unpack_path
from minewise.game.errors import ConflictError
from minewise.game.log import pack_moves
from minewise.game.session import Session
from minewise.modes.base.mode import Mode, ModeState
from minewise.modes.classic.rules import Classic
from minewise.modes.imported.rules import Imported
from minewise.play.games import saved
from minewise.play.games.encoding import encode_record, encode_rules, encode_state
from minewise.play.games.saved import GameRow, own_game
from minewise.reviewing.frames import FrameBuilder
from minewise.reviewing.whole_game import GameStep
from minewise.store import pointer_paths
from minewise.store.database import Database, Transaction

_REPLAY_MODES = {
    "classic": ReplayMode.CLASSIC,
    "no-guess": ReplayMode.NO_GUESS,
    "strict-no-guess": ReplayMode.STRICT_NO_GUESS,
    "strict-fair": ReplayMode.WEAK_NO_GUESS,
    "fair": ReplayMode.BLESSING,
}


@dataclass(frozen=True)
class Record:
    game: Session
    moves: list[Move]
    pointer: bytes
    """The pointer's path, packed."""

    def generate_steps(self) -> Iterator[GameStep]:
        """Each move, between the boards before and after it."""
        mode = self.game.mode
        state = mode.rewind(self.game.state)
        for move in self.moves:
            before, state = state, mode.apply(state, move)
            yield before.board, move, state.board

    def digest(self) -> bytes:
        """A hash of all that a replay shows: the mode, the board, the moves and the pointer's path."""
        game = self.game
        terms = (encode_record(game.mode), encode_record(game.state.extra))
        board = (encode_rules(game.board.rules), encode_state(game.board))
        text = json.dumps([terms, board, len(self.moves)])
        return sha256(text.encode() + pack_moves(self.moves) + self.pointer).digest()


@dataclass(frozen=True)
class OwnRecord(Record):
    """The record of a game in a player's history."""

    row: GameRow


def read_record(database: Database, player: str, game_id: str) -> OwnRecord:
    with database.reading() as transaction:
        row = own_game(transaction, player, game_id)
        if row.game.writer is not None or row.game.board.layout is None:
            raise ConflictError("Only a game that is over, or was left for a new one, can be reviewed.")
        return find_record(transaction, row)


def find_record(transaction: Transaction, row: GameRow) -> OwnRecord:
    row.pointer = pointer_paths.find_paths(transaction, [row.number]).get(row.number, b"")
    return OwnRecord(row.game, saved.find_log(transaction, row).read(), row.pointer, row)


def start_frames(record: Record) -> FrameBuilder:
    mode = record.game.mode
    start = mode.rewind(record.game.state)
    return FrameBuilder(start.board, record.moves, _ModeReplay(mode, start), is_timed=mode.is_timed)


@dataclass
class _ModeReplay:
    """A replay by a mode's rules, which keep a state of their own beside the board."""

    mode: Mode[Any, Any]
    game: ModeState[Any]

    def __call__(self, _board: GameState, move: Move) -> GameState:
        self.game = self.mode.apply(self.game, move)
        return self.game.board


def export_record(record: OwnRecord, extension: str) -> bytes:
    game, row = record.game, record.row
    if not game.mode.has_plain_rules or game.board.layout is None:
        raise UnwritableFileError("Only a Classic game can be exported.")
    path = unpack_path(record.pointer)
    if isinstance(game.mode, Imported) and not game.result:
        # Its length is part of what it is known by, and its path may have been thinned.
        x, y = path[-1][2:] if path else (0, 0)
        path.append((row.replay_ms, EventKind.MOVE, x, y))
    began_ms = row.updated_ms - game.board.clock_ms if game.result else row.created_ms
    replay = replay_game(
        game.board.layout,
        record.moves,
        path=path,
        played_at=from_microseconds(1000 * began_ms),
        mode=_choose_replay_mode(game),
    )
    return write_contents(Contents.from_replay(replay), extension)


def _choose_replay_mode(game: Session) -> ReplayMode:
    """A game that sets no ordinary record here must set none when its file is read."""
    if isinstance(game.mode, Imported):
        return game.mode.played_as
    if game.retry_of is not None:
        return ReplayMode.KNOWN_BOARD
    if game.board.assisted or game.board.auto_flagged:
        return ReplayMode.HINTED
    if isinstance(game.mode, Classic):
        return _REPLAY_MODES[game.mode.variant]
    return ReplayMode.UNKNOWN
