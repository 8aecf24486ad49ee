"""AVF, the replay format of Minesweeper Arbiter."""

import re
from struct import Struct

from minewise.core.layout import Layout
from minewise.formats.contents import Contents, Likeness
from minewise.formats.limits import check_event_count
from minewise.formats.parsing import dates
from minewise.formats.parsing.binary_board import check_size, read_squares
from minewise.formats.parsing.cursor import Cursor, damage
from minewise.formats.parsing.events import Event, EventKind, Recording
from minewise.formats.parsing.names import without_copyright
from minewise.formats.parsing.playback import play
from minewise.formats.parsing.text import decode_legacy

_LEVEL_OFFSET = 5
_SIZES_BY_LEVEL = {3: (8, 8, 10), 4: (16, 16, 40), 5: (30, 16, 99)}
_CUSTOM_LEVEL = 6
_CUSTOM_SIZE = Struct(">BBH")
_EVENT = Struct("8B")
_QUESTIONS_ON = 17
_SUMMARY_START = re.compile(rb"\[[0-3]\|")
_SUMMARY_END = re.compile(rb"\]")
_FIRST_EVENT = re.compile(rb".[\0\1]\x01", re.DOTALL)
_CHECKSUM_START = re.compile(rb"cs=")
_CHECKSUM_SIZE = 16
_KINDS = {
    1: EventKind.MOVE,
    3: EventKind.LEFT_PRESS,
    5: EventKind.LEFT_RELEASE,
    21: EventKind.LEFT_RELEASE,
    9: EventKind.RIGHT_PRESS,
    17: EventKind.RIGHT_RELEASE,
    145: EventKind.RIGHT_RELEASE,
    33: EventKind.MIDDLE_PRESS,
    65: EventKind.MIDDLE_RELEASE,
    193: EventKind.MIDDLE_RELEASE,
    11: EventKind.SHIFT_PRESS,
}
_EVENTS = re.compile(rb"(?:[%s].(?:[^\0].{5}|\0...[^\0].))*+" % re.escape(bytes(_KINDS)), re.DOTALL)
"""The run of events. Seconds count from 1, which leaves 0 to end it."""


def recognise(data: bytes) -> Likeness:
    if len(data) <= _LEVEL_OFFSET or data[_LEVEL_OFFSET] not in (*_SIZES_BY_LEVEL, _CUSTOM_LEVEL):
        return Likeness.NONE
    if b"Minesweeper Arbiter" in data[-200:] and b"cs=" in data:
        return Likeness.SIGNED
    return Likeness.POSSIBLE if _SUMMARY_START.search(data) else Likeness.NONE


def read(data: bytes) -> Contents:
    cursor = Cursor(data)
    layout = _read_layout(cursor)
    start = _seek(cursor, _SUMMARY_START, "the data before the summary")
    questions = data[start - 2] == _QUESTIONS_ON
    played_at = dates.from_text(
        data[start : _seek(cursor, _SUMMARY_END, "the summary")][:200].decode("latin-1")
    )
    cursor.offset = _seek(cursor, _FIRST_EVENT, "the data before the events")
    events = _read_events(cursor)
    player, program = _read_trailer(cursor)
    recording = Recording(
        layout, events, questions=questions, player=player, program=program, played_at=played_at
    )
    return Contents.from_replay(play(recording))


def _seek(cursor: Cursor, pattern: re.Pattern[bytes], what: str) -> int:
    """Move past the next match, and return where it starts."""
    match = pattern.search(cursor.data, cursor.offset)
    if match is None:
        raise cursor.cut_off(what)
    cursor.offset = match.end()
    return match.start()


def _read_layout(cursor: Cursor) -> Layout:
    level = cursor.take(_LEVEL_OFFSET + 1, "the header")[_LEVEL_OFFSET]
    if level == _CUSTOM_LEVEL:
        last_x, last_y, mines = cursor.unpack(_CUSTOM_SIZE, "the board's size")
        width, height = last_x + 1, last_y + 1
    elif level in _SIZES_BY_LEVEL:
        width, height, mines = _SIZES_BY_LEVEL[level]
    else:
        raise damage(_LEVEL_OFFSET, f"{level} is not a level")
    grid = check_size(width, height, mines, _LEVEL_OFFSET + 1)
    return Layout(grid, grid.bits(read_squares(cursor, grid, mines, "mine", origin=1, rows_first=True)))


def _read_events(cursor: Cursor) -> list[Event]:
    data = cursor.take_run(_EVENTS)
    check_event_count(len(data) // _EVENT.size)
    code, _, seconds_low, _, _, _, seconds_high, _ = cursor.unpack(_EVENT, "the events")
    if seconds_low or seconds_high:
        raise damage(cursor.offset - _EVENT.size, f"{code} is not a kind of event")
    return [
        (256_000 * high + 1000 * low + 10 * hundredths - 1000, _KINDS[code], x_high << 8 | x, y_high << 8 | y)
        for code, x_high, low, x, hundredths, y_high, high, y in _EVENT.iter_unpack(data)
    ]


def _read_trailer(cursor: Cursor) -> tuple[str, str]:
    _seek(cursor, _CHECKSUM_START, "the data after the events")
    cursor.take(_CHECKSUM_SIZE, "the checksum")
    earlier, _, program = cursor.data[cursor.offset :].rstrip().rpartition(b"\r")
    # Nothing else shows that the last piece is the program, and not a player's name that is cut short.
    if b"sweeper" not in program.lower():
        raise cursor.cut_off("the names of the player and the program")
    player = earlier.rpartition(b"\r")[2]
    return decode_legacy(player), without_copyright(program.decode("cp1252", errors="replace"))
