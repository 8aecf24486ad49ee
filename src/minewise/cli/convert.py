"""`minewise convert`."""

import sys
from typing import Annotated

import typer

from minewise.cli.files import STANDARD_STREAM, label_file, load_contents, to_printable, write_file
from minewise.core.errors import MinewiseError
from minewise.formats import UnwritableFileError, write_contents
from minewise.formats.writing import generate_caveats


def convert(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A board, position or replay, or - to read it in.")
    ],
    out: Annotated[
        str,
        typer.Argument(metavar="OUT", help="A name ending in .mbf, .mine, .rawvf or .evf, or - to print."),
    ],
    to: Annotated[
        str | None,
        typer.Option(metavar="FORMAT", show_default="OUT's extension", help="mbf, mine, rawvf or evf."),
    ] = None,
) -> None:
    """Write a board, position or replay in another format."""
    if out == STANDARD_STREAM and to is None:
        raise MinewiseError("Printing needs a format: add --to with mbf, mine, rawvf or evf.")
    contents = load_contents(file)
    try:
        data = write_contents(contents, to or out)
    except UnwritableFileError as error:
        raise UnwritableFileError(f"{label_file(file if to else out)}: {error}") from None
    if out == STANDARD_STREAM:
        sys.stdout.buffer.write(data)
        return
    write_file(out, data)
    print(to_printable(f"Wrote {label_file(out)}."), *generate_caveats(contents, to or out), sep="\n")
