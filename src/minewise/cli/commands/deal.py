"""`minewise deal`."""

import json
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Annotated

import typer
from rich.console import Console
from rich.text import Text

from minewise.cli.drawing import draw_layout
from minewise.cli.files import STANDARD_STREAM, encode_for, label_file, to_printable, write_file
from minewise.cli.options import BoardArgument, JsonOption, SeedOption, StartOption, parse_start
from minewise.cli.progress import show_progress
from minewise.core.errors import MinewiseError
from minewise.core.figures import Units
from minewise.core.grid import describe
from minewise.core.size import Size
from minewise.dealer.bbbv import parse_bbbv
from minewise.dealer.grade import Grade
from minewise.formats import Contents
from minewise.formats.catalogue import format_by_extension
from minewise.formats.writing import list_caveats
from minewise.library import playing


def deal(
    board: BoardArgument,
    no_guess: Annotated[bool, typer.Option("--no-guess", help="Only boards that need no guess.")] = False,
    grade: Annotated[
        Grade | None, typer.Option(case_sensitive=False, help="Only no-guess boards that are this hard.")
    ] = None,
    bbbv: Annotated[
        str | None,
        typer.Option(
            "--3bv",
            metavar="N-M",
            help="Only boards that take this many clicks without flags.",
        ),
    ] = None,
    start: StartOption = None,
    seed: SeedOption = None,
    count: Annotated[int, typer.Option(metavar="N", min=1, help="How many boards.")] = 1,
    output: Annotated[
        str,
        typer.Option("-o", metavar="FILE", help="Where to write them. A .mbf or .mine file holds one board."),
    ] = STANDARD_STREAM,
    as_json: JsonOption = False,
) -> None:
    """Deal boards whose first open is an opening."""
    size = Size.parse(board)
    first = parse_start(start, size.grid)
    wanted = None if bbbv is None else parse_bbbv(bbbv)
    target = format_by_extension(Path(output).suffix)
    if target and (count > 1 or as_json):
        option = "--json" if as_json else "--count"
        raise MinewiseError(
            f"{option} cannot go into {label_file(output)}, whose extension means {target.title}."
        )
    random = Random(seed)
    boards = []
    # Nothing is written until all are dealt, so a failure leaves an existing file as it was.
    with show_progress("Dealing", count) as advance:
        for _ in range(count):
            boards.append(
                playing.deal(board, no_guess=no_guess, grade=grade, start=first, seed=random, bbbv=wanted)
            )
            advance(1)

    if target:
        contents = Contents(boards[0].layout, start=first)
        write_file(output, encode_for(output, contents, target.name))
        print(to_printable(f"Wrote {label_file(output)}."), *list_caveats(contents, target.name), sep="\n")
        return
    lines = (Text(_to_json(dealt)) for dealt in boards) if as_json else _describe(size, boards)
    if output != STANDARD_STREAM:
        write_file(output, "".join(f"{line}\n" for line in lines))
        return
    console = Console(soft_wrap=True)
    show = console.print if console.is_terminal else print
    for line in lines:
        show(line)


def _to_json(board: playing.Board) -> str:
    return json.dumps({"rows": board.layout.rows, "start": board.start, "grade": board.grade})


def _describe(size: Size, boards: list[playing.Board]) -> Iterator[Text]:
    for number, board in enumerate(boards):
        if number:
            yield Text()
        kind = f", no-guess ({board.grade})" if board.grade else ""
        yield Text(f"{size}{kind}, 3BV {Units(board.layout).total}, start at {describe(board.start)}", "bold")
        yield from draw_layout(board.layout, board.start)
