"""Cuts an export file into lines and parses them, refusing what is too large before it costs anything."""

import gzip
import io
import re
import zlib
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import IO, Any

from pydantic_core import from_json, to_json

from minewise.core.errors import MinewiseError
from minewise.formats.pointer_path import LONGEST_PACKED
from minewise.play.limits import in_portions
from minewise.play.transfer.merging import GAMES_IN_A_PORTION
from minewise.store.tables import Json

LONGEST_LINE = 4 << 20
"""A game with the most moves and the longest pointer's path takes 3.6 MB."""
START_BYTES = 100_000
_START = re.compile(r'\s*\{\s*"(minewise_export|settings|careers|training)"')
"""A JSON tool may have put the header's fields in another order."""
_PIECE_CHARACTERS = 1 << 15
_BYTES_IN_A_PORTION = 500_000
_SPARE_BLANKS = 10_000
_BLANKS_A_LINE = 10
_SPARE_PACKED_BYTES = 300_000
"""More than the gzip module reads ahead."""
_MOST_MARKS = {b"[": 130_000, b"{": 25_000, b",": 460_000, b'"': 300_000}
"""Counting these bounds the lists, objects, values and strings that parsing a line would build."""
_MOST_FIELDS = 50
_LONGEST_FIELD = 25_000
_LONGER_FIELDS = {
    "holes": 80_000,
    "treasure": 80_000,
    "forgiven": 80_000,
    "moves": LONGEST_LINE,
    "pointer": 2 * LONGEST_PACKED,
    "careers": LONGEST_LINE,
    "training": 250_000,
}
MARK = b'"minewise_export"'
NOT_AN_EXPORT = "This is not a Minewise export."
_DAMAGED = "The file is damaged or cut short."

Line = tuple[int, bytes]
"""Its number, from 1, and its text in UTF-8. As a string, one emoji would make it four times the size."""


class ArchiveError(MinewiseError):
    """A file that cannot be imported."""


def check_start(file: IO[bytes]) -> None:
    """Refuses a file that does not begin as an export does. It needs no more than `START_BYTES` of it."""
    with _open_text(file) as (text, _):
        if not _START.match(text.read(_SPARE_BLANKS)):
            raise ArchiveError(NOT_AN_EXPORT)


def generate_portions(file: IO[bytes]) -> Generator[list[Line], None, None]:
    """The lines that are not blank, a few at a time. The file may have been unpacked, and saved as text."""
    return in_portions(
        _number_lines(file), GAMES_IN_A_PORTION, lambda line: len(line[1]), _BYTES_IN_A_PORTION
    )


def _number_lines(file: IO[bytes]) -> Iterator[Line]:
    spare_blanks = _SPARE_BLANKS
    for number, text in enumerate(_generate_lines(file), 1):
        spare_blanks += -len(text) if text.isspace() else _BLANKS_A_LINE
        if len(text) > LONGEST_LINE or spare_blanks < 0:
            raise ArchiveError(NOT_AN_EXPORT if number == 1 else f"Line {number} makes the file too long.")
        if not text.isspace():
            yield number, text


def parse_line(text: bytes) -> Json:
    """A line's fields, each small enough to validate even if every entry in it is wrong."""
    if any(text.count(mark) > most for mark, most in _MOST_MARKS.items()):
        raise ArchiveError("It holds more values than a line can.")
    try:
        fields = from_json(text)
    except ValueError:
        raise ArchiveError("It is cut short, or is not JSON.") from None
    if not isinstance(fields, dict) or len(fields) > _MOST_FIELDS:
        raise ArchiveError("It is not a line of an export.")
    for name, value in fields.items():
        most = _LONGER_FIELDS.get(name, _LONGEST_FIELD)
        if len(text) > most and len(to_json(value)) > most:
            raise ArchiveError(f"{name[:60]}: It is longer than {most:,} bytes.")
    return fields


class _PackedFile:
    """A file that refuses gzip data which unpacks to next to nothing, such as padding: it is slow to read."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.spare_bytes = _SPARE_PACKED_BYTES

    def read(self, size: int) -> bytes:
        data = self._file.read(size)
        # Padding and names are read a byte at a time, so a short read counts for more.
        self.spare_bytes -= max(len(data), 16)
        if self.spare_bytes < 0:
            raise ArchiveError(_DAMAGED)
        return data


def _generate_lines(file: IO[bytes]) -> Iterator[bytes]:
    with _open_text(file) as (text, packed):
        line = bytearray()
        while piece := text.readline(_PIECE_CHARACTERS).encode():
            packed.spare_bytes = min(packed.spare_bytes + 3 * len(piece), _SPARE_PACKED_BYTES)
            line += piece
            if piece.endswith(b"\n") or len(line) > LONGEST_LINE:
                yield bytes(line)
                line.clear()
        if line:
            yield bytes(line)


@contextmanager
def _open_text(file: IO[bytes]) -> Iterator[tuple[IO[str], _PackedFile]]:
    """The file as text. It is left open, as it is read more than once."""
    file.seek(0)
    start = file.read(2)
    file.seek(0)
    packed: Any = _PackedFile(file)
    stream: Any = gzip.GzipFile(fileobj=packed, mode="rb") if start == b"\x1f\x8b" else file
    text = io.TextIOWrapper(stream, "utf-16" if start in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    try:
        yield text, packed
    except UnicodeError as error:
        raise ArchiveError("This is not a Minewise export: it is not UTF-8 text.") from error
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise ArchiveError(_DAMAGED) from error
    finally:
        text.detach()
