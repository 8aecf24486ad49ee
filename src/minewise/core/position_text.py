"""The grammar of `.mine` text."""

from minewise.core.errors import InvalidBoardError
from minewise.core.lines import check_width, generate_lines, parse_row
from minewise.core.size import Size, is_size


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
