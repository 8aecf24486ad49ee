"""Reads RAWVF, the replay format in text that FreeSweeper and converters write."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from minewise.core.game import Status
from minewise.core.grid import MAX_SIDE
from minewise.core.layout import Layout
from minewise.core.lines import Line, check_width, clean_line, generate_lines, parse_row
from minewise.formats.contents import Contents, Likeness
from minewise.formats.errors import UnreadableFileError
from minewise.formats.limits import MAX_LINES
from minewise.formats.parsing import dates
from minewise.formats.parsing.events import STANDARD_SQUARE_SIZE, Recording
from minewise.formats.parsing.playback import play
from minewise.formats.parsing.text import decode_legacy, decode_text
from minewise.formats.replays.rawvf_events import SECONDS, count_lines, read_events, to_ms
from minewise.formats.replays.rawvf_modes import read_mode

_RULE_CHANGES = ("autoflag", "lawnmower", "elmartechnique", "nonomouse", "superflag")
_KEYS = frozenset(
    ("width", "height", "mines", "marks", "questionmarks", "squaresize", "superclick", "level", "lives"),
) | {"program", "version", "player", "time", "timestamp", "status", "mode", *_RULE_CHANGES}
_SWITCHES = {"on": True, "true": True, "yes": True, "1": True} | dict.fromkeys(
    ("off", "false", "no", "0"), False
)
_STATUSES = {"won": Status.WON, "win": Status.WON, "lost": Status.LOST, "loss": Status.LOST}
_SIGNATURE = re.compile(rb"(?<![^\r\n])[^\w\r\n]*+(width|height|rawvf_version)[ \t]*+:", re.IGNORECASE)
_PEEK_BYTES = 1 << 14
_HEAD_LENGTH, _HEAD_LINES = 1 << 19, 2000
"""The longest head of a file: room for the header and the largest board."""
_LINE_END = re.compile(r"\r\n|[\r\n]|\Z")
_MAX_SQUARE_SIZE = 10_000
_STATED_TIME_SLACK_MS = 1000
"""How far a stated time may be out, since some programs start their clock at one second."""

_ROW = re.compile(r"[*0][*0\s,;|]*")


def recognise(data: bytes) -> Likeness:
    # Without its zeros, wide text shows the same keys.
    keys = {key.lower() for key in _SIGNATURE.findall(data[:_PEEK_BYTES].replace(b"\0", b""))}
    return Likeness.SIGNED if {b"width", b"height"} <= keys or b"rawvf_version" in keys else Likeness.NONE


def read(data: bytes) -> Contents:
    if max(data.count(b"\n"), data.count(b"\r")) > MAX_LINES:
        raise UnreadableFileError(f"It has more than {MAX_LINES:,} lines, which is the limit.")
    text = decode_text(data)
    if text is None:
        raise UnreadableFileError("It is not text, or is cut off in the middle of a character.")
    header = _Header()
    head = text[:_HEAD_LENGTH]
    lines = header.read(islice(generate_lines(head), _HEAD_LINES))
    header.check_rules()
    layout, last_row = _read_board(lines, header)
    board_end = next(islice(_LINE_END.finditer(head), last_row - 1, None)).start()
    events = read_events(text, board_end, layout.grid.height)
    player, program, version = header.names(data, head, "player", "program", "version")
    recording = Recording(
        layout,
        events,
        header.number("squaresize", 1, _MAX_SQUARE_SIZE, STANDARD_SQUARE_SIZE),
        header.switch("marks") or header.switch("questionmarks"),
        header.switch("superclick"),
        player,
        f"{program} {version}",
        _STATUSES.get(header.word("status")),
        dates.from_text(header.word("timestamp")),
        read_mode(header.word("mode")),
    )
    replay = play(recording)
    # Text has no end mark, so only the header can show that lines are missing.
    if replay.status is Status.PLAYING and header.promises_more(replay.time_ms):
        last_line = count_lines(text, len(text.rstrip()))
        raise UnreadableFileError(
            f"It is cut off at line {last_line}: the events stop before the end that the header gives."
        )
    return Contents.from_replay(replay)


def _split_entry(line: str) -> tuple[str, str]:
    key, colon, value = line.partition(":")
    return (key.strip().lower(), clean_line(value)) if colon else ("", "")


class _Header:
    def __init__(self) -> None:
        self._entries: dict[str, Line] = {}
        self.last_line = 1

    def read(self, lines: Iterator[Line]) -> Iterator[Line]:
        """Take in the header, and return the lines from the board's first row on."""
        for self.last_line, line in lines:
            key, value = _split_entry(line)
            has_size = "width" in self._entries and "height" in self._entries
            if key == "board" and (has_size or not value):
                return lines
            if has_size and _ROW.fullmatch(line):
                return chain([(self.last_line, line)], lines)
            if key in _KEYS and value:
                earlier_line, earlier = self._entries.setdefault(key, (self.last_line, value))
                if earlier.lower() != value.lower():
                    raise UnreadableFileError(f"Lines {earlier_line} and {self.last_line} disagree on {key}.")
        raise UnreadableFileError(
            f"Its header ends at line {self.last_line}, without Width, Height and a board."
        )

    def word(self, key: str) -> str:
        return self._entries.get(key, (0, ""))[1].lower()

    def names(self, data: bytes, text: str, *keys: str) -> list[str]:
        """The names as they stand in the file, since quotes and commas are padding only around squares.

        Converters copy a name's bytes, whose code page is the player's and need not be the file's.
        """
        is_wide = 0 in data[:_PEEK_BYTES]
        lines = (text.encode() if is_wide else data).splitlines()
        names = []
        for key in keys:
            number, cleaned = self._entries.get(key, (0, ""))
            line = lines[number - 1].strip()
            name = line.partition(b":")[2].strip()
            names.append(cleaned if not number or line.startswith(b'"') else decode_legacy(name))
        return names

    def number(self, key: str, low: int, high: int, default: int | None = None) -> int:
        if key not in self._entries:
            if default is None:
                raise UnreadableFileError(f"The header, which ends at line {self.last_line}, gives no {key}.")
            return default
        value = self.word(key)
        if not (re.fullmatch(r"[0-9]{1,9}", value) and low <= int(value) <= high):
            raise self.fault(key, f"{key} must be a whole number from {low} to {high}")
        return int(value)

    def switch(self, key: str) -> bool:
        value = self.word(key) or "off"
        if value not in _SWITCHES:
            raise self.fault(key, f"{key} must be On or Off")
        return _SWITCHES[value]

    def check_rules(self) -> None:
        changes = [key for key in _RULE_CHANGES if self.switch(key)]
        if self.word("lives") not in ("", "0", "1", "off"):
            changes.append("lives")
        if changes:
            raise self.fault(
                changes[0], f"{changes[0]} changes the rules in a way that Minewise does not play"
            )
        if self.word("level") == "marathon":
            raise self.fault("level", "a marathon is a series of games, and Minewise reads one game a file")

    def promises_more(self, played_ms: int) -> bool:
        if status := self.word("status"):
            return status in _STATUSES
        stated = SECONDS.fullmatch(self.word("time"))
        return stated is not None and to_ms(*stated.groups()) > played_ms + _STATED_TIME_SLACK_MS

    def fault(self, key: str, cause: str) -> UnreadableFileError:
        return UnreadableFileError(f"Line {self._entries[key][0]}: {cause}.")


def _read_board(lines: Iterator[Line], header: _Header) -> tuple[Layout, int]:
    """The layout, and the number of its last line."""
    width, height = header.number("width", 1, MAX_SIDE), header.number("height", 1, MAX_SIDE)
    rows: list[str] = []
    number = header.last_line
    while len(rows) < height:
        number, line = next(lines, (number, ""))
        if not line or _split_entry(line)[0] == "events":
            raise UnreadableFileError(
                f"The board ends at line {number}, after {len(rows)} of its {height} rows."
            )
        rows.append(parse_row(line, number, "*0", "* or 0").replace("0", "."))
        check_width(rows[-1], number, width)
    layout = Layout.from_rows(rows)
    mines = layout.mine_bits.bit_count()
    if (stated := header.number("mines", 0, width * height, mines)) != mines:
        raise header.fault("mines", f"it gives {stated} mines, but the board has {mines}")
    return layout, number
