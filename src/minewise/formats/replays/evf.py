"""Reads EVF 0 to 4, the replay format of Metasweeper."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from struct import Struct

from minewise.core.game import Status
from minewise.core.grid import Grid
from minewise.core.layout import Layout
from minewise.formats.contents import Contents, Likeness
from minewise.formats.errors import UnreadableFileError
from minewise.formats.limits import check_event_count, generate_event_turns
from minewise.formats.parsing import dates
from minewise.formats.parsing.binary_board import check_size, to_layout
from minewise.formats.parsing.cursor import Cursor, damage
from minewise.formats.parsing.events import Event, Recording
from minewise.formats.parsing.playback import play
from minewise.formats.parsing.text import decode_legacy
from minewise.formats.replay_mode import ReplayMode
from minewise.formats.replays import evf_codes as codes

_NEWEST_VERSION = 4
_BOARD = Struct(">BBHBH")
_ABSOLUTE_EVENT = Struct(">BBHHH")
_RELATIVE_EVENT = Struct(">BBhh")
_MOUSE_CODE = re.escape(bytes(codes.KINDS_BY_CODE))
_ABSOLUTE_EVENTS = re.compile(rb"(?:[%s].{7})*+" % _MOUSE_CODE, re.DOTALL)
_RELATIVE_EVENTS = re.compile(rb"(?:[%s].{5})*+" % _MOUSE_CODE, re.DOTALL)
_CHECKSUM_SIZES = {0: 32, 255: 0}
"""The checksum's size by the code that ends the events, which says so before version 4."""
_SKIPPED_SIZES = dict.fromkeys((81, 82, 83, 99), 0) | dict.fromkeys(range(100, 122), 2) | {200: 10, 201: 2}
"""What follows the time in events that report the game's state, a square or a metric."""
_METRIC_TEXT = 201
_METASWEEPER = "元".encode()
"""How its name for itself begins."""


@dataclass(frozen=True)
class _Header:
    version: int
    summary: int
    settings: int
    grid: Grid
    mines: int
    square_size: int
    mode: int
    mode_offset: int


def recognise(data: bytes) -> Likeness:
    try:
        _read_header(Cursor(data))
    except UnreadableFileError:
        return Likeness.NONE
    return Likeness.POSSIBLE


def read(data: bytes) -> Contents:
    cursor = Cursor(data)
    header = _read_header(cursor)
    mode = _read_mode(header)
    body = cursor.offset
    try:
        recording = _read_body(cursor, header, header.version, mode)
    except UnreadableFileError:
        # Metasweeper's library can write version 2 and label it 0.
        if header.version == 0:
            with suppress(UnreadableFileError):
                return Contents.from_replay(play(_read_body(Cursor(data, body), header, 2, mode)))
        raise
    return Contents.from_replay(play(recording))


def begins_game(cursor: Cursor) -> bool:
    """Whether a game's header, names and mines follow. Other bytes all but never pass for them."""
    try:
        header = _read_header(cursor)
        _read_names(cursor, header, header.version)
        _read_mine_map(cursor, header)
    except UnreadableFileError:
        return False
    # A pointer's movements can pass for a tiny board, but then give a mode that is far past any real one.
    return header.mines > 0 and (header.mode <= 0xFF or header.mode == codes.NO_RULES)


def _read_header(cursor: Cursor) -> _Header:
    version, summary = cursor.take(2, "the header")
    if version > _NEWEST_VERSION:
        raise UnreadableFileError(
            f"Byte 0 gives version {version}, but only 0 to {_NEWEST_VERSION} are known."
        )
    settings = cursor.number(1, "the header") if version >= 3 else 0
    start = cursor.offset
    height, width, mines, square_size, mode = cursor.unpack(_BOARD, "the header")
    grid = check_size(width, height, mines, start)
    if not square_size:
        raise damage(start + 4, "the size of a square is 0")
    # 3BV and time, which are worked out afresh.
    cursor.take(6 if version == 4 else 5, "the header")
    return _Header(version, summary, settings, grid, mines, square_size, mode, start + 5)


def _read_mode(header: _Header) -> ReplayMode:
    if header.mode == codes.NO_RULES and header.summary & codes.CONVERTED_BIT:
        return ReplayMode.UNKNOWN
    return codes.read_mode(header.mode, header.mode_offset)


