"""Boards and positions in links: a format version, a dot, then compressed JSON in URL-safe base 64."""

import json
import zlib
from base64 import b64decode, urlsafe_b64encode
from typing import Any

from minewise.formats.bounds import check_bounds
from minewise.formats.errors import UnreadableFileError

_VERSION = "1"
_MOST_BYTES = 200_000


def write_code(fields: dict[str, Any]) -> str:
    given = {name: value for name, value in fields.items() if value is not None}
    packed = zlib.compress(json.dumps(given, separators=(",", ":")).encode(), 9)
    return f"{_VERSION}.{urlsafe_b64encode(packed).decode().rstrip('=')}"


def read_code(code: str) -> dict[str, Any]:
    """What a link holds. Raises `UnreadableFileError` if the checksum shows it cut short or mistyped."""
    version, _, body = code.strip().partition(".")
    if body and version.isdecimal() and version.lstrip("0") not in ("", _VERSION):
        raise UnreadableFileError("This link was made by a newer Minewise.")
    unpacker = zlib.decompressobj()
    try:
        # Chat programs often take the full stop or bracket after a link as part of it.
        packed = b64decode(body.rstrip(".,;:!)>") + "==", b"-_")
        fields = json.loads(unpacker.decompress(packed, _MOST_BYTES))
    except (ValueError, zlib.error, RecursionError):
        fields = None
    if version != _VERSION or not unpacker.eof or not isinstance(fields, dict):
        raise UnreadableFileError("This link is damaged or was cut short. Ask for the whole of it.")
    check_bounds(fields, "link")
    return fields
