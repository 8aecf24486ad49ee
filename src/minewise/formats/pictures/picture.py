"""PNG, JPEG and WebP pictures, as a format."""

import re

from minewise.formats.contents import Contents, Likeness
from minewise.formats.errors import UnreadableFileError

_SIGNATURE = re.compile(rb"\x89PNG\r\n\x1a\n|\xff\xd8\xff[\xc0-\xfe]|RIFF....WEBP", re.DOTALL)
_OTHER_KINDS = re.compile(rb"GIF8[79]a|BM....\0\0\0\0|II\*\0|MM\0\*|....ftyp(?:hei[cx]|mif1|avif)", re.DOTALL)
"""GIF, BMP, TIFF, HEIC and AVIF, which are told apart only to be refused by name."""


def recognise(data: bytes) -> Likeness:
    return Likeness.SIGNED if _SIGNATURE.match(data) or _OTHER_KINDS.match(data) else Likeness.NONE


def read(data: bytes) -> Contents:
    if not _SIGNATURE.match(data):
        raise UnreadableFileError("Save it as PNG, JPEG or WebP, or take a screenshot of it.")
    # Pillow and NumPy take longer to load than any other file takes to read.
    from minewise.formats.pictures.decoding import decode
    from minewise.formats.pictures.seeing import see

    sighting = see(decode(data))
    return Contents(position=sighting.to_position(), sighting=sighting)
