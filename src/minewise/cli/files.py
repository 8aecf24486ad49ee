"""Reads and writes the files named on the command line."""

import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from secrets import token_hex
from typing import TypeVar

from minewise.core.errors import MinewiseError
from minewise.formats import Contents, UnreadableFileError, UnwritableFileError, write_contents
from minewise.formats.archives import is_hidden
from minewise.formats.limits import MAX_PICTURE_BYTES
from minewise.formats.parsing.names import neutralise

STANDARD_STREAM = "-"

_Loaded = TypeVar("_Loaded")


def generate_names(names: Iterable[str]) -> Iterator[str]:
    """The names of the files meant. A folder stands for those in and below it, in order, less hidden ones.

    One that cannot be listed stands for itself, so that it is refused as a file is and stops no other.
    """
    for name in names:
        if name in ("", STANDARD_STREAM) or not os.path.isdir(name):  # noqa: PTH112, as `Path` can raise.
            yield name
            continue
        unlisted: list[OSError] = []
        for folder, folders, files in os.walk(name, onerror=unlisted.append):
            folders[:] = sorted(inner for inner in folders if not is_hidden(inner))
            paths = (Path(folder, file) for file in sorted(files) if not is_hidden(file))
            # Reading a pipe would wait for ever.
            yield from (str(path) for path in paths if not path.is_fifo())
        yield from (error.filename for error in unlisted)


def load(name: str, read: Callable[..., _Loaded], **options: object) -> _Loaded:
    """What `read` makes of a file, or of standard input for `-`. An error names the file."""
    data = _read_bytes(name)
    try:
        return read(data, name=name, **options)
    except UnreadableFileError as error:
        raise UnreadableFileError(f"{label_file(name)}: {error}") from None


def _read_bytes(name: str) -> bytes:
    _check_name(name)
    try:
        if name != STANDARD_STREAM:
            with Path(name).open("rb") as file:
                data = file.read(MAX_PICTURE_BYTES + 1)
        else:
            # There is no `stdin` if the command was started with it closed.
            data = sys.stdin.buffer.read(MAX_PICTURE_BYTES + 1) if sys.stdin else b""
    except OSError as error:
        raise MinewiseError(f"Cannot read {label_file(name)}: {error.strerror}.") from None
    if not data:
        raise MinewiseError(f"Cannot read {label_file(name)}: it is empty.")
    return data


def _check_name(name: str) -> None:
    """Refuse an empty name, as an unset shell variable gives. `Path` would take it for the current folder."""
    if not name:
        raise MinewiseError("The name of a file cannot be empty.")


def label_file(name: str) -> str:
    return "standard input" if name == STANDARD_STREAM else neutralise(name)


def to_printable(text: str) -> str:
    """The text as the output can show it. A pipe's legacy code page may lack a name's script."""
    encoding = sys.stdout.encoding
    return text.encode(encoding, errors="replace").decode(encoding)


def encode_for(name: str, contents: Contents, extension: str) -> bytes:
    """The bytes of a file in the format with that extension. An error names the file."""
    try:
        return write_contents(contents, extension)
    except UnwritableFileError as error:
        label = "standard output" if name == STANDARD_STREAM else neutralise(name)
        raise UnwritableFileError(f"{label}: {error}") from None


def write_file(name: str, content: str | bytes) -> None:
    """Write all of it, or leave what was there."""
    data = content.encode() if isinstance(content, str) else content
    _check_name(name)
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
