"""Reads boards in text as people save and paste it, and refuses whatever could mean two things."""

import re
from collections.abc import Iterator

from minewise.core.errors import InvalidBoardError
from minewise.core.size import Size

Line = tuple[int, str]
"""A line's number, from 1, and its text."""

_LINE_END = re.compile(r"\r\n|[\r\n]")
_INVISIBLE = re.compile("[\ufeff\u200b\x1a\"']+")
"""Byte-order marks, zero-width spaces, the end-of-file mark of DOS, and a spreadsheet's quotes."""
_PADDING = " \t\N{NO-BREAK SPACE},;|"
_SEPARATOR = re.compile(r"\s*+[,;|]\s*|\s+")
_HEADER = re.compile(r"\s*[x\N{MULTIPLICATION SIGN}]\s*".join(["[0-9]{1,9}"] * 3), re.IGNORECASE)


def split_lines(text: str) -> list[str]:
    """Unlike `str.splitlines`, this numbers lines as an editor does."""
    return _LINE_END.split(text)


def clean_line(line: str) -> str:
    return _INVISIBLE.sub("", line).strip().strip(_PADDING).strip()


def generate_lines(text: str) -> Iterator[Line]:
    """Yield the lines that are not blank, without their padding."""
    for number, line in enumerate(split_lines(text), 1):
        if line and (content := clean_line(line)):
            yield number, content


def is_size(line: str) -> bool:
    """Whether the line is `WIDTHxHEIGHTxMINES`."""
    return _HEADER.fullmatch(line) is not None


def parse_row(content: str, line: int, symbols: str, legend: str) -> str:
    """A row of `symbols` without its separators. `legend` lists them for the message of an error."""
    cells = _SEPARATOR.split(content)
    row = "".join(cells)
    if stray := row.strip(symbols):
        raise InvalidBoardError(f"Line {line} has {stray[0]!r}, but a square is {legend}.")
    if len(cells) > 1 and any(len(cell) != 1 for cell in cells):
        raise InvalidBoardError(f"Line {line} has separators, but not exactly one square between each two.")
    return row


def check_width(row: str, line: int, width: int) -> None:
    if len(row) != width:
        fault = "short" if len(row) < width else "long"
        raise InvalidBoardError(
            f"Line {line} is too {fault}: its width is {len(row)}, and the header gives {width}."
        )


def parse_mine_text(text: str) -> tuple[Size, list[str]]:
    """The header and the rows, in upper case and without separators. Lines above the header are a title.

    Raises `InvalidBoardError`, naming the line at fault.
    """
    lines = generate_lines(text)
    number, header = next((line for line in lines if is_size(line[1])), (0, ""))
    if not header:
        raise InvalidBoardError("No line gives the size as WIDTHxHEIGHTxMINES, such as 30x16x99.")
    try:
        size = Size.parse(header)
    except InvalidBoardError as error:
        raise InvalidBoardError(f"Line {number}: {error}") from None

    rows: list[str] = []
    for number, content in lines:
        if len(rows) == size.height:
            raise InvalidBoardError(
                f"Line {number} is a row too many: the header gives a height of {len(rows)}."
            )
        rows.append(parse_row(content, number, "012345678HF?Mhfm", "0 to 8, H, F, ? or M").upper())
        check_width(rows[-1], number, size.width)
    if len(rows) < size.height:
        raise InvalidBoardError(
            f"The board ends at line {number}, after {len(rows)} of its {size.height} rows."
        )
    return size, rows
