"""Walks through a binary file, and says where it is when something is wrong."""

import re
from struct import Struct

from minewise.formats.errors import UnreadableFileError


class Cursor:
    """A place in a file of big-endian integers. Each `what` names the part being read, as in "the header"."""

    def __init__(self, data: bytes, offset: int = 0, end: int | None = None) -> None:
        self.data = data
        self.offset = offset
        self.end = len(data) if end is None else end

    def take(self, size: int, what: str) -> bytes:
        start = self.offset
        if start + size > self.end:
            raise self.cut_off(what)
        self.offset += size
        return self.data[start : self.offset]

    def number(self, size: int, what: str) -> int:
        return int.from_bytes(self.take(size, what))

    def unpack(self, fields: Struct, what: str) -> tuple[int, ...]:
        return fields.unpack(self.take(fields.size, what))

    def counted(self, what: str, count_size: int = 1) -> bytes:
        """Bytes that follow their own count."""
        return self.take(self.number(count_size, what), what)

    def terminated(self, what: str) -> bytes:
        """Bytes up to a zero, which is passed over."""
        zero = self.data.find(0, self.offset, self.end)
        if zero < 0:
            raise self.cut_off(what)
        return self.take(zero + 1 - self.offset, what)[:-1]

    def section(self, size: int, what: str) -> "Cursor":
        """Pass over `size` bytes, and return a cursor that is confined to them."""
        start = self.offset
        self.take(size, what)
        return Cursor(self.data, start, self.offset)

    def take_run(self, pattern: re.Pattern[bytes]) -> bytes:
        """Whatever the pattern matches here, which may be nothing."""
        match = pattern.match(self.data, self.offset, self.end)
        return self.take(match.end() - self.offset, "") if match else b""

    def expect_end(self, what: str) -> None:
        if self.offset < self.end:
            raise damage(self.offset, f"more data follows {what}, where the file should end")

    def cut_off(self, what: str) -> UnreadableFileError:
        if self.end < len(self.data):
            return damage(self.end, f"the space given for {what} is too small")
        return UnreadableFileError(f"It is cut off at byte {self.end}, in {what}.")


def damage(offset: int, cause: str) -> UnreadableFileError:
    return UnreadableFileError(f"It is damaged at byte {offset}: {cause}.")
