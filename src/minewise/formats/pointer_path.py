"""The pointer's path and presses, as they are kept beside a game's moves.

A path is only for watching: the moves decide the game. Its events are on the game's clock, at 16 pixels a
square. What `pack_path` has ever written, `unpack_path` must go on reading.
"""

import zlib
from collections.abc import Sequence
from itertools import accumulate
from operator import itemgetter, sub
from struct import Struct, pack, unpack

from minewise.formats.errors import UnreadableFileError
from minewise.formats.parsing.events import STANDARD_SQUARE_SIZE, Event, EventKind
from minewise.formats.replay import MouseTrack

MOST_EVENTS = 30_000
LONGEST_PACKED = 400_000
KINDS = tuple(map(EventKind, ("mv", "lc", "lr", "rc", "rr", "mc", "mr")))
"""The kinds of event. Each is stored and sent as its place here."""
_CODES = {kind: code for code, kind in enumerate(KINDS)}
_SENT = Struct("<Ihh")
"""An event as the page sends it: 8 times the clock plus the kind, then x and y."""
_LOW_BITS = bytes(byte & 7 for byte in range(256))
_EVENT_BYTES = 13
_FARTHEST = 0x7FFF
_DAMAGED = "The pointer's path is damaged."


def pack_sent_path(data: bytes) -> bytes:
    """A path that the page sent, as `pack_path` would write its events."""
    if len(data) % _SENT.size or not 0 < len(data) <= MOST_EVENTS * _SENT.size:
        raise UnreadableFileError(f"A pointer's path is 1 to {MOST_EVENTS:,} events of {_SENT.size} bytes.")
    kinds = data[:: _SENT.size].translate(_LOW_BITS)
    if max(kinds) >= len(KINDS):
        raise UnreadableFileError(_DAMAGED)
    stamps, halves = unpack(f"<{len(data) // 4}I", data)[::2], unpack(f"<{len(data) // 2}h", data)
    return _pack(kinds, [stamp >> 3 for stamp in stamps], halves[2::4], halves[3::4])


def path_of(track: MouseTrack) -> list[Event]:
    """The path from the first open on. A long one is thinned evenly, keeping its presses if it can."""
    start_ms, size, move = track.start_ms, track.square_size, EventKind.MOVE
    events = [
        (time_ms - start_ms, kind, x * STANDARD_SQUARE_SIZE // size, y * STANDARD_SQUARE_SIZE // size)
        for time_ms, kind, x, y in track.raw_events
        if time_ms >= start_ms and kind in _CODES and abs(x) + abs(y) <= _FARTHEST
    ]
    if len(events) > MOST_EVENTS:
        step = 2 * len(events) // MOST_EVENTS + 1
        events = [event for index, event in enumerate(events) if event[1] is not move or not index % step]
    return events[:MOST_EVENTS]


def pack_path(events: Sequence[Event]) -> bytes:
    """The kinds, then the changes in time, x and y. Bytes of like weight go together, and compress well."""
    if not events:
        return b""
    times, kinds, xs, ys = (list(map(itemgetter(field), events)) for field in range(4))
    return _pack(bytes(map(_CODES.__getitem__, kinds)), times, xs, ys)


def _pack(kinds: bytes, *columns: Sequence[int]) -> bytes:
    numbers = b"".join(pack(f"<{len(kinds)}i", *map(sub, column, (0, *column))) for column in columns)
    return zlib.compress(b"".join([kinds, *(numbers[at::4] for at in range(4))]))


def unpack_path(packed: bytes) -> list[Event]:
    data = inflate_path(packed)
    count = len(data) // _EVENT_BYTES
    numbers = bytearray(12 * count)
    for at in range(4):
        numbers[at::4] = data[count + 3 * count * at :][: 3 * count]
    steps = unpack(f"<{3 * count}i", numbers)
    times, xs, ys = (accumulate(steps[count * column :][:count]) for column in range(3))
    return list(zip(times, map(KINDS.__getitem__, data[:count]), xs, ys, strict=True))


def inflate_path(packed: bytes) -> bytes:
    """A packed path's bytes. Raises `UnreadableFileError` unless it is a whole path, or nothing."""
    if not packed:
        return b""
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(packed, MOST_EVENTS * _EVENT_BYTES + 1)
    except zlib.error:
        raise UnreadableFileError(_DAMAGED) from None
    count, rest = divmod(len(data), _EVENT_BYTES)
    if rest or not count or not inflater.eof or inflater.unused_data or max(data[:count]) >= len(KINDS):
        raise UnreadableFileError(_DAMAGED)
    return data


def flatten_path(events: Sequence[Event]) -> list[int]:
    """The path as the page takes it: each event's clock, kind, x and y, end to end."""
    return [number for time_ms, kind, x, y in events for number in (time_ms, _CODES[kind], x, y)]
