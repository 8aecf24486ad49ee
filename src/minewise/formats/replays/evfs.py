"""EVFS, Metasweeper's set of the EVF replays of one sitting."""

import re
from collections.abc import Iterator
from itertools import islice

from minewise.formats.contents import Contents, GameInSet, Likeness
from minewise.formats.errors import UnreadableFileError
from minewise.formats.limits import MAX_GAMES, MAX_NAME_LENGTH
from minewise.formats.parsing.cursor import Cursor, damage
from minewise.formats.parsing.names import to_plain_name
from minewise.formats.replays import evf

_VERSION = 0
_LENGTH_SIZE = 4
_GAME = "the game"
_POSSIBLE_GAME = re.compile(rb"\0(?=\0...(?:[\0-\2].|[\3\4]..)[^\0]{2}..[^\0])", re.DOTALL)
"""The end of a name, if a length and the start of an EVF header follow it."""
_MOST_TRIES = 100_000
"""The most places to try where a game might begin after damage."""
_LONGEST_BEGINNING = 10_000
"""The longest start of a game: room for its header, its names and the largest board."""


def recognise(data: bytes) -> Likeness:
    """How like a set the data is. With no signature, an EVF header tells, but the first may be damaged."""
    cursor = Cursor(data)
    try:
        checksum_size = _read_header(cursor)
        cursor.terminated("a name")
        length = cursor.number(_LENGTH_SIZE, "a length")
        if evf.recognise(data[cursor.offset : cursor.offset + 32]):
            return Likeness.LIKELY
        cursor.take(length + checksum_size, "a game")
    except UnreadableFileError:
        return Likeness.NONE
    return Likeness.LIKELY if _begins_entry(data, cursor.offset) else Likeness.NONE


def read(data: bytes) -> Contents:
    """The set, with its games unread, so that choosing one costs only that. A damaged one loses no other."""
    entries = tuple(islice(_generate_entries(Cursor(data)), MAX_GAMES + 1))
    if len(entries) > MAX_GAMES:
        raise UnreadableFileError(f"It has more than {MAX_GAMES:,} games, which is the limit.")
    if all(entry.fault for entry in entries):
        raise UnreadableFileError(entries[0].fault if entries else "It holds no games.")
    return Contents(games=entries)


def read_game(entry: GameInSet) -> Contents:
    if entry.fault:
        raise UnreadableFileError(entry.fault)
    return evf.read(entry.data)


def _read_header(cursor: Cursor) -> int:
    if (version := cursor.number(1, "the header")) != _VERSION:
        raise UnreadableFileError(f"Byte 0 gives version {version}, but only {_VERSION} is known.")
    return cursor.number(2, "the header")


def _generate_entries(cursor: Cursor) -> Iterator[GameInSet]:
    data, checksum_size, finder = cursor.data, _read_header(cursor), _GameFinder(cursor.data)
    while cursor.offset < cursor.end:
        name, start = "", cursor.offset
        try:
            name = to_plain_name(cursor.terminated(_GAME)[: 4 * MAX_NAME_LENGTH].decode(errors="replace"))
            start = cursor.offset
            game = cursor.section(cursor.number(_LENGTH_SIZE, _GAME), _GAME)
            cursor.take(checksum_size, _GAME)
            is_framed, fault = cursor.offset == cursor.end or _begins_entry(data, cursor.offset), None
        except UnreadableFileError as error:
            is_framed, fault = False, error
        if not is_framed:
            following = finder.find(start)
            # The damage may be the next entry's, and then this one is a whole game with no other inside it.
            if fault or following < cursor.offset or not _is_whole(data[game.offset : game.end]):
                if not fault or following < cursor.end:
                    fault = damage(start, "the set does not give the game's true length")
                yield GameInSet(name, b"", str(fault))
                cursor.offset = following
                continue
        yield GameInSet(name, data[game.offset : game.end])


def _is_whole(game: bytes) -> bool:
    try:
        evf.read(game)
    except UnreadableFileError:
        return False
    return True


def _begins_entry(data: bytes, offset: int) -> bool:
    zero = data.find(0, offset)
    return zero >= 0 and _begins_game(data, zero + 1 + _LENGTH_SIZE)


def _begins_game(data: bytes, offset: int) -> bool:
    return evf.begins_game(Cursor(data, offset, min(len(data), offset + _LONGEST_BEGINNING)))


class _GameFinder:
    """The search for the next game, where the lengths that lead from one to another cannot be trusted."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._tries_left = _MOST_TRIES

    def find(self, start: int) -> int:
        """Where its name ends, or else the end of the set."""
        for match in islice(_POSSIBLE_GAME.finditer(self._data, start), self._tries_left):
            self._tries_left -= 1
            if _begins_game(self._data, match.end() + _LENGTH_SIZE):
                return match.start()
        return len(self._data)
