"""The ways in which a file is refused."""

from minewise.core.errors import MinewiseError


class UnreadableFileError(MinewiseError):
    """A file that is damaged, too large, or not what it should be."""


class AmbiguousTextError(UnreadableFileError):
    """Text that can be read in two ways that differ."""


class SecondBoardError(AmbiguousTextError):
    """Text that holds more than one board."""

    def __init__(self, line: int) -> None:
        super().__init__(f"Line {line} has a second board. Give one board at a time.")


class UnwritableFileError(MinewiseError):
    """Something that the format asked for cannot hold."""
