"""The table of formats."""

from collections.abc import Callable
from dataclasses import dataclass

from minewise.formats import (
    avf,
    evf,
    evf_writer,
    mbf,
    mbf_hex,
    mine_text,
    mvf,
    rawvf,
    rawvf_writer,
    rmv,
    rows,
)
from minewise.formats.contents import Contents, Likeness


@dataclass(frozen=True)
class Format:
    name: str
    title: str
    """What messages call it."""
    extensions: tuple[str, ...]
    recognise: Callable[[bytes], Likeness]
    read: Callable[[bytes], Contents]
    write: Callable[[Contents], bytes] | None = None


FORMATS = {
    entry.name: entry
    for entry in (
        Format("rmv", "RMV", ("rmv",), rmv.recognise, rmv.read),
        Format("avf", "AVF", ("avf",), avf.recognise, avf.read),
        Format("rawvf", "RAWVF", ("rawvf",), rawvf.recognise, rawvf.read, rawvf_writer.write),
        Format("mine", ".mine", ("mine",), mine_text.recognise, mine_text.read, mine_text.write),
        Format("rows", "plain rows", (), rows.recognise, rows.read),
        Format("mbf-hex", "MBF hex", (), mbf_hex.recognise, mbf_hex.read),
        Format("mbf", "MBF", ("mbf", "abf"), mbf.recognise, mbf.read, mbf.write),
        Format("evf", "EVF", ("evf",), evf.recognise, evf.read, evf_writer.write),
        Format("mvf", "MVF", ("mvf",), mvf.recognise, mvf.read),
    )
}
"""Among formats that a file resembles equally, the earlier is tried first."""
WRITTEN = [name for name, entry in FORMATS.items() if entry.write]


def format_by_extension(name: str) -> Format | None:
    """`name` is a file's name, or an extension alone."""
    extension = name.rpartition(".")[2].lower()
    return next((entry for entry in FORMATS.values() if extension in entry.extensions), None)
