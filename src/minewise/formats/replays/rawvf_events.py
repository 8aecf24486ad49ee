"""Reads RAWVF's mouse events. One pattern scans the text, so that other lines cost next to nothing."""

import re
from collections.abc import Iterator

from minewise.formats.errors import UnreadableFileError
from minewise.formats.limits import MAX_EVENTS, check_event_count
from minewise.formats.parsing.events import Event, EventKind

SECONDS = re.compile(r"([-+\N{MINUS SIGN}]?+)([0-9]{1,9}+)(?:[.,]([0-9]*+))?")
_SHORT_TEXT = 1 << 20
_KINDS = {name: EventKind(name) for name in ("mv", "lc", "lr", "rc", "rr", "mc", "mr", "sc", "mt")}
_KIND = "|".join(_KINDS)
_GAP = "[ \t\N{NO-BREAK SPACE},;|\"'\ufeff\u200b\x1a]"
_PIXEL = r"([-\N{MINUS SIGN}]?+[0-9]{1,9}+)"
_END = r"(?![^\r\n])"
# A toggle happens nowhere in particular, so it alone may leave out the pixels.
_EVENT = (
    rf"{SECONDS.pattern}{_GAP}++(mt|(?:{_KIND})(?=[^(\r\n]*+\())(?:{_GAP}++-?[0-9]++{_GAP}++-?[0-9]++)?{_GAP}*+"
    rf"(?:\({_GAP}*+{_PIXEL}{_GAP}++{_PIXEL}{_GAP}*+\){_GAP}*+(?:\([lrm \t]*+\))?)?{_GAP}*+{_END}"
)
_DAMAGED = rf"(?:[^\s,;]*+(?:,[0-9]++)?{_GAP}++)?(?:{_KIND})(?:{_GAP}|\(|{_END})"
_ROW = rf"[*0](?:[*0]|{_GAP})*+{_END}"
_LINE = re.compile(
    rf"[\r\n]{_GAP}*+(?:{_EVENT}|(?P<damaged>{_DAMAGED})|(?P<row>{_ROW})|(?P<board>board{_GAP}*+:))",
    re.IGNORECASE | re.ASCII,
)


def read_events(text: str, start: int, height: int) -> list[Event]:
    """The events after `start`, which is the end of the board's last row."""
    # Checking a long text first makes a refusal cheap, wherever the fault is.
    if len(text) > _SHORT_TEXT:
        check_event_count(sum(1 for _ in _generate_matches(text, start, height)))
    events = []
    x = y = 0
    for match in _generate_matches(text, start, height):
        sign, seconds, fraction, kind, across, down = match.group(1, 2, 3, 4, 5, 6)
        if across:
            x, y = int(across.replace("\N{MINUS SIGN}", "-")), int(down.replace("\N{MINUS SIGN}", "-"))
        events.append((to_ms(sign, seconds, fraction), _KINDS[kind.lower()], x, y))
    return events


def to_ms(sign: str, seconds: str, fraction: str | None) -> int:
    time_ms = int(seconds + (fraction or "")[:3].ljust(3, "0"))
    return time_ms if sign in ("", "+") else -time_ms


def count_lines(text: str, end: int) -> int:
    """The number of the line that holds this place."""
    return 1 + text.count("\n", 0, end) + text.count("\r", 0, end) - text.count("\r\n", 0, end)


def _generate_matches(text: str, start: int, height: int) -> Iterator[re.Match[str]]:
    count = 0
    for match in _LINE.finditer(text, start):
        fault = match.lastgroup
        if fault is None:
            yield match
            if (count := count + 1) > MAX_EVENTS:
                return
        elif fault != "row" or not count:
            causes = {
                "damaged": "is cut off or damaged: a mouse event reads like 0.750 lr 3 2 (40 24)",
                "row": f"is a row too many: the header gives a height of {height}",
                "board": "starts a second game, and Minewise reads one game a file",
            }
            raise UnreadableFileError(f"Line {count_lines(text, match.end())} {causes[fault]}.")
