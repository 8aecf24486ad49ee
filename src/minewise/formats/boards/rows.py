"""A board or a position as rows of signs, a row a line or joined by `/`."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from minewise.core.grid import MAX_SIDE
from minewise.core.lines import Line, clean_line
from minewise.core.size import is_size
from minewise.formats.contents import Contents, Likeness
from minewise.formats.errors import AmbiguousTextError, UnreadableFileError
from minewise.formats.limits import LONGEST_LINE
from minewise.formats.pasted import signs
from minewise.formats.pasted.brackets import has_bracketed_number, remove_brackets
from minewise.formats.pasted.captions import (
    MOST_LINES,
    Caption,
    could_be_row,
    is_fence,
    is_mostly_signs,
    parse_bare,
    parse_worded,
    too_many_lines,
)
from minewise.formats.pasted.choosing import choose_reading
from minewise.formats.pasted.fitting import fits_only_as_piece
from minewise.formats.pasted.labelled_grid import could_be_labelled_row, find_labelled_grid
from minewise.formats.pasted.labels_or_squares import read_labelled
from minewise.formats.pasted.layout_or_position import read_signs
from minewise.formats.pasted.one_board import check_gaps, check_gutters, check_rules
from minewise.formats.pasted.row_spacing import count_signs, generate_sheets, read_stars
from minewise.formats.pasted.sign_grid import SignGrid, too_large
from minewise.formats.pasted.source import Pasted
from minewise.formats.pasted.stray_words import check_words, is_frame


def recognise(pasted: Pasted) -> Likeness:
    # A lone star is likelier to be what is left of an RMV file than a board.
    starts = (
        remove_brackets(line[:LONGEST_LINE]) for _, line in pasted.lines[:MOST_LINES] if pasted.text != "*"
    )
    has_row = any(
        (could_be_row(line) and is_mostly_signs(line)) or could_be_labelled_row(line) for line in starts
    )
    return Likeness.POSSIBLE if has_row else Likeness.NONE


def read(pasted: Pasted) -> Contents:
    lines = list(islice(_generate_lines(pasted), MOST_LINES + 1))
    if len(lines) > MOST_LINES:
        raise too_many_lines(lines[-1][0])
    has_spaces = not any(has_bracketed_number(text) for _, text in lines)
    lines = [(number, remove_brackets(text)) for number, text in lines]
    read_plainly = partial(_read_unlabelled, pasted, lines, has_spaces=has_spaces)
    if grid := find_labelled_grid(lines):
        return read_labelled(grid, pasted, read_plainly, has_spaces=has_spaces)
    return read_plainly()


def _read_unlabelled(pasted: Pasted, lines: list[Line], *, has_spaces: bool) -> Contents:
    places = [place for place, (_, text) in enumerate(lines) if could_be_row(text)]
    if not places:
        raise UnreadableFileError("No line is a row of squares.")
    if len(places) > MAX_SIDE + 2:
        raise too_large(lines[places[MAX_SIDE]][0])
    words = [line for line in lines if clean_line(line[1]) and not could_be_row(line[1])]
    worded = [caption for line in words if (caption := parse_worded(line))]
    splits = list(_generate_splits(lines, places, worded))
    read_split = partial(_read_rows, pasted, lines, has_spaces=has_spaces)
    try:
        return choose_reading(partial(read_split, kept, worded + bare) for kept, bare in splits)
    except UnreadableFileError as error:
        kept, bare = splits[0]
        block = lines[kept[0] : kept[-1] + 1]
        # A second board explains rows that are uneven, or that no layout fits.
        if not isinstance(error, AmbiguousTextError) and not any(each.sides for each in worded + bare):
            _check_one_board(pasted, block, [line[0] for line in block if _could_be_spaces_or_row(line[1])])
        raise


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


def _read_rows(
    pasted: Pasted, lines: list[Line], places: list[int], captions: list[Caption], *, has_spaces: bool
) -> Contents:
    if len(places) > MAX_SIDE:
        raise too_large(lines[places[MAX_SIDE]][0])
    first, last = places[0], places[-1]
    check_words(lines, places)
    while first and not clean_line(lines[first - 1][1]):
        first -= 1
    while last + 1 < len(lines) and not clean_line(lines[last + 1][1]):
        last += 1
    block = [line for line in lines[first : last + 1] if could_be_row(line[1]) or not is_frame(line[1])]
    if set("".join(text for _, text in block)) <= set("* \t\"',;|"):
        is_fenced = first > 0 and is_fence(lines[first - 1][1])
        return read_signs(read_stars(block, captions, is_fenced=is_fenced), pasted)
    typed, contents = _read_first(generate_sheets(block, captions, has_spaces=has_spaces), pasted)
    if is_size(clean_line(lines[places[0]][1])) and fits_only_as_piece(contents.position):
        raise UnreadableFileError(f"Line {typed.rows[0][0]} gives a size that the rows do not have.")
    if not any(caption.sides for caption in captions):
        _check_one_board(pasted, block, _list_row_numbers(typed, block))
    return contents


def _read_first(
    sheets: Iterator[SignGrid | UnreadableFileError], pasted: Pasted
) -> tuple[SignGrid, Contents]:
    faults = []
    for typed in sheets:
        try:
            if isinstance(typed, UnreadableFileError):
                raise typed
            return typed, read_signs(typed, pasted)
        except AmbiguousTextError:
            raise
        except UnreadableFileError as error:
            faults.append(error)
    raise faults[-1]


def _check_one_board(pasted: Pasted, block: list[Line], row_numbers: list[int]) -> None:
    rows = [line for line in block if could_be_row(line[1])]
    check_gaps(pasted.lines, row_numbers)
    check_rules(rows)
    check_gutters(rows)


def _list_row_numbers(typed: SignGrid, block: list[Line]) -> list[int]:
    """The rows' lines. An empty line is no row of spaces where no other row has a space."""
    empty = {number for number, text in block if not text}
    has_spaces = any(signs.SPACE in row for number, row in typed.rows if number not in empty)
    return [number for number, _ in typed.rows if has_spaces or number not in empty]


def _could_be_spaces_or_row(line: str) -> bool:
    return could_be_row(line) or (bool(line) and not clean_line(line))
