"""Works out a file's format, and reads it."""

from dataclasses import replace

from minewise.core.errors import MinewiseError
from minewise.formats.catalogue import FORMATS, Format, format_by_extension
from minewise.formats.contents import Contents, Likeness
from minewise.formats.errors import UnreadableFileError
from minewise.formats.limits import MAX_BYTES, MAX_MEGABYTES
from minewise.formats.replay import Replay


def read_contents(data: bytes, name: str | None = None) -> Contents:
    """Read a board, a position or a replay. The file's name is only a hint at its format.

    Raises `UnreadableFileError`, naming the likeliest format and the place at fault.
    """
    if len(data) > MAX_BYTES:
        raise UnreadableFileError(f"The file is larger than {MAX_MEGABYTES} MB, which is the limit.")
    faults = []
    for candidate in _list_candidates(data, format_by_extension(name or "")):
        try:
            return replace(candidate.read(data), format=candidate.name)
        except MinewiseError as error:
            faults.append(f"Cannot read this as {candidate.title}. {error}")
    if faults:
        raise UnreadableFileError(faults[0])
    if not data:
        raise UnreadableFileError("The file is empty.")
    titles = ", ".join(sorted((entry.title for entry in FORMATS.values()), key=str.lower))
    raise UnreadableFileError(f"This is not a board, position or replay in a known format ({titles}).")


def read_replay(data: bytes, name: str | None = None) -> Replay:
    """As `read_contents`, but a board or a position is refused with a message that says which it is."""
    contents = read_contents(data, name)
    if contents.replay is None:
        raise wrong_kind(contents, "a replay")
    return contents.replay


def wrong_kind(contents: Contents, wanted: str) -> UnreadableFileError:
    return UnreadableFileError(f"This is a {contents.kind} ({FORMATS[contents.format].title}), not {wanted}.")


def _list_candidates(data: bytes, named: Format | None) -> list[Format]:
    """Formats whose signature the data bears, then the one named, then any that it could be."""
    likeness = {entry: entry.recognise(data) for entry in FORMATS.values()}
    candidates = [entry for entry in likeness if likeness[entry] or entry is named]
    # The hex form has no extension of its own, and often borrows that of MBF.
    if named is FORMATS["mbf"] and not likeness[named] and likeness[FORMATS["mbf-hex"]]:
        named = FORMATS["mbf-hex"]
    return sorted(candidates, key=lambda entry: (likeness[entry] is not Likeness.SIGNED, entry is not named))
