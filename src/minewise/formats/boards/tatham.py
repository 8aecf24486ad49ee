"""Game IDs of Simon Tatham's Mines, such as `5x3:0,2,m405e`, alone or in a link."""

import re
from hashlib import sha1
from urllib.parse import unquote

from minewise.core.grid import Grid, describe
from minewise.formats.contents import Contents, Likeness
from minewise.formats.errors import UnreadableFileError
from minewise.formats.parsing.binary_board import to_layout
from minewise.formats.pasted.one_line import check_length, find_only
from minewise.formats.pasted.source import Pasted

_ID = re.compile(
    r"(?:^[ \t`\"'<(]*+|(?<=mines\.html#)|(?<=: )|(?<=\s)(?=[0-9]++x))"
    r"([0-9]{1,3})(?:x([0-9]{1,3}))?(?:[a-z][a-z0-9]{0,20}+)?(:|#|%3a|%23)"
    r"(?=[0-9a-fmur])((?:[0-9a-z,]|%2c)++)",
    re.IGNORECASE | re.MULTILINE,
)
_DESCRIPTION = re.compile(r"(?:([0-9]{1,9}),([0-9]{1,9}),)?([mu]?)(.*)")
_MARKED = re.compile("[0-9]++,[0-9]++,[mu]|[mu][0-9a-f]{4}|r[0-9]++,[ua],")
_NOT_HEX = re.compile("[^0-9a-f]")


def recognise(pasted: Pasted) -> Likeness:
    match = _ID.search(pasted.text)
    if match is None:
        return Likeness.NONE
    description = unquote(match[4]).lower()
    if _MARKED.match(description) or "mines.html#" in pasted.text.lower():
        return Likeness.SIGNED
    # A time of day, such as 10:30, is no ID, and nor is a title such as 9x9:find.
    is_hex = not _NOT_HEX.search(description.lstrip("mu")) and (match[2] or not description.isdigit())
    if match[2] and (is_hex or unquote(match[3]) == "#"):
        return Likeness.LIKELY
    return Likeness.POSSIBLE if is_hex else Likeness.NONE


def read(pasted: Pasted) -> Contents:
    line, match = find_only(_ID, pasted)
    grid = Grid(int(match[1]), int(match[2] or match[1]))
    if unquote(match[3]) == "#":
        raise UnreadableFileError(
            f"Line {line} is a random seed, which holds no mines. Copy the game ID after the first click."
        )
    return read_description(grid, unquote(match[4]).rstrip(","), line)


def read_description(grid: Grid, description: str, line: int) -> Contents:
    """The board that the second half of an ID holds."""
    description = description.lower()
    if description.startswith("r"):
        raise UnreadableFileError(
            f"Line {line} is a game saved before its first click, which holds no mines. Copy the ID after it."
        )
    parts = _DESCRIPTION.fullmatch(description)
    assert parts is not None
    digits, squares = parts[4], grid.width * grid.height
    if stray := _NOT_HEX.search(digits):
        raise UnreadableFileError(f"Line {line} has {stray[0]!r}, which is not a hex digit.")
    check_length(digits, line, grid, 4, "hex digits")
    data = bytes.fromhex(digits + "0" * (len(digits) % 2))
    is_masked = parts[3] == "m"
    layout = to_layout(
        grid, "".join(f"{byte:08b}" for byte in (_unmask(data, squares) if is_masked else data))
    )
    if parts[1] is None:
        return Contents(layout)
    start = (int(parts[1]), int(parts[2]))
    if start not in grid:
        raise UnreadableFileError(f"Line {line} puts the first open at {describe(start)}, off the board.")
    # There is no checksum, but a slip in a masked ID turns half of the squares into mines.
    if start in layout.mines or (is_masked and layout.number(start)):
        raise UnreadableFileError(
            f"Line {line} is mistyped: it gives a mine on or beside the first open, at {describe(start)}."
        )
    return Contents(layout, start=start)


def _unmask(data: bytes, squares: int) -> bytes:
    half = len(data) // 2
    second = _mask(data[half:], data[:half])
    spare = -squares % 8
    second = second[:-1] + bytes([second[-1] >> spare << spare])
    return _mask(data[:half], second) + second


def _mask(data: bytes, key: bytes) -> bytes:
    blocks = range(len(data) // 20 + 1)
    stream = b"".join(sha1(b"%b%d" % (key, block), usedforsecurity=False).digest() for block in blocks)
    return bytes(byte ^ mask for byte, mask in zip(data, stream, strict=False))
