"""Finds the labels of a grid's rows and columns. They run in order, from 0, 1 or A."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from string import ascii_lowercase

from minewise.core.lines import Line

Span = tuple[int, int]
"""Where a label starts and ends in its line."""

_LABEL = "[0-9]{1,3}|[a-z]{1,2}"
_LEADING = re.compile(
    rf"[\s|]*+(?P<word>row ?|[ry]=?(?=[0-9])|[\[(])?(?P<label>{_LABEL})"
    r"(?P<mark> *+[:)\]>]|\.(?=\s|$)| *+[,;|\t]|(?=\s|$))",
    re.IGNORECASE,
)
_ATTACHED = re.compile(r"\s*+(?P<word>)(?P<label>[0-9a-z])(?P<mark>)", re.IGNORECASE)
_TRAILING = re.compile(rf"(?P<word>)(?P<mark>[\s,;|:])(?P<label>{_LABEL})[\s,;|]*+$", re.IGNORECASE)
_TOKEN = re.compile(r"[^\s,;|:\[\]()]+")
_COLUMN = re.compile(rf"(?:col|[cx](?=[0-9]))?({_LABEL})\.?", re.IGNORECASE)
_LONGEST_CORNER = 10


@dataclass(frozen=True)
class ColumnLabels:
    line: int
    labels: list[str]
    spans: list[Span]
    corner: int | None
    """Where something stands before them, as it may above the rows' labels."""


@dataclass(frozen=True)
class RowLabels:
    labels: list[str]
    rows: list[Line]
    """The lines with spaces where their labels were."""
    is_set_off: bool
    """Whether the labels are written in a way that the squares are not."""
    margin: int
    """Where the shortest label ends, if they are on the left."""


def generate_column_labels(line: Line) -> Iterator[ColumnLabels]:
    """The ways to read a line as the columns' labels: whole, and with a corner."""
    tokens = [token.span() for token in _TOKEN.finditer(line[1])]
    choices = [tokens]
    if len(tokens) in (1, 2):
        choices.append([*tokens[:-1], *((place, place + 1) for place in range(*tokens[-1]))])
    for spans in choices:
        for has_corner in (False, True):
            kept = spans[has_corner:]
            found = [_COLUMN.fullmatch(line[1][start:end]) for start, end in kept]
            labels = [match[1] for match in found if match]
            if (
                len(labels) == len(kept)
                and _run_in_order(labels)
                and spans[0][1] - spans[0][0] <= _LONGEST_CORNER
            ):
                yield ColumnLabels(line[0], labels, kept, spans[0][0] if has_corner else None)


def is_tens_line(line: Line, units: ColumnLabels) -> bool:
    """Whether a line holds the tens of labels that are written downward, a digit a line."""
    if not units.labels[0].isdigit() or len(units.labels[-1]) > 1:
        return False
    first = int(units.labels[0])
    tens = "".join(str(number // 10) for number in range(first, first + len(units.labels))).lstrip("0")
    written = "".join(line[1].split()).lstrip("0")
    return bool(tens) and written in (tens, "".join(dict.fromkeys(tens)))


def generate_row_labels(rows: Sequence[Line], *, may_touch: bool) -> Iterator[RowLabels]:
    """The ways to take labels off the rows: from both ends, the left or the right.

    `may_touch` allows a label with no space after it, which only labelled columns can tell from a square.
    """
    left = _strip(rows, [_LEADING.match(text) for _, text in rows])
    if left is None and may_touch:
        left = _strip(rows, [_ATTACHED.match(text) for _, text in rows])
    rest = left.rows if left else rows
    right = _strip(rest, [_TRAILING.search(text, max(0, len(text.rstrip(" \t,;|")) - 4)) for _, text in rest])
    if left and right and left.labels == right.labels:
        yield replace(left, rows=right.rows)
    if either := left or right:
        yield either


def _strip(rows: Sequence[Line], found: Sequence[re.Match[str] | None]) -> RowLabels | None:
    matches = [match for match in found if match]
    labels = [match["label"] for match in matches]
    if len(matches) < len(rows) or not (_run_in_order(labels) or _run_in_order(labels[::-1])):
        return None
    if len({match["mark"].strip(" ") for match in matches}) > 1:
        return None
    stripped = [(number, _blank_out(match)) for (number, _), match in zip(rows, matches, strict=True)]
    margin = 0 if matches[0].start() else min(match.end("label") for match in matches)
    return RowLabels(labels, stripped, _is_set_off(matches, [text for _, text in stripped]), margin)


def _blank_out(label: re.Match[str]) -> str:
    """The line without its label. A bar beside that stays, as the row's frame."""
    bar = "|" if label["mark"].endswith("|") else ""
    if label.start():
        return label.string[: label.start()] + bar
    return bar.rjust(label.end()) + label.string[label.end() :]


def _is_set_off(matches: Sequence[re.Match[str]], rests: Sequence[str]) -> bool:
    """Whether the labels have a word or a mark, or a wider gap than there is between any two squares."""
    first = matches[0]
    mark = first["mark"].strip(" ")
    if first["word"] or (mark and not any(mark in rest.strip(" ").strip("|") for rest in rests)):
        return True
    inner = max((len(gap) for rest in rests for gap in re.findall(" +", rest.strip())), default=0)
    if first.start():
        return all(len(rest) - len(rest.rstrip(" ")) + 1 > inner for rest in rests)
    starts = (len(rest) - len(rest.lstrip(" ")) for rest in rests)
    return all(start - match.end() > inner for start, match in zip(starts, matches, strict=True))


def _run_in_order(labels: Sequence[str]) -> bool:
    if len(labels) < 2:
        return False
    if not all(map(str.isdigit, labels)):
        return all(label.lower() == _to_letters(place) for place, label in enumerate(labels))
    numbers = list(map(int, labels))
    counted = range(numbers[0], numbers[0] + len(numbers))
    # Where a label has room for one digit, it starts again after 9.
    return numbers[0] < 2 and numbers in (list(counted), [number % 10 for number in counted])


def _to_letters(place: int) -> str:
    """A spreadsheet's name for a column, counting from 0."""
    high, low = divmod(place, len(ascii_lowercase))
    return (_to_letters(high - 1) if high else "") + ascii_lowercase[low]
