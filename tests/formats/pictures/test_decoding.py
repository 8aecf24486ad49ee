"""A picture gives the same reading however it was saved, or is refused with the cause."""

import struct
import zlib

import pytest
from PIL import ExifTags, Image

from minewise.formats import UnreadableFileError, read_contents, read_replay
from minewise.formats.pictures.decoding import decode
from tests.formats.pictures.drawing import draw, play, save

ROWS = play(3, 9, 8)[1]
IMAGE = draw(ROWS)


def save_turned():
    notes = Image.Exif()
    notes[ExifTags.Base.Orientation] = 6
    return save(IMAGE.rotate(90, expand=True), "JPEG", exif=notes)


def save_with_clear_margin():
    clear = Image.new("RGBA", (IMAGE.width + 200, IMAGE.height + 200))
    clear.paste(IMAGE, (100, 100))
    return save(clear)


WAYS = {
    "webp": lambda: save(IMAGE, "WEBP"),
    "progressive": lambda: save(IMAGE, "JPEG", progressive=True),
    "cmyk": lambda: save(IMAGE.convert("CMYK"), "JPEG"),
    "turned": save_turned,
    "palette": lambda: save(IMAGE.quantize(64), transparency=bytes([255] * 64)),
    "grey": lambda: save(IMAGE.convert("L")),
    "16 bits": lambda: save(IMAGE.convert("L").convert("I").point(lambda level: level * 257).convert("I;16")),
    "clear margin": save_with_clear_margin,
    "animated": lambda: save(IMAGE, save_all=True, append_images=[IMAGE.rotate(180)]),
}


@pytest.mark.parametrize("way", WAYS)
def test_every_way_of_saving_reads_the_same(way):
    contents = read_contents(WAYS[way](), "misnamed.avf")
    assert (contents.format, contents.sighting.rows) == ("picture", ROWS)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_picture_that_is_cut_short_is_refused(kind):
    data = save(IMAGE, kind)
    for length in (12, 40, len(data) // 2):
        with pytest.raises(UnreadableFileError, match="It is damaged, or was cut short"):
            read_contents(data[:length])


@pytest.mark.parametrize("size", [(8000, 5001), (10_001, 10), (60_000, 60_000)])
def test_too_many_pixels_are_refused_from_the_header_alone(size):
    data = save(Image.new("RGB", (1, 1)))
    header = b"IHDR" + struct.pack(">II", *size) + data[24:29]
    with pytest.raises(UnreadableFileError, match="may have 40 million pixels, and 10,000 a side"):
        decode(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


def test_a_picture_among_replays_is_refused_unread():
    with pytest.raises(UnreadableFileError, match="This is a picture, not a replay"):
        read_replay(save(IMAGE)[:20])


@pytest.mark.parametrize("kind", ["GIF", "BMP", "TIFF", "AVIF"])
def test_another_kind_of_picture_is_named(kind):
    with pytest.raises(UnreadableFileError, match="Save it as PNG, JPEG or WebP"):
        read_contents(save(IMAGE.reduce(8), kind))
