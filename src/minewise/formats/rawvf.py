"""Reads RAWVF, the replay format in text that FreeSweeper and converters write."""

import re
from collections.abc import Iterator
from itertools import chain

from minewise.core.game import Status
from minewise.core.grid import MAX_SIDE
from minewise.core.layout import Layout
from minewise.core.lines import Line, check_width, clean_line, generate_lines, parse_row, split_lines
from minewise.formats.contents import Contents, Likeness
from minewise.formats.errors import UnreadableFileError
from minewise.formats.events import STANDARD_SQUARE_SIZE, Event, Kind, Recording
from minewise.formats.limits import check_event_count
from minewise.formats.playback import play
from minewise.formats.text import decode_text, peek_lines

_RULE_CHANGES = ("autoflag", "lawnmower", "elmartechnique", "nonomouse", "superflag")
_KEYS = frozenset(
    ("width", "height", "mines", "marks", "questionmarks", "squaresize", "superclick", "level", "lives"),
) | {"program", "version", "player", "time", "status", *_RULE_CHANGES}
_SWITCHES = {"on": True, "true": True, "yes": True, "1": True} | dict.fromkeys(
    ("off", "false", "no", "0"), False
)
_STATUSES = {"won": Status.WON, "win": Status.WON, "lost": Status.LOST, "loss": Status.LOST}
_KINDS = {name: Kind(name) for name in ("mv", "lc", "lr", "rc", "rr", "mc", "mr", "sc", "mt")}
_MAX_SQUARE_SIZE = 10_000
_STATED_TIME_SLACK_MS = 1000
"""Some programs start their clock at one second."""

_GAP = r"[\s,;]"
_SECONDS = re.compile(r"([-+\N{MINUS SIGN}]?)([0-9]{1,9})(?:[.,]([0-9]*+))?")
_PIXEL = r"([-\N{MINUS SIGN}]?[0-9]{1,9})"
_MOUSE_EVENT = re.compile(
    rf"{_SECONDS.pattern}{_GAP}++({'|'.join(_KINDS)})(?:{_GAP}++-?[0-9]++{_GAP}++-?[0-9]++)?{_GAP}*+"
    rf"(?:\(\s*+{_PIXEL}{_GAP}++{_PIXEL}\s*+\){_GAP}*+(?:\([lrm\s]*+\))?)?"
)
_NAMES_A_MOUSE_EVENT = re.compile(rf"(?:\S*?{_GAP}|\S++{_GAP}++)?(?:{'|'.join(_KINDS)})(?:[\s,;(]|$)")
_ROW = re.compile(r"[*0][*0\s,;|]*")


def recognise(data: bytes) -> Likeness:
    keys = {_split_entry(line)[0] for _, line in peek_lines(data)}
    return Likeness.SIGNED if {"width", "height"} <= keys or "rawvf_version" in keys else Likeness.NONE


def read(data: bytes) -> Contents:
    text = decode_text(data)
    header = _Header()
    lines = header.read(generate_lines(text))
    header.check_rules()
    layout = _read_board(lines, header)
    events, last_line = _read_events(lines, layout.grid.height)
    player, program, version = header.names(text, "player", "program", "version")
    recording = Recording(
        layout,
        events,
        header.number("squaresize", 1, _MAX_SQUARE_SIZE, STANDARD_SQUARE_SIZE),
        header.switch("marks") or header.switch("questionmarks"),
        header.switch("superclick"),
        player,
        f"{program} {version}",
        _STATUSES.get(header.word("status")),
    )
    replay = play(recording)
    # Text has no end mark, so only the header can show that lines are missing.
    if replay.status is Status.PLAYING and header.promises_more(replay.time_ms):
        place = f"at line {last_line}" if last_line else "after the board"
        raise UnreadableFileError(
            f"It is cut off {place}: the events stop before the end that the header gives."
        )
    return Contents.from_replay(replay)


def _split_entry(line: str) -> tuple[str, str]:
    key, colon, value = line.partition(":")
    return (key.strip().lower(), clean_line(value)) if colon else ("", "")


def _to_ms(sign: str, seconds: str, fraction: str | None) -> int:
    time_ms = int(seconds + (fraction or "")[:3].ljust(3, "0"))
    return time_ms if sign in ("", "+") else -time_ms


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
        raise UnreadableFileError(f"It ends at line {self.last_line}, before any Width, Height and board.")

    def word(self, key: str) -> str:
        return self._entries.get(key, (0, ""))[1].lower()

    def names(self, text: str, *keys: str) -> list[str]:
        """Taken from the text as it stands, since quotes and commas are padding only around squares."""
        lines = split_lines(text)
        names = []
        for key in keys:
            number, cleaned = self._entries.get(key, (0, ""))
            line = lines[number - 1].strip()
            names.append(cleaned if not number or line.startswith('"') else line.partition(":")[2].strip())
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
        stated = _SECONDS.fullmatch(self.word("time"))
        return stated is not None and _to_ms(*stated.groups()) > played_ms + _STATED_TIME_SLACK_MS

    def fault(self, key: str, cause: str) -> UnreadableFileError:
        return UnreadableFileError(f"Line {self._entries[key][0]}: {cause}.")


def _read_board(lines: Iterator[Line], header: _Header) -> Layout:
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
    return layout


def _read_events(lines: Iterator[Line], height: int) -> tuple[list[Event], int]:
    """The mouse events, and the number of the last line."""
    events: list[Event] = []
    number = x = y = 0
    for number, text in lines:
        line = text.lower()
        match = _MOUSE_EVENT.fullmatch(line)
        # A toggle happens nowhere in particular, so it alone may leave out the pixels.
        if match and (match[5] or match[4] == Kind.TOGGLE_QUESTIONS):
            if match[5]:
                x, y = (int(pixel.replace("\N{MINUS SIGN}", "-")) for pixel in match.group(5, 6))
            events.append(Event(_to_ms(*match.group(1, 2, 3)), _KINDS[match[4]], x, y))
            check_event_count(len(events))
        elif match or _NAMES_A_MOUSE_EVENT.match(line):
            raise UnreadableFileError(
                f"Line {number} is cut off or damaged: a mouse event reads like 0.750 lr 3 2 (40 24)."
            )
        elif not events and _ROW.fullmatch(line):
            raise UnreadableFileError(
                f"Line {number} is a row too many: the header gives a height of {height}."
            )
        elif _split_entry(line)[0] == "board":
            raise UnreadableFileError(
                f"Line {number} starts a second game, and Minewise reads one game a file."
            )
    return events, number