def _read_body(cursor: Cursor, header: _Header, version: int, mode: ReplayMode) -> Recording:
    program, player, played_at = _read_names(cursor, header, version)
    # Only Metasweeper judges whether aids were used. A copy leaves the bit clear, and says that it is
    # converted or has lost its date.
    is_judged = program.startswith(_METASWEEPER) and played_at and not header.summary & codes.CONVERTED_BIT
    if is_judged and mode.is_ranked and not header.summary & codes.FAIR_BIT:
        mode = ReplayMode.HINTED
    layout = _read_mine_map(cursor, header)
    events = _read_relative_events(cursor) if version == 4 else _read_absolute_events(cursor)
    cursor.expect_end("the events and their checksum")
    return Recording(
        layout,
        events,
        header.square_size,
        bool(header.settings & codes.QUESTIONS_BIT),
        player=decode_legacy(player),
        program=decode_legacy(program),
        stated_status=Status.WON if header.summary & codes.WON_BIT else None,
        played_at=played_at,
        mode=mode,
    )


def _read_names(cursor: Cursor, header: _Header, version: int) -> tuple[bytes, bytes, datetime | None]:
    """The program, the player and the date. Tags for competitions and the device's identifier stay unread."""
    if version < 4:
        program, player, _, _, start, *_ = (
            cursor.terminated("the names") for _ in range(8 if version >= 2 else 7)
        )
        return program, player, dates.from_text(start[:200].decode("latin-1"))
    played_at = dates.from_microseconds(int.from_bytes(cursor.take(18, "the country and dates")[2:10]))
    count = 6 if header.summary & codes.CONVERTED_BIT else 4
    program, *_, player, _, _ = (cursor.terminated("the names") for _ in range(count))
    cursor.counted("the device's identifier", 2)
    return program, player, played_at


def _read_mine_map(cursor: Cursor, header: _Header) -> Layout:
    grid, start = header.grid, cursor.offset
    squares = grid.width * grid.height
    size = (squares + 7) // 8
    digits = format(cursor.number(size, "the mine map"), f"0{8 * size}b")[:squares]
    if (found := digits.count("1")) != header.mines:
        raise damage(start, f"the mine map has {found} mines, but the header gives {header.mines}")
    return to_layout(grid, digits)


def _read_absolute_events(cursor: Cursor) -> list[Event]:
    data, kinds = cursor.take_run(_ABSOLUTE_EVENTS), codes.KINDS_BY_CODE
    check_event_count(len(data) // _ABSOLUTE_EVENT.size)
    if (code := cursor.number(1, "the events")) in kinds:
        raise cursor.cut_off("the events")
    if code not in _CHECKSUM_SIZES:
        raise damage(cursor.offset - 1, f"{code} is not a kind of event")
    cursor.take(_CHECKSUM_SIZES[code], "the checksum")
    return [
        (high << 16 | low, kinds[code], x, y) for code, high, low, x, y in _ABSOLUTE_EVENT.iter_unpack(data)
    ]


def _read_relative_events(cursor: Cursor) -> list[Event]:
    for _ in range(cursor.number(2, "the names of metrics")):
        cursor.terminated("the names of metrics")
    events: list[Event] = []
    time_ms = x = y = 0
    for turn in generate_event_turns():
        data = cursor.take_run(_RELATIVE_EVENTS)
        check_event_count(turn + len(events) + len(data) // _RELATIVE_EVENT.size)
        for code, elapsed, across, down in _RELATIVE_EVENT.iter_unpack(data):
            time_ms, x, y = time_ms + elapsed, x + across, y + down
            events.append((time_ms, codes.KINDS_BY_CODE[code], x, y))
        code = cursor.number(1, "the events")
        if code in codes.KINDS_BY_CODE:
            raise cursor.cut_off("the events")
        if code == codes.WAIT:
            time_ms += cursor.number(2, "the events")
        elif code in _SKIPPED_SIZES:
            time_ms += cursor.take(1 + _SKIPPED_SIZES[code], "the events")[0]
            if code == _METRIC_TEXT:
                cursor.terminated("the events")
        elif code == codes.END_OF_EVENTS:
            break
        else:
            raise damage(cursor.offset - 1, f"{code} is not a kind of event")
    cursor.counted("the checksum", 2)
    return events
