"""A board or a position as rows of signs, a row a line or joined by `/`."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from minewise.core.grid import MAX_SIDE
from minewise.core.lines import Line, clean_line
from minewise.formats.contents import Contents, Likeness
from minewise.formats.errors import AmbiguousTextError, UnreadableFileError
from minewise.formats.limits import LONGEST_LINE
from minewise.formats.pasted import signs
from minewise.formats.pasted.captions import (
    MOST_LINES,
    Caption,
    could_be_row,
    is_fence,
    list_foreign_letters,
    parse_bare,
    parse_worded,
    too_many_lines,
)
from minewise.formats.pasted.choosing import choose_reading
from minewise.formats.pasted.layout_or_position import read_signs
from minewise.formats.pasted.row_spacing import count_signs, generate_sheets, read_stars
from minewise.formats.pasted.sign_grid import too_large
from minewise.formats.pasted.source import Pasted

_HEADER_START = re.compile(r"[0-9]++x[0-9]++x")


def recognise(pasted: Pasted) -> Likeness:
    # A lone star is likelier to be what is left of an RMV file than a board.
    starts = (line[:LONGEST_LINE] for _, line in pasted.lines[:MOST_LINES] if pasted.text != "*")
    has_row = any(could_be_row(line) and _is_mostly_signs(line) for line in starts)
    return Likeness.POSSIBLE if has_row else Likeness.NONE


def read(pasted: Pasted) -> Contents:
    lines = list(islice(_generate_lines(pasted), MOST_LINES + 1))
    if len(lines) > MOST_LINES:
        raise too_many_lines(lines[-1][0])
    places = [place for place, (_, text) in enumerate(lines) if could_be_row(text)]
    if not places:
        raise UnreadableFileError("No line is a row of squares.")
    if len(places) > MAX_SIDE + 2:
        raise too_large(lines[places[MAX_SIDE]][0])
    words = [line for line in lines if clean_line(line[1]) and not could_be_row(line[1])]
    worded = [caption for line in words if (caption := parse_worded(line))]
    splits = _generate_splits(lines, places, worded)
    return choose_reading(partial(_read_rows, pasted, lines, kept, worded + bare) for kept, bare in splits)


def _is_mostly_signs(line: str, share: float = 0.5) -> bool:
    squares = [sign for sign in "".join(line.lower().split()) if sign not in ",;|/\"'`\\"]
    return sum(sign in signs.KNOWN for sign in squares) >= share * len(squares) > 0


def _generate_lines(pasted: Pasted) -> Iterator[Line]:
    """The text's lines, one for each row, without Markdown's backticks and escapes."""
    for number, line in pasted.lines:
        if is_fence(line) or not could_be_row(line[:LONGEST_LINE]):
            yield number, line[:LONGEST_LINE]
            continue
        plain = line.replace("`", "").replace("\\", "")
        is_joined = "/" in plain and not parse_bare((number, plain[:LONGEST_LINE]))
        for row in plain.removesuffix("/").split("/", MAX_SIDE) if is_joined else [plain]:
            if len(row.rstrip()) > LONGEST_LINE:
                raise too_large(number)
            yield number, row[:LONGEST_LINE]


def _generate_splits(
    lines: list[Line], places: list[int], worded: list[Caption]
) -> Iterator[tuple[list[int], list[Caption]]]:
    """The ways to part rows from captions, likeliest first. A first or last line of numbers may be either."""
    first, last = (parse_bare(lines[places[end]]) for end in (0, -1))
    if last and last.sides and last.mines is None:
        last = None
    splits = []
    width_at = {place: count_signs(lines[place][1]) for place in places}
    for top in {None, first}:
        for bottom in {None, last}:
            bare = [caption for caption in (top, bottom) if caption]
            kept = places[bool(top) : len(places) - bool(bottom)]
            widths = [width_at[place] for place in kept]
            counts = [caption.mines for caption in [*worded, *bare] if caption.mines is not None]
            # A number that cannot be the count is a row, however short.
            is_count = all(each.sides or (len(counts) == 1 and counts[0] <= sum(widths)) for each in bare)
            if kept and (is_count or len(set(counts)) == 1 < len(counts)):
                odd_ends = sum(widths[end] != widths[inner] for end, inner in ((0, 1), (-1, -2)) if kept[1:])
                has_header = bool(top and top.mines is not None and top.sides == (widths[0], len(kept)))
                splits.append(((not has_header, not kept[1:], odd_ends, len(bare), not top), kept, bare))
    for _, kept, bare in sorted(splits, key=lambda split: split[0]):
        yield kept, bare


def _read_rows(pasted: Pasted, lines: list[Line], places: list[int], captions: list[Caption]) -> Contents:
    if len(places) > MAX_SIDE:
        raise too_large(lines[places[MAX_SIDE]][0])
    first, last = places[0], places[-1]
    _check_words(lines, places)
    while first and not clean_line(lines[first - 1][1]):
        first -= 1
    while last + 1 < len(lines) and not clean_line(lines[last + 1][1]):
        last += 1
    block = [line for line in lines[first : last + 1] if could_be_row(line[1]) or not _is_frame(line[1])]
    if set("".join(text for _, text in block)) <= set("* \t\"',;|"):
        is_fenced = first > 0 and is_fence(lines[first - 1][1])
        return read_signs(read_stars(block, captions, is_fenced=is_fenced), pasted)
    faults = []
    for typed in generate_sheets(block, captions):
        try:
            if isinstance(typed, UnreadableFileError):
                raise typed
            return read_signs(typed, pasted)
        except AmbiguousTextError:
            raise
        except UnreadableFileError as error:
            faults.append(error)
    raise faults[-1]


def _is_frame(line: str) -> bool:
    return bool(clean_line(line)) and not any(map(str.isalnum, line)) and not line.rstrip().endswith(":")


def _check_words(lines: Sequence[Line], places: list[int]) -> None:
    """Refuse a mistyped or annotated row. Dropping it as a title would silently give another board."""
    width = count_signs(lines[places[0]][1])
    used = signs.DIGITS.union(*(lines[place][1].lower() for place in places))
    for place, (number, text) in enumerate(lines):
        if could_be_row(text) or not clean_line(text) or _is_frame(text) or is_fence(text):
            continue
        if places[0] < place < places[-1]:
            raise UnreadableFileError(f"Line {number} is text between rows, but a file holds one board.")
        if parse_worded((number, text)):
            continue
        if _HEADER_START.match(text):
            raise UnreadableFileError(f"Line {number} starts like a size, but is not WIDTHxHEIGHTxMINES.")
        squares, foreign = "".join(clean_line(text).lower().split()), list_foreign_letters(text)
        ends = (squares[:width], squares[-width:]) if places[0] - 1 <= place <= places[-1] + 1 else ()
        is_annotated = len(squares) > width > 2 and any(set(end) <= used for end in ends)
        if is_annotated or (ends and _is_mostly_signs(text, 0.7)):
            raise UnreadableFileError(f"Line {number} has words beside what could be a row.")
        # People name the squares that they ask about a, b, c.
        are_names = "".join(foreign).isascii() and (len(foreign) < 3 or foreign == sorted(foreign))
        if foreign and count_signs(text) == width and (are_names or _is_mostly_signs(text)):
            raise UnreadableFileError(
                f"Line {number} is as wide as a row, but {foreign[0]!r} is not a sign for a square."
            )
