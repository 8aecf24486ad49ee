"""Adds other programs' replays to a player's history, a portion at a time. Doing it twice adds nothing."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, tzinfo

from minewise.core.errors import MinewiseError
from minewise.formats import Replay, UnreadableFileError, read_replay
from minewise.formats.archives import Member
from minewise.formats.catalogue import FORMATS, format_by_extension
from minewise.formats.contents import GameInSet
from minewise.formats.parsing.names import neutralise
from minewise.formats.pointer_path import pack_path, path_of
from minewise.formats.replays import evfs
from minewise.game.session import Session
from minewise.modes.base.mode import ModeState
from minewise.modes.imported.rules import Imported, Origin
from minewise.play.games.saved import GameRow
from minewise.play.history.imported_games import add_imported, identify
from minewise.play.limits import check_room, in_portions
from minewise.play.players.identity import writing
from minewise.play.transfer.opening import MOST_REVIEWED_MOVES
from minewise.store import games
from minewise.store.database import Database, now_ms

MOST_LISTED = 1000
_FILES_IN_A_PORTION = 20
_BYTES_IN_A_PORTION = 600_000
_LONGEST_GAME_MS = 7 * 86_400_000
_LONGEST_NAME = 300


@dataclass(frozen=True)
class RefusedFile:
    file: str
    reason: str

    @classmethod
    def of(cls, name: str, error: MinewiseError) -> "RefusedFile":
        # An example may follow the cause.
        return cls(neutralise(name[-_LONGEST_NAME:]), str(error).partition("\n")[0])


@dataclass(frozen=True)
class ReplayFile:
    name: str
    modified: datetime | None
    data: bytes
    share: float
    """Of the file that it came in: less than 1 for a game of a set."""
    fault: str = ""
    """Why its zip or its set does not give its bytes, if it does not."""


@dataclass
class ImportTally:
    imported: int = 0
    duplicates: int = 0
    corrected: int = 0
    """Of the duplicates, those whose mode or player was stored wrongly."""
    refused: int = 0
    refusals: list[RefusedFile] = field(default_factory=list)
    """The first thousand."""

    def refuse(self, refusal: RefusedFile) -> None:
        self.refused += 1
        if self.refused <= MOST_LISTED:
            self.refusals.append(refusal)


def generate_portions(members: Iterable[Member]) -> Iterator[list[ReplayFile]]:
    files = (file for member in members for file in _open(member))
    return in_portions(files, _FILES_IN_A_PORTION, lambda file: len(file.data), _BYTES_IN_A_PORTION)


def read_portion(portion: Sequence[ReplayFile], zone: tzinfo | None) -> list[GameRow | RefusedFile]:
    """Read some files, slowly. `zone` is for dates that name none, and by default is this computer's."""
    read: list[GameRow | RefusedFile] = []
    for file in portion:
        try:
            read.append(_read(file, zone))
        except MinewiseError as error:
            read.append(RefusedFile.of(file.name, error))
    return read


def save_portion(
    database: Database,
    player: str,
    read: Sequence[GameRow | RefusedFile],
    storage_kb: int | None,
    tally: ImportTally,
) -> None:
    whole = [row for row in read if isinstance(row, GameRow)]
    with writing(database, player) as transaction:
        known = games.find_numbers(transaction, player, [row.game.id for row in whole])
        if sizes_kb := {row.game.id: row.stored_kb for row in whole if row.game.id not in known}:
            check_room(transaction, player, storage_kb, sum(sizes_kb.values()))
        added, corrected = add_imported(transaction, player, whole, reads_names=True)
    tally.imported += added
    tally.duplicates += len(whole) - added
    tally.corrected += corrected
    for refusal in read:
        if isinstance(refusal, RefusedFile):
            tally.refuse(refusal)


def _open(member: Member) -> Iterator[ReplayFile]:
    try:
        data = member.read()
    except MinewiseError as error:
        yield ReplayFile(member.name, None, b"", 1, str(error))
        return
    entries: Sequence[GameInSet] = ()
    if evfs.recognise(data) or format_by_extension(member.name) is FORMATS["evfs"]:
        # Reading it as a replay will say what is wrong.
        with suppress(UnreadableFileError):
            entries = evfs.read(data).games
    for number, entry in enumerate(entries, 1):
        name, share = f"{member.name}, game {number}", 1 / len(entries)
        yield ReplayFile(name, member.modified, entry.data, share, entry.fault)
    if not entries:
        yield ReplayFile(member.name, member.modified, data, 1)


def _read(file: ReplayFile, zone: tzinfo | None) -> GameRow:
    if file.fault:
        raise UnreadableFileError(file.fault)
    replay = read_replay(file.data, file.name)
    _check(replay)
    board, grid = replay.final_state, replay.layout.grid
    mode = Imported(grid.width, grid.height, board.rules.mines, played_as=replay.mode)
    origin = Origin(replay.player, replay.program, replay.clicks)
    game = Session("", mode, ModeState(board, origin), writer=None)
    game.log.add(replay.moves)
    if game.is_over:
        game.finish()
    ended_ms = now_ms()
    if dated := replay.played_at or file.modified:
        moment = dated if dated.tzinfo else dated.replace(tzinfo=zone)
        # A game dated in the future would stay the latest, whatever was played after it.
        ended_ms = min(
            ended_ms, round(moment.timestamp() * 1000) + (replay.time_ms if replay.played_at else 0)
        )
    row = GameRow(game, "", ended_ms - replay.time_ms, ended_ms, order_ms=ended_ms)
    row.pointer = pack_path(path_of(replay.track))
    game.id = identify(row)
    return row


def _check(replay: Replay) -> None:
    if replay.final_state.first_open is None:
        raise UnreadableFileError("No square is opened in it.")
    if len(replay.moves) > MOST_REVIEWED_MOVES:
        raise UnreadableFileError(f"It has more than {MOST_REVIEWED_MOVES:,} clicks, which is the limit.")
    if replay.time_ms > _LONGEST_GAME_MS:
        raise UnreadableFileError("It lasts more than a week, which is the limit.")
