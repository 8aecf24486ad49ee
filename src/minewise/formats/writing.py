"""Writes a board, a position or a replay in the format asked for."""

from minewise.core.grid import describe
from minewise.core.layout import Layout
from minewise.core.position import Position
from minewise.formats.catalogue import WRITTEN, format_by_extension
from minewise.formats.contents import Contents
from minewise.formats.errors import UnreadableFileError, UnwritableFileError
from minewise.formats.reading import read_contents
from minewise.formats.replay import Replay


def write_contents(value: Contents | Layout | Position | Replay, name: str) -> bytes:
    """A file's bytes. `name` is a written format's extension, such as `mbf`, or a name that ends in it.

    Raises `UnwritableFileError` for any other name, and if the format cannot hold the value.
    """
    target = format_by_extension(name)
    if target is None or target.write is None:
        known = ", ".join(f".{extension}" for extension in WRITTEN)
        fault = "The name gives no format" if target is None else f"{target.title} is read but not written"
        raise UnwritableFileError(f"{fault}: use one of {known}.")
    contents = _to_contents(value)
    try:
        if any(part and part.grid.holes for part in (contents.layout, contents.position)):
            raise UnwritableFileError("It cannot hold a board with holes.")
        data = target.write(contents)
        _check_reads_back(data, name, contents.replay)
    except UnwritableFileError as error:
        raise UnwritableFileError(f"Cannot write this as {target.title}. {error}") from None
    return data


def list_caveats(contents: Contents, name: str) -> list[str]:
    """What a person should know about the file that `write_contents` makes of these."""
    target = format_by_extension(name)
    if target and (caveats := list(target.caveats(contents))):
        return caveats
    return [f"It holds only the mines: start at {describe(contents.start)}."] if contents.start else []


def _to_contents(value: Contents | Layout | Position | Replay) -> Contents:
    if isinstance(value, Layout):
        return Contents(value)
    if isinstance(value, Position):
        return Contents(position=value, states_cut=True)
    return Contents.from_replay(value) if isinstance(value, Replay) else value


def _check_reads_back(data: bytes, name: str, replay: Replay | None) -> None:
    """Refuse a replay that has outgrown the limits, or holds events that the format plays otherwise."""
    try:
        copy = read_contents(data, name).replay
    except UnreadableFileError as error:
        raise UnwritableFileError(f"The result could not be read back. {error}") from None
    if replay and copy and (copy.status, copy.time_ms) != (replay.status, replay.time_ms):
        raise UnwritableFileError("The game would not play back the same.")
