"""PNG, JPEG and WebP pictures, as a format."""

import re

from minewise.formats.contents import Contents, Likeness

_SIGNATURE = re.compile(rb"\x89PNG\r\n\x1a\n|\xff\xd8\xff[\xc0-\xfe]|RIFF....WEBP", re.DOTALL)


def recognise(data: bytes) -> Likeness:
    return Likeness.SIGNED if _SIGNATURE.match(data) else Likeness.NONE


def read(data: bytes) -> Contents:
    # Pillow and NumPy take longer to load than any other file takes to read.
    from minewise.formats.pictures.decoding import decode
    from minewise.formats.pictures.seeing import see

    sighting = see(decode(data))
    return Contents(position=sighting.to_position(), sighting=sighting)
