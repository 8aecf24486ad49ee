"""A first, quick pass over an export: is it whole, and does it fit? No game is replayed for it.

A file has no limit of its own on its size or its games. It is held to the storage that its games take, so an
export fits wherever its player would.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from minewise.core.layout import Layout
from minewise.play.fields import Id
from minewise.play.games.saved import count_kb
from minewise.play.limits import IMPORT_GRACE_KB, check_room
from minewise.play.transfer.export_file import End, Rows
from minewise.play.transfer.export_lines import LONGEST_LINE, NOT_AN_EXPORT, ArchiveError, Line, parse_line
from minewise.play.transfer.export_reader import blaming, read_header
from minewise.play.transfer.merging import Profile
from minewise.store import games, players
from minewise.store.database import Database
from minewise.store.scratch import SetOnDisk

_TEXT_BYTES_A_KB = 16 << 10
"""A small game with the longest story and terms comes to 14 KB of text for each KB stored. Most take 2."""


def most_bytes(stored_kb: int) -> int:
    """A size that no export of so much storage reaches, packed or not."""
    return 2 * LONGEST_LINE + stored_kb * _TEXT_BYTES_A_KB


def most_uploaded_bytes(storage_kb: int | None) -> int | None:
    return None if storage_kb is None else most_bytes(storage_kb + IMPORT_GRACE_KB)


class _Bulk(BaseModel):
    """The fields of a game's line that its storage depends on."""

    id: Id
    layout: Rows
    moves: list[Any]
    pointer: str = ""


@dataclass(frozen=True)
class Weight:
    line: int
    text_bytes: int
    game_id: str
    stored_kb: int


def weigh_portion(lines: Sequence[Line], is_first: bool) -> list[Profile | Weight | End]:
    """What each line is, and what it weighs. Raises `ArchiveError`, naming the line."""
    found: list[Profile | Weight | End] = [read_header(*lines[0])] if is_first else []
    for number, text in lines[is_first:]:
        with blaming(number):
            fields = parse_line(text)
            if "games" in fields:
                found.append(End.model_validate(fields))
                continue
            bulk = _Bulk.model_validate(fields)
            pointer_bytes = len(bulk.pointer.rstrip("=")) * 3 // 4
            stored_kb = count_kb(Layout.from_rows(bulk.layout).grid, len(bulk.moves), pointer_bytes)
            found.append(Weight(number, len(text), bulk.id, stored_kb))
    return found


class Survey:
    """The running totals of a file. It refuses the file as soon as they show a fault."""

    def __init__(self, database: Database, player: str, storage_kb: int | None) -> None:
        self._database, self._player, self._storage_kb = database, player, storage_kb
        self.games = self._text_bytes = self._total_kb = self._new_kb = 0
        self._profile: Profile | None = None
        self._end: End | None = None
        self._ids = SetOnDisk()

    def close(self) -> None:
        self._ids.close()

    def take(self, found: Sequence[Profile | Weight | End]) -> None:
        for item in found:
            if self._end is not None:
                raise ArchiveError("The file goes on after the end of the export.")
            if isinstance(item, Profile):
                self._profile = item
            elif isinstance(item, End):
                self._end = item
            else:
                self._count(item)
        if self._storage_kb is not None:
            self._check_room([item for item in found if isinstance(item, Weight)])

    def finish(self) -> Profile:
        if self._profile is None:
            raise ArchiveError(NOT_AN_EXPORT)
        if self._end is None:
            raise ArchiveError("The file is cut short: its last line is missing.")
        if self._end.games != self.games:
            raise ArchiveError(f"The file should hold {self._end.games} games, not {self.games}.")
        return self._profile

    def _count(self, game: Weight) -> None:
        if not self._ids.add(game.game_id):
            raise ArchiveError(f"The file holds the game {game.game_id} twice.")
        self.games += 1
        self._text_bytes += game.text_bytes
        self._total_kb += game.stored_kb
        if self._text_bytes > most_bytes(self._total_kb):
            raise ArchiveError(f"Line {game.line} makes the file too long for the games that it holds.")

    def _check_room(self, weights: Sequence[Weight]) -> None:
        """Refuse what will not fit. Games that are here need no room, unless they outweigh all stored."""
        with self._database.reading() as transaction:
            known = games.find_numbers(transaction, self._player, [game.game_id for game in weights])
            self._new_kb += sum(game.stored_kb for game in weights if game.game_id not in known)
            stored_kb = players.find_stored_kb(transaction, self._player) or 0
            if wanted_kb := max(self._new_kb, self._total_kb - stored_kb):
                check_room(transaction, self._player, self._storage_kb, wanted_kb - IMPORT_GRACE_KB)
