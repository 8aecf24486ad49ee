"""MVF, the replay format of Minesweeper Clone, which records button states, not presses."""

from collections.abc import Iterable, Iterator
from math import cos, sin, sqrt
from string import digits as decimal_digits
from struct import Struct

from minewise.core.game import Status
from minewise.formats.contents import Contents, Likeness
from minewise.formats.errors import UnreadableFileError
from minewise.formats.limits import check_event_count
from minewise.formats.parsing import dates
from minewise.formats.parsing.binary_board import read_board
from minewise.formats.parsing.cursor import Cursor, damage
from minewise.formats.parsing.events import Event, EventKind, Recording
from minewise.formats.parsing.playback import play
from minewise.formats.parsing.text import decode_legacy
from minewise.formats.replay_mode import ReplayMode, reconcile

_PROGRAM = "Minesweeper Clone"
_SIGNATURE = b"\x11" + _PROGRAM.encode()
_UNSIGNED_START, _UNSIGNED_BODY = b"\0\0", 7
_YEAR_DIGIT_OFFSET, _RELEASE_OFFSET = 27, 53
_BODIES_BY_YEAR_DIGIT = {b"5": (74, 5), b"6": (71, 6), b"7": (71, 6), b"8": (74, 5)}
"""Where the body starts, and the size of a record."""
_PLAIN_RECORD = Struct(">HBBHH")
_DATE_AND_MODE = Struct(">BBHBBBxB")
_MODES = {1: ReplayMode.CLASSIC, 2: ReplayMode.DENSITY, 3: ReplayMode.KNOWN_BOARD, 4: ReplayMode.HINTED}
_NEVER_RANKED_YEAR_DIGIT = b"8"
"""The year digit of a modified 0.97."""
_NAME_SIZE = 100
_MOST_STRAY_BYTES = 64
_END_SLACK_MS = 1000
_LEFT, _MIDDLE, _RIGHT = 1, 2, 4
_HELD = [(bits & 1) * _RIGHT | bits & _MIDDLE | (bits >> 2) * _LEFT for bits in range(8)]
"""The buttons held, by their bits, which from 0.97 on are in the other order."""
_BUTTONS = (
    (_LEFT, EventKind.LEFT_PRESS, EventKind.LEFT_RELEASE),
    (_RIGHT, EventKind.RIGHT_PRESS, EventKind.RIGHT_RELEASE),
    (_MIDDLE, EventKind.MIDDLE_PRESS, EventKind.MIDDLE_RELEASE),
)


_Record = tuple[int, int, int, int]
"""The time, the buttons held, x and y."""


def recognise(data: bytes) -> Likeness:
    if data.startswith(_SIGNATURE):
        return Likeness.SIGNED
    try:
        if data.startswith(_UNSIGNED_START):
            cursor = Cursor(data, _UNSIGNED_BODY)
            _read_questions(cursor, record_size=5)
            read_board(cursor, origin=1)
        else:
            read_board(Cursor(data))
    except UnreadableFileError:
        return Likeness.NONE
    return Likeness.POSSIBLE


def read(data: bytes) -> Contents:
    if data.startswith(_UNSIGNED_START):
        return _read_scrambled(Cursor(data, _UNSIGNED_BODY), 5, "0.97")
    if not data.startswith(_SIGNATURE[:2]):
        return _read_plain(Cursor(data))
    year_digit = Cursor(data, _YEAR_DIGIT_OFFSET).take(1, "the header")
    if year_digit not in _BODIES_BY_YEAR_DIGIT:
        raise damage(_YEAR_DIGIT_OFFSET, "it names no known release")
    release = decode_legacy(Cursor(data, _RELEASE_OFFSET).counted("the header"))
    body, record_size = _BODIES_BY_YEAR_DIGIT[year_digit]
    can_rank = year_digit != _NEVER_RANKED_YEAR_DIGIT
    return _read_scrambled(Cursor(data, body), record_size, release, can_rank=can_rank)


def _read_questions(cursor: Cursor, record_size: int) -> bool:
    """Whether question marks are on. It follows the date, level, mode, time and, in 0.97, five figures."""
    return bool(cursor.take(23 if record_size == 5 else 13, "the header")[-1])


def _read_scrambled(cursor: Cursor, record_size: int, release: str, *, can_rank: bool = True) -> Contents:
    """Read a file of release 0.97 or later, which shuffles the bits of each record."""
    start = cursor.offset
    questions = _read_questions(cursor, record_size)
    month, day, year, *time, code = _DATE_AND_MODE.unpack_from(cursor.data, start)
    mode = _MODES.get(code, ReplayMode.UNKNOWN)
    layout = read_board(cursor, origin=1)
    player = decode_legacy(cursor.counted("the player's name"))
    key = cursor.number(2, "the key")
    count = cursor.number(3, "the count of events")
    data = cursor.take(count * record_size, "the events")
    check_event_count(count)
    records = _unscramble(data, key, record_size)
    program = f"{_PROGRAM} {release}"
    recording = Recording(
        layout,
        _to_events(records),
        questions=questions,
        player=player,
        program=program,
        played_at=dates.from_clock(year, month, day, *time),
        mode=mode if can_rank else reconcile(mode, ReplayMode.UNKNOWN),
    )
    return Contents.from_replay(play(recording))


