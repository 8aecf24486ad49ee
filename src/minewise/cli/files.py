"""Reads and writes the files named on the command line."""

import sys
from pathlib import Path

from minewise.core.errors import MinewiseError

MAX_MEGABYTES = 16


def read_file(name: str) -> bytes:
    """The bytes of a file, or of standard input for `-`."""
    limit = MAX_MEGABYTES << 20
    try:
        if name == "-":
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with Path(name).open("rb") as file:
                data = file.read(limit + 1)
    except OSError as error:
        raise MinewiseError(f"Cannot read {name}: {error.strerror}.") from None
    if len(data) > limit:
        raise MinewiseError(f"Cannot read {name}: it is larger than {MAX_MEGABYTES} MB.")
    return data


def write_file(name: str, text: str) -> None:
    try:
        Path(name).write_text(text, encoding="utf-8")
    except OSError as error:
        raise MinewiseError(f"Cannot write {name}: {error.strerror}.") from None
