"""Reads `.mine` text as people save and paste it, and refuses whatever could mean two things."""

import re

from minewise.core.errors import InvalidBoardError
from minewise.core.size import Size

_SYMBOLS = "012345678HF?M"
_LINE_END = re.compile(r"\r\n|[\r\n]")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\x1a\"'"))
"""Byte-order marks, zero-width spaces, the end-of-file mark of DOS, and a spreadsheet's quotes."""
_PADDING = " \t\N{NO-BREAK SPACE},;|"
_SEPARATOR = re.compile(r"\s*[,;|]\s*|\s+")
_HEADER = re.compile(r"\s*[x\N{MULTIPLICATION SIGN}]\s*".join(["[0-9]{1,9}"] * 3), re.IGNORECASE)


def parse_mine_text(text: str) -> tuple[Size, list[str]]:
    """The header and the rows, in upper case and without separators. Lines above the header are a title.

    Raises `InvalidBoardError`, naming the line at fault.
    """
    lines = (
        (number, content)
        for number, line in enumerate(_LINE_END.split(text.translate(_INVISIBLE)), 1)
        if (content := line.strip(_PADDING).strip())
    )
    number, header = next((line for line in lines if _HEADER.fullmatch(line[1])), (0, ""))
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
        rows.append(_parse_row(content, number, size.width))
    if len(rows) < size.height:
        raise InvalidBoardError(
            f"The board ends at line {number}, after {len(rows)} of its {size.height} rows."
        )
    return size, rows


def _parse_row(content: str, line: int, width: int) -> str:
    cells = _SEPARATOR.split(content)
    row = "".join(cells)
    if stray := row.strip(_SYMBOLS + _SYMBOLS.lower()):
        raise InvalidBoardError(f"Line {line} has {stray[0]!r}, but a square is 0 to 8, H, F, ? or M.")
    if len(cells) > 1 and any(len(cell) != 1 for cell in cells):
        raise InvalidBoardError(f"Line {line} has separators, but not exactly one square between each two.")
    if len(row) != width:
        fault = "short" if len(row) < width else "long"
        raise InvalidBoardError(
            f"Line {line} is too {fault}: its width is {len(row)}, and the header gives {width}."
        )
    return row.upper()
