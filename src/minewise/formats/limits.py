"""How much a file may hold. Within these limits, reading takes time and memory in step with its length."""

from collections.abc import Iterator

from minewise.formats.errors import UnreadableFileError

MAX_MEGABYTES = 16
MAX_BYTES = MAX_MEGABYTES << 20
MAX_PICTURE_MEGABYTES = 64
"""More than a 5K screenshot takes with no compression at all."""
MAX_PICTURE_BYTES = MAX_PICTURE_MEGABYTES << 20
MAX_EVENTS = 500_000
MAX_LINES = 1_000_000
MAX_GAMES = 10_000
MAX_PASTED_BYTES = 1 << 20
"""The longest pasted text: room for the largest board in the longest notation."""
MAX_PASTED_LINES = 70_000
"""The most pasted lines: room for a line a square."""
LONGEST_LINE = 5000
"""The longest typed row: room for the widest board, with padding around each square."""
MAX_NAME_LENGTH = 200
MAX_MEGAPIXELS = 40
"""The largest picture. A 5K screen has 15 million pixels, and an 8K one 33 million."""
MAX_PICTURE_SIDE = 10_000
MAX_PICTURED_SQUARES = 100
"""The longest side of a board in a picture."""


def check_file_size(size: int, megabytes: int = MAX_MEGABYTES) -> None:
    if size > megabytes << 20:
        raise UnreadableFileError(f"The file is larger than {megabytes} MB, which is the limit.")


def check_event_count(count: int) -> None:
    if count > MAX_EVENTS:
        raise UnreadableFileError(f"It has more than {MAX_EVENTS:,} events, which is the limit.")


def generate_event_turns() -> Iterator[int]:
    """Drive a loop over events that ends itself, and raise if it passes the limit first."""
    yield from range(MAX_EVENTS + 1)
    check_event_count(MAX_EVENTS + 1)