def _unscrambling_tables(key: int, record_size: int) -> list[list[int]]:
    """A table for each byte of a record: the plain bits that each of its values stands for."""
    a, b = sqrt(key), sqrt(key + 1000)
    c, d = sqrt(a + 1000), sqrt(b + 1000)
    waves = (cos(c + 1000), sin(sqrt(b)), cos(c), sin(sqrt(a) + 1000), cos(d), sin(d))
    # A few keys round up to nine digits, which would shift all the rest.
    digits = "".join(f"{round(abs(wave) * 1e8):08}"[:8] for wave in waves[:record_size])
    order = sorted(range(len(digits)), key=digits.__getitem__)
    tables = []
    for byte in range(record_size):
        table = [0]
        for bit in range(8):
            plain = 1 << order.index(8 * byte + bit)
            table += [value | plain for value in table]
        tables.append(table)
    return tables


def _unscramble(data: bytes, key: int, record_size: int) -> list[_Record]:
    tables = _unscrambling_tables(key, record_size)
    columns = [map(table.__getitem__, data[byte::record_size]) for byte, table in enumerate(tables)]
    plain: Iterable[int] = map(sum, zip(*columns, strict=True))
    if record_size == 5:
        return [
            (
                1000 * (bits >> 28 & 1023) + 10 * (bits >> 21 & 127),
                _HELD[bits & 7],
                bits >> 12 & 511,
                bits >> 3 & 511,
            )
            for bits in plain
        ]
    return [
        (bits >> 25 & 0x3F_FFFF, _HELD[bits & 7], (bits >> 14 & 2047) - 32, (bits >> 3 & 2047) - 32)
        for bits in plain
    ]


def _read_plain(cursor: Cursor) -> Contents:
    """Read a file of release 0.96 or earlier. It has no signature or count, and is measured from its end."""
    data = cursor.data
    layout = read_board(cursor)
    questions = bool(cursor.number(1, "the settings"))
    tail_size, release = _measure_tail(data)
    has_name = tail_size > _NAME_SIZE
    tail = Cursor(data, len(data) - tail_size)
    if tail.offset < cursor.offset:
        raise cursor.cut_off("the events")
    body = cursor.section(tail.offset - cursor.offset, "the events")
    time_ms = 1000 * tail.number(2, "the time") + 10 * tail.number(1, "the time")
    name = tail.take(_NAME_SIZE if has_name else 0, "the player's name")
    # In a file that is cut off, records lie where the name should, and every record has a zero.
    if 0 in name.rstrip(b"\0 "):
        raise cursor.cut_off("the events or the player's name")

    events = _to_events(_generate_plain_records(body, time_ms))
    if body.end - body.offset > _MOST_STRAY_BYTES:
        raise damage(body.offset, "an event is out of order, or later than the game's end")
    program = f"{_PROGRAM} {release}"
    player = decode_legacy(name.rstrip(b"\0 "))
    replay = play(Recording(layout, events, questions=questions, player=player, program=program))
    # With no padded name to show that the tail is whole, the game has to end at the time that it gives.
    ends_on_time = replay.status is not Status.PLAYING and time_ms - events[-1][0] <= _END_SLACK_MS
    if not (ends_on_time or name.endswith(b" ")):
        raise cursor.cut_off("the events")
    return Contents.from_replay(replay)


def _measure_tail(data: bytes) -> tuple[int, str]:
    """How far from the end the time is, and the release which that shows."""
    if not any(chr(byte) in decimal_digits for byte in data[-1:] + data[-22:-21]):
        return 125, "0.8 to 0.96"
    return (113, "0.76") if data[-13:-10] == b"   " else (13, "0.75 or earlier")


def _generate_plain_records(body: Cursor, end_ms: int) -> Iterator[_Record]:
    check_event_count((body.end - body.offset) // _PLAIN_RECORD.size)
    last = (0, 0, 0, 0)
    while body.offset + _PLAIN_RECORD.size <= body.end:
        seconds, hundredths, buttons, x, y = _PLAIN_RECORD.unpack_from(body.data, body.offset)
        time_ms = 1000 * seconds + 10 * hundredths
        if not last[0] <= time_ms <= end_ms:
            break
        body.offset += _PLAIN_RECORD.size
        last = (time_ms, buttons, x, y)
        yield last
    # The release that ends the game is not recorded.
    yield last[0], 0, last[2], last[3]


def _to_events(records: Iterable[_Record]) -> list[Event]:
    events: list[Event] = []
    held, place, move = 0, None, EventKind.MOVE
    for time_ms, buttons, x, y in records:
        if (x, y) != place:
            events.append((time_ms, move, x, y))
        if buttons != held:
            events += [(time_ms, press, x, y) for bit, press, _ in _BUTTONS if bit & buttons & ~held]
            events += [(time_ms, release, x, y) for bit, _, release in _BUTTONS if bit & held & ~buttons]
            check_event_count(len(events))
        held, place = buttons, (x, y)
    return events
