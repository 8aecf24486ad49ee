"""RMV 1 and 2, the replay format of Viennasweeper.

Only the player's name is read from the player section. The nickname and the token after it can be
private keys to a tournament, as can the result text, so those are never decoded.
"""

import re
from struct import Struct

from minewise.core.game import Status
from minewise.core.grid import Grid
from minewise.formats.contents import Contents, Likeness
from minewise.formats.errors import UnreadableFileError
from minewise.formats.limits import check_event_count, generate_event_turns
from minewise.formats.parsing import dates
from minewise.formats.parsing.binary_board import read_board, read_squares
from minewise.formats.parsing.cursor import Cursor, damage
from minewise.formats.parsing.events import STANDARD_SQUARE_SIZE, Event, EventKind, Recording, event_on
from minewise.formats.parsing.names import without_copyright
from minewise.formats.parsing.playback import play
from minewise.formats.parsing.text import decode_legacy
from minewise.formats.replay_mode import ReplayMode
from minewise.formats.replays.evf_codes import KINDS_BY_CODE, read_mode

_SIGNATURE = b"*rmv"
_SHARED_SECTIONS = ("program text", "player", "board", "early flags", "properties")
_SECTIONS = {
    1: ("result", *_SHARED_SECTIONS, "events", "checksum"),
    2: (*_SHARED_SECTIONS, "extensions", "events", "checksum"),
}
_MOUSE_CODES = range(1, 8)
_MOUSE_EVENT = Struct(">BBHxhh")
_MOUSE_EVENTS = re.compile(rb"(?:[\x01-\x07].{8})*+", re.DOTALL)
_SQUARE_EVENTS = re.compile(rb"(?:[\x09-\x0e\x12-\x1b]..)*+", re.DOTALL)
_VERSION_1_ORIGIN = (12, 56)
"""The board's corner in version 1, which measures from the corner of the window."""
_CLOCK_CHANGE, _SHORT_MOVE = 0, 28
_SQUARE_CODES = frozenset([*range(9, 15), *range(18, 28)])
_ENDINGS = {15: Status.LOST, 16: Status.WON, 17: None}


def recognise(data: bytes) -> Likeness:
    return Likeness.SIGNED if data.startswith(_SIGNATURE) else Likeness.NONE


def read(data: bytes) -> Contents:
    version, sections = _split(Cursor(data))
    questions, mode, square_size, is_utf8 = _read_properties(sections["properties"], version)
    played_at = dates.from_microseconds(10**6 * sections["board"].number(4, "the board"))
    layout = read_board(sections["board"])
    events, stated_status = _read_events(sections["events"], version)
    # The recording starts as the first click ends, so what came before has to be supplied.
    if events and events[0][1] is EventKind.LEFT_RELEASE:
        events.insert(0, (events[0][0], EventKind.LEFT_PRESS, *events[0][2:]))
    events[:0] = _read_early_flags(sections["early flags"], layout.grid, square_size)

    names, about = sections["player"], sections["program text"]
    has_name = names.end > names.offset and names.number(2, "the player")
    player = _decode(names, names.number(1, "the player") if has_name else 0, is_utf8)
    program = without_copyright(_decode(about, about.end - about.offset, is_utf8))
    recording = Recording(
        layout,
        events,
        square_size,
        questions,
        player=player,
        program=program,
        stated_status=stated_status,
        played_at=played_at,
        mode=mode,
    )
    return Contents.from_replay(play(recording))


def _split(cursor: Cursor) -> tuple[int, dict[str, Cursor]]:
    if cursor.take(len(_SIGNATURE), "the header") != _SIGNATURE:
        raise damage(0, "it does not start with *rmv")
    version = cursor.number(2, "the header")
    if version not in _SECTIONS:
        raise UnreadableFileError(f"Byte 4 gives version {version}, but only 1 and 2 are known.")
    # The file's size is among these bytes, but real files get it wrong.
    cursor.take(4 if version == 1 else 6, "the header")
    sizes = {name: cursor.number(4 if name == "events" else 2, "the header") for name in _SECTIONS[version]}
    return version, {name: cursor.section(size, f"the {name}") for name, size in sizes.items()}


def _read_properties(cursor: Cursor, version: int) -> tuple[bool, ReplayMode, int, bool]:
    """Whether question marks are on, the mode, the size of a square, and whether text is UTF-8."""
    questions, _, code, _ = cursor.take(4, "the properties")
    mode = read_mode(code, cursor.offset - 2)
    if version == 1:
        is_utf8 = cursor.offset < cursor.end and cursor.number(1, "the properties") == 1
        return bool(questions), mode, STANDARD_SQUARE_SIZE, is_utf8
    square_size = cursor.take(3, "the properties")[-1]
    if not square_size:
        raise damage(cursor.offset - 1, "the size of a square is 0")
    return bool(questions), mode, square_size, True


def _decode(cursor: Cursor, size: int, is_utf8: bool) -> str:
    start = cursor.offset
    text = cursor.take(size, "the player")
    try:
        return text.decode() if is_utf8 else decode_legacy(text)
    except UnicodeDecodeError as error:
        raise damage(start + error.start, "a name is not UTF-8") from None


def _read_early_flags(cursor: Cursor, grid: Grid, square_size: int) -> list[Event]:
    if cursor.offset == cursor.end:
        return []
    squares = read_squares(cursor, grid, cursor.number(2, "the early flags"), "early flag")
    return [event_on(square, 0, EventKind.EARLY_FLAG, square_size) for square in squares]


def _read_events(cursor: Cursor, version: int) -> tuple[list[Event], Status | None]:
    left, top = _VERSION_1_ORIGIN if version == 1 else (0, 0)
    events: list[Event] = []
    for _ in generate_event_turns():
        data = cursor.take_run(_MOUSE_EVENTS)
        check_event_count(len(events) + len(data) // _MOUSE_EVENT.size)
        events += [
            (high << 16 | low, KINDS_BY_CODE[code], x - left, y - top)
            for code, high, low, x, y in _MOUSE_EVENT.iter_unpack(data)
        ]
        code = cursor.number(1, "the events")
        if code in _MOUSE_CODES:
            raise cursor.cut_off("the events")
        if code == _SHORT_MOVE and version == 2 and events:
            elapsed, step = cursor.take(2, "the events")
            time_ms, _kind, x, y = events[-1]
            events.append((time_ms + elapsed, EventKind.MOVE, x + _signed(step >> 4), y + _signed(step & 15)))
        elif code in _SQUARE_CODES:
            cursor.take(2, "the events")
            cursor.take_run(_SQUARE_EVENTS)
        elif code == _CLOCK_CHANGE and version == 1:
            cursor.take(4, "the events")
        elif code in _ENDINGS:
            break
        else:
            raise damage(cursor.offset - 1, f"{code} is not a kind of event that can come here")
    return events, _ENDINGS[code]


def _signed(nibble: int) -> int:
    return nibble - 16 if nibble >= 8 else nibble
