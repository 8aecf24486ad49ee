"""The table of formats.

The commands, the page's file opener and download buttons, and the fuzzer all work from it. To add a format:

1. Write a module in `boards/` or `replays/` with the functions of a `Format`. `boards/mbf.py` is a short one.
   `read` raises `UnreadableFileError` with the byte or line at fault, and `write` `UnwritableFileError`.
   `Cursor` walks through bytes, `read_signs` works out what a `SignGrid` means, and `play` turns the mouse
   events of a `Recording` into moves.
2. Add its row to `FILES`, whose functions are given bytes, or to `NOTATIONS`, whose are given `Pasted` text.
3. For a replay, add a builder to `REPLAYS` in `tests/formats/builders.py`. The tests then read its file, cut
   it short and damage it.
4. List it in the manual, and in `web/templates/analysis/ways.html`.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from minewise.formats.boards import (
    arrays,
    jsminesweeper,
    mbf,
    mbf_hex,
    mine_text,
    minegauler,
    pttacg,
    rows,
    spoilers,
    tatham,
    tatham_save,
)
from minewise.formats.contents import Contents, Likeness
from minewise.formats.pasted.source import Pasted
from minewise.formats.pictures import picture
from minewise.formats.replays import avf, evf, evf_writer, evfs, mvf, rawvf, rawvf_writer, rmv

Source = TypeVar("Source", bytes, Pasted)


@dataclass(frozen=True)
class Format(Generic[Source]):
    name: str
    title: str
    """What messages call it."""
    extensions: tuple[str, ...]
    recognise: Callable[[Source], Likeness]
    read: Callable[[Source], Contents]
    write: Callable[[Contents], bytes] | None = None
    """The writer, if any. A format that is written has its name as its first extension."""
    caveats: Callable[[Contents], Iterable[str]] = lambda _: ()
    """Sentences on what a written file leaves out."""


FILES: tuple[Format[bytes], ...] = (
    Format("rmv", "RMV", ("rmv",), rmv.recognise, rmv.read),
    Format("avf", "AVF", ("avf",), avf.recognise, avf.read),
    Format(
        "rawvf", "RAWVF", ("rawvf",), rawvf.recognise, rawvf.read, rawvf_writer.write, rawvf_writer.caveats
    ),
    Format("mbf", "MBF", ("mbf", "abf"), mbf.recognise, mbf.read, mbf.write, mbf.caveats),
    Format("evf", "EVF", ("evf",), evf.recognise, evf.read, evf_writer.write, evf_writer.caveats),
    Format("evfs", "EVFS", ("evfs",), evfs.recognise, evfs.read),
    Format("mvf", "MVF", ("mvf",), mvf.recognise, mvf.read),
    Format("picture", "a picture", ("png", "jpg", "jpeg", "webp"), picture.recognise, picture.read),
)
"""What programs write. Of formats that a file resembles equally, the earlier is tried first."""
NOTATIONS: tuple[Format[Pasted], ...] = (
    Format(
        "mine", ".mine", ("mine",), mine_text.recognise, mine_text.read, mine_text.write, mine_text.caveats
    ),
    Format("pttacg", "a PTTACGfans link", (), pttacg.recognise, pttacg.read),
    Format("tatham", "a Tatham game ID", (), tatham.recognise, tatham.read),
    Format("tatham-save", "a Tatham save", (), tatham_save.recognise, tatham_save.read),
    Format("jsminesweeper", "a JSMinesweeper link", (), jsminesweeper.recognise, jsminesweeper.read),
    Format("mgb", "a Minegauler board", ("mgb",), minegauler.recognise, minegauler.read),
    Format("spoilers", "chat spoilers", (), spoilers.recognise, spoilers.read),
    Format("json", "JSON rows", (), arrays.recognise, arrays.read),
    Format("rows", "plain rows", (), rows.recognise, rows.read),
    Format("mbf-hex", "MBF hex", (), mbf_hex.recognise, mbf_hex.read),
)
"""What people type and paste."""
_ALL: tuple[Format[Any], ...] = (*FILES, *NOTATIONS)
FORMATS = {entry.name: entry for entry in _ALL}
WRITTEN = sorted(name for name, entry in FORMATS.items() if entry.write)


def format_by_extension(name: str) -> Format[Any] | None:
    """The format that a file's name, or an extension alone, suggests."""
    extension = name.rpartition(".")[2].lower()
    return next((entry for entry in FORMATS.values() if extension in entry.extensions), None)
