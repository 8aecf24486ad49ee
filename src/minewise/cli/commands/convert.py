"""`minewise convert`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from minewise.cli.errors import print_warning
from minewise.cli.files import STANDARD_STREAM, encode_for, label_file, load, to_printable, write_file
from minewise.cli.options import CutOption, GameOption, MinesOption
from minewise.cli.positions import load_position
from minewise.core.errors import MinewiseError
from minewise.formats import choose_game, read_contents
from minewise.formats.catalogue import WRITTEN
from minewise.formats.writing import list_caveats

_CHOICES = ", ".join(WRITTEN)


def convert(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A board, position or replay, or - to read it in.")
    ],
    out: Annotated[str, typer.Argument(metavar="OUT", help="The file to write, or - to print.")],
    to: Annotated[
        str | None,
        typer.Option(metavar="FORMAT", show_default="OUT's extension", help=f"One of {_CHOICES}."),
    ] = None,
    game: GameOption = None,
    mines: MinesOption = None,
    cut: CutOption = None,
) -> None:
    """Write a board, position or replay in another format."""
    if to is not None and to.lower() not in WRITTEN:
        raise MinewiseError(f"--to must be one of {_CHOICES}, not {to!r}.")
    extension = to or Path(out).suffix
    if not extension:
        raise MinewiseError(f"{out!r} has no extension to give the format: add --to with one of {_CHOICES}.")
    if mines is None and cut is None:
        contents = load(file, lambda data, name: choose_game(read_contents(data, name), game))
    else:
        contents = load_position(file, mines, cut)
    data = encode_for(out, contents, extension)
    print_warning(contents.caution)
    if out == STANDARD_STREAM:
        sys.stdout.buffer.write(data)
        return
    write_file(out, data)
    print(to_printable(f"Wrote {label_file(out)}."), *list_caveats(contents, extension), sep="\n")
