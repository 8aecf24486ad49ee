"""Writes EVF 4, keeping to the part of it that Metasweeper's library can play."""

from collections.abc import Iterator
from struct import Struct

from minewise.core.figures import Units
from minewise.core.layout import Layout
from minewise.core.moves import MoveKind
from minewise.formats.contents import Contents
from minewise.formats.errors import UnwritableFileError
from minewise.formats.parsing.events import STANDARD_SQUARE_SIZE, Event, EventKind
from minewise.formats.replay import UNRANKED, Replay
from minewise.formats.replays import evf_codes as codes

_HEADER = Struct(">BBBBBHBHHI2sQQ")
_EVENT = Struct(">BBhh")
_WAIT = Struct(">BH")
_CODES_BY_KIND = {kind: code for code, kind in codes.KINDS_BY_CODE.items()}
_CODES_BY_MODE = {mode: code for code, mode in codes.MODES_BY_CODE.items()}
_CONVERTER, _ENCODING = "Minewise", "utf-8"
_OPENING_KINDS = (EventKind.MOVE, EventKind.LEFT_PRESS, EventKind.RIGHT_PRESS, EventKind.EARLY_FLAG)
_SQUARE_SIZES = range(5, 256)
_MAX_PIXEL, _MAX_STEP_MS, _MAX_WAIT_MS, _MAX_TIME_MS = 0x7FFF, 0xFF, 0xFFFF, 0xFFFF_FFFF
_NOTHING = bytes(2)
"""A count of zero."""


def caveats(contents: Contents) -> Iterator[str]:
    replay = contents.require_replay()
    if replay.has_questions:
        yield "Its question marks are left out, because Metasweeper has none."
    if replay.played_at and not replay.played_at.tzinfo:
        yield "Its date names no time zone, so this computer's is assumed."
    yield UNRANKED


def write(contents: Contents) -> bytes:
    replay = contents.require_replay()
    grid, track = replay.layout.grid, replay.track
    if track.events and track.events[-1][0] - track.events[0][0] > _MAX_TIME_MS:
        raise UnwritableFileError("The game lasts longer than the 49 days that the format can count.")
    fits = (
        track.square_size in _SQUARE_SIZES and max(grid.width, grid.height) * track.square_size <= _MAX_PIXEL
    )
    square_size = track.square_size if fits else STANDARD_SQUARE_SIZE
    # The player is followed by the tags for a competition and an identity, which stay empty.
    names = (replay.program, _CONVERTER, _ENCODING, replay.player, "", "")
    device = metrics = checksum = _NOTHING
    return b"".join(
        [
            _pack_header(replay, square_size),
            *(name.encode() + b"\0" for name in names),
            device,
            _pack_mine_map(replay.layout),
            metrics,
            *_generate_packed(list(_generate_playable(replay, square_size))),
            bytes([codes.END_OF_EVENTS]),
            checksum,
        ]
    )


def _pack_header(replay: Replay, square_size: int) -> bytes:
    layout = replay.layout
    # The bits for a fair and an official game stay clear: nobody has checked either.
    summary = codes.CONVERTED_BIT | (codes.WON_BIT if replay.won else 0)
    if not any(move.kind is MoveKind.FLAG for move in replay.moves):
        summary |= codes.NO_FLAGS_BIT
    version, settings, country = 4, 0, b"XX"
    mode = _CODES_BY_MODE.get(replay.mode, codes.NO_RULES)
    start_us = round(replay.played_at.timestamp() * 10**6) if replay.played_at else 0
    return _HEADER.pack(
        *(version, summary, settings),
        *(layout.grid.height, layout.grid.width, layout.mine_bits.bit_count(), square_size),
        *(mode, Units(layout).total, replay.time_ms, country, start_us, start_us + 1000 * replay.time_ms),
    )


def _pack_mine_map(layout: Layout) -> bytes:
    digits = "".join(layout.rows).translate(str.maketrans(".*", "01"))
    size = (len(digits) + 7) // 8
    return int(digits.ljust(8 * size, "0"), 2).to_bytes(size)


def _generate_playable(replay: Replay, square_size: int) -> Iterator[Event]:
    """The events that the library can play. It knows no question marks, and only one place off the board."""
    track, grid = replay.track, replay.layout.grid
    right, bottom = grid.width * square_size, grid.height * square_size
    # There, clearing a question mark would set a flag, and a click on an early flag spoils the first open.
    must_miss = track.clearing_questions | track.blocked_starts
    # The library crashes on a file with no events.
    for index, (time_ms, kind, x, y) in enumerate(track.events or [(0, EventKind.MOVE, 0, 0)]):
        x, y = x * square_size // track.square_size, y * square_size // track.square_size
        is_off = index in must_miss or not (0 <= x < right and 0 <= y < bottom)
        if is_off and kind is EventKind.LEFT_PRESS and time_ms <= 0:
            # Only the release decides where a click lands, but the library wants a first press on the board.
            x, y = min(max(x, 0), right - 1), min(max(y, 0), bottom - 1)
        elif is_off:
            x, y = right, bottom
        if kind is EventKind.TOGGLE_QUESTIONS or (is_off and kind is EventKind.MIDDLE_RELEASE):
            kind = EventKind.MOVE
        if index == 0 and kind not in _OPENING_KINDS:
            yield time_ms, EventKind.MOVE, x, y
        yield time_ms, kind, x, y


def _generate_packed(events: list[Event]) -> Iterator[bytes]:
    last_ms, last_x, last_y = events[0][0], 0, 0
    for time_ms, kind, x, y in events:
        gap = time_ms - last_ms
        while gap > _MAX_STEP_MS:
            wait = min(gap, _MAX_WAIT_MS)
            yield _WAIT.pack(codes.WAIT, wait)
            gap -= wait
        yield _EVENT.pack(_CODES_BY_KIND[kind], gap, x - last_x, y - last_y)
        last_ms, last_x, last_y = time_ms, x, y
