"""Reads and writes the files named on the command line."""

import os
import shutil
import sys
from pathlib import Path
from secrets import token_hex

from minewise.core.errors import MinewiseError
from minewise.formats import Contents, UnreadableFileError, read_contents
from minewise.formats.limits import MAX_BYTES, MAX_MEGABYTES
from minewise.formats.names import neutralise

STANDARD_STREAM = "-"


def read_file(name: str) -> bytes:
    """The bytes of a file, or of standard input for `-`."""
    try:
        if name == STANDARD_STREAM:
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        else:
            with Path(name).open("rb") as file:
                data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise MinewiseError(f"Cannot read {neutralise(name)}: {error.strerror}.") from None
    if len(data) > MAX_BYTES:
        raise MinewiseError(f"Cannot read {neutralise(name)}: it is larger than {MAX_MEGABYTES} MB.")
    return data


def load_contents(name: str) -> Contents:
    """The board, position or replay in a file. An error names the file."""
    try:
        return read_contents(read_file(name), name)
    except UnreadableFileError as error:
        raise UnreadableFileError(f"{label_file(name)}: {error}") from None


def label_file(name: str) -> str:
    return "standard input" if name == STANDARD_STREAM else neutralise(name)


def to_printable(text: str) -> str:
    """Names come in every script, and output that is redirected may have only a legacy code page."""
    encoding = sys.stdout.encoding
    return text.encode(encoding, errors="replace").decode(encoding)


def write_file(name: str, content: str | bytes) -> None:
    """Write all of it, or leave what was there."""
    data = content.encode() if isinstance(content, str) else content
    path = Path(name)
    try:
        if path.exists() and not path.is_file():
            # A pipe or a device has to be written to, not replaced.
            path.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise MinewiseError(f"Cannot write {neutralise(name)}: {error.strerror}.") from None


def _replace(path: Path, data: bytes) -> None:
    draft = path.with_name(f".minewise-{token_hex(8)}")
    try:
        with draft.open("xb") as file:
            if path.exists():
                # Renaming alone would pass over a file's being read-only.
                path.open("ab").close()
                shutil.copymode(path, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
