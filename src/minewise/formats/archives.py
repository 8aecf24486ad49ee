"""Lists the files in a zip. Each is unpacked only when it is asked for."""

import io
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from minewise.formats.errors import UnreadableFileError
from minewise.formats.limits import MAX_BYTES, check_file_size
from minewise.formats.parsing import dates

MOST_FILES = 50_000
MOST_UNPACKED_BYTES = 2 << 30
MOST_TIMES_PACKED = 100
"""How many times its own size a zip may unpack to. Real replays pack to a tenth at best."""
_MOST_ENTRIES = 3 * MOST_FILES
"""The most entries, with hidden files and folders. macOS adds a hidden twin for every file."""
_LONGEST_LIST = 48 << 20
_ENTRY_SIGNATURE = b"PK\1\2"
_SYSTEM_NAMES = frozenset({"__macosx", "thumbs.db", "desktop.ini", "icon\r"})
_SIGNATURES = (b"PK\3\4", b"PK\5\6")
_FAULTS = (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError, OSError)
_ENCRYPTED = 1


@dataclass(frozen=True)
class Member:
    name: str
    modified: datetime | None
    read: Callable[[], bytes]
    """Gives the file's bytes, or raises `UnreadableFileError`."""


def list_members(file: IO[bytes], name: str, modified: datetime | None) -> list[Member]:
    """The files in a zip, less the hidden ones, or else the file itself. They need `file` to stay open."""
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    if not file.read(4).startswith(_SIGNATURES):
        return [as_member(file, name, modified)]
    try:
        bounded: Any = _BoundedFile(file)
        archive = ZipFile(bounded)
    except UnreadableFileError:
        raise
    except _FAULTS:
        raise UnreadableFileError("The zip is damaged or cut short.") from None
    bounded.is_listed = True
    infos = [info for info in archive.infolist() if _is_shown(info.filename)]
    if len(infos) > MOST_FILES:
        raise UnreadableFileError(f"The zip holds more than {MOST_FILES:,} files, which is the limit.")
    # A file is never unpacked beyond its stated size, so the statements can be trusted. One that is too
    # large is refused by itself, and is not unpacked at all.
    most = min(MOST_UNPACKED_BYTES, max(MAX_BYTES, MOST_TIMES_PACKED * size))
    if (unpacked := sum(info.file_size for info in infos if info.file_size <= MAX_BYTES)) > most:
        raise UnreadableFileError(
            f"The zip unpacks to {unpacked >> 20:,} MB. The limit is {MOST_TIMES_PACKED} times its own size, "
            f"and {MOST_UNPACKED_BYTES >> 20:,} MB."
        )
    return [
        Member(
            f"{name}/{info.filename}".lstrip("/"),
            dates.from_clock(*info.date_time),
            partial(_unpack, archive, info),
        )
        for info in infos
    ]


def as_member(file: IO[bytes], name: str, modified: datetime | None) -> Member:
    """A file that is taken as it is. A zip is refused, since many together would pass the limits of one."""
    return Member(name, modified, partial(_read_whole, file))


class _BoundedFile:
    """A zip with a limit on its list of files, which zipfile reads at once however long it claims to be."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.seek, self.tell, self.seekable = file.seek, file.tell, file.seekable
        self.is_listed = False

    def read(self, size: int = -1) -> bytes:
        if size > _LONGEST_LIST:
            raise UnreadableFileError(
                f"The zip's list of files is longer than {_LONGEST_LIST >> 20} MB, which is the limit."
            )
        data = self._file.read(_LONGEST_LIST if size < 0 else size)
        if not self.is_listed and data.count(_ENTRY_SIGNATURE) > _MOST_ENTRIES:
            raise UnreadableFileError(
                f"The zip holds more than {_MOST_ENTRIES:,} entries, counting folders and hidden files, "
                "which is the limit."
            )
        return data


def is_hidden(name: str) -> bool:
    """Whether a file or folder of this name is one that a system keeps out of its owner's sight."""
    return name.startswith(".") or name.lower() in _SYSTEM_NAMES


def _is_shown(name: str) -> bool:
    parts = [part for part in name.split("/") if part not in (".", "..")]
    return bool(parts and parts[-1]) and not any(map(is_hidden, parts))


def _read_whole(file: IO[bytes]) -> bytes:
    size = file.seek(0, io.SEEK_END)
    check_file_size(size)
    file.seek(0)
    if (data := file.read(size)).startswith(_SIGNATURES):
        raise UnreadableFileError("It is a zip among other files. Import it by itself.")
    return data


def _unpack(archive: ZipFile, info: ZipInfo) -> bytes:
    check_file_size(info.file_size)
    if info.flag_bits & _ENCRYPTED:
        raise UnreadableFileError("It needs a password.")
    # The other methods cannot be told to stop at a size.
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise UnreadableFileError("It is packed by a method other than Deflate. Unpack it first.")
    try:
        with archive.open(info) as member:
            data = member.read(info.file_size + 1)
    except _FAULTS:
        raise UnreadableFileError("It is damaged in the zip.") from None
    if data.startswith(_SIGNATURES):
        raise UnreadableFileError("It is a zip inside a zip. Import it by itself.")
    return data
