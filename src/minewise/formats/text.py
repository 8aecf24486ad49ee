"""Turns a text file's bytes into text, whichever editor saved it."""

import codecs

from minewise.core.errors import MinewiseError

# UTF-32 comes first because its little-endian mark begins with that of UTF-16.
_ENCODINGS_BY_MARK = {
    codecs.BOM_UTF32_LE: "UTF-32",
    codecs.BOM_UTF32_BE: "UTF-32",
    codecs.BOM_UTF16_LE: "UTF-16",
    codecs.BOM_UTF16_BE: "UTF-16",
}


class UnreadableFileError(MinewiseError):
    """A file that cannot be read, or is not what it should be."""


def decode_text(data: bytes) -> str:
    """Decode UTF-8, UTF-16 or UTF-32, and anything else as Windows-1252.

    Raises `UnreadableFileError` for binary data and for wide text that is cut off.
    """
    if wide := _wide_encoding(data):
        try:
            text = data.decode(wide)
        except UnicodeDecodeError as error:
            raise UnreadableFileError(
                f"This is not text, or is {wide} damaged at byte {error.start}."
            ) from None
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            # Boards are ASCII, so a wrong guess at the code page can spoil only a title.
            text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    if "\0" in text:
        raise UnreadableFileError("This is binary data, not text.")
    return text


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _ENCODINGS_BY_MARK.items():
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero that is half of each ASCII character.
    for encoding, high_bytes in (("UTF-16-LE", data[1::2]), ("UTF-16-BE", data[::2])):
        if 2 * high_bytes.count(0) > len(high_bytes):
            return encoding
    return None
