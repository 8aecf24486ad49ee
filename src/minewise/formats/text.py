"""Turns a text file's bytes into lines, whichever editor saved it."""

import codecs
import re
from collections.abc import Iterable, Iterator

from minewise.core.errors import InvalidBoardError
from minewise.core.layout import Layout
from minewise.core.lines import Line, generate_lines
from minewise.core.size import Size, is_size
from minewise.formats.errors import UnreadableFileError
from minewise.formats.limits import MAX_LINES
from minewise.formats.names import decode_legacy

# UTF-32 comes first because its little-endian mark begins with that of UTF-16.
_ENCODINGS_BY_MARK = {
    codecs.BOM_UTF32_LE: "UTF-32",
    codecs.BOM_UTF32_BE: "UTF-32",
    codecs.BOM_UTF16_LE: "UTF-16",
    codecs.BOM_UTF16_BE: "UTF-16",
}
_PEEK_BYTES = 1 << 14
_SEPARATORS = re.compile(r"[\s,;|]+")
_CONTROL = re.compile(r"[\0-\x08]")


def decode_text(data: bytes) -> str:
    """Decode UTF-8, UTF-16 or UTF-32, and anything else as a legacy code page.

    Raises `UnreadableFileError` for binary data, wide text that is cut off, and too many lines.
    """
    wide = _wide_encoding(data)
    try:
        text = data.decode(wide or "utf-8-sig", "strict" if wide else "surrogateescape")
    except UnicodeDecodeError as error:
        raise UnreadableFileError(f"This is not text, or is {wide} damaged at byte {error.start}.") from None
    if (zero := text.find("\0")) >= 0:
        line = text.count("\n", 0, zero) + 1
        raise UnreadableFileError(f"Line {line} has binary data, not text.")
    if text.count("\n") + text.count("\r") - text.count("\r\n") > MAX_LINES:
        raise UnreadableFileError(f"It has more than {MAX_LINES:,} lines, which is the limit.")
    if wide or text.isascii():
        return text
    # Line by line, because a converter copies a name's bytes into a file that is otherwise its own.
    lines = data.removeprefix(codecs.BOM_UTF8).splitlines()
    return "\n".join(line.decode() if line.isascii() else decode_legacy(line) for line in lines)


def read_lines(data: bytes) -> Iterator[Line]:
    return generate_lines(decode_text(data))


def peek_lines(data: bytes) -> list[Line]:
    """The first lines, for telling formats apart. Binary data has none."""
    head = data[:_PEEK_BYTES]
    text = head.decode(_wide_encoding(head) or "utf-8", errors="replace")
    return [] if _CONTROL.search(text, 0, 16) else list(generate_lines(text))


def without_separators(line: str) -> str:
    return _SEPARATORS.sub("", line)


def check_stated_size(title: Iterable[Line], layout: Layout) -> None:
    """If a line above a board starts with `WIDTHxHEIGHTxMINES`, the board must agree with it."""
    found = Size(layout.grid.width, layout.grid.height, layout.mine_bits.bit_count())
    for number, line in title:
        lead = line.partition(",")[0]
        try:
            stated = Size.parse(lead) if is_size(lead) else found
        except InvalidBoardError as error:
            raise UnreadableFileError(f"Line {number}: {error}") from None
        if stated != found:
            raise UnreadableFileError(f"Line {number} gives the size as {stated}, but the board is {found}.")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _ENCODINGS_BY_MARK.items():
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero that is half of each ASCII character.
    for encoding, high_bytes in (("UTF-16-LE", data[1::2]), ("UTF-16-BE", data[::2])):
        if 2 * high_bytes.count(0) > len(high_bytes):
            return encoding
    return None
