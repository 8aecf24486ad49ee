"""`minewise puzzles`."""

import json
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import Annotated

import typer

from minewise.cli.options import JsonOption, SeedOption
from minewise.cli.progress import show_progress
from minewise.cli.reports import in_reading_order
from minewise.core.position import mines_of
from minewise.text.wording import to_text
from minewise.training.explaining import word_answer, word_task
from minewise.training.mining import generate_puzzles
from minewise.training.puzzle import Puzzle
from minewise.training.themes import Theme

MOST_PUZZLES = 10_000
_SIGNS = str.maketrans({"H": "#", "0": "."})


def puzzles(
    theme: Annotated[
        str | None,
        typer.Option(metavar="NAME", show_default="a mix", help="One of those that --list prints."),
    ] = None,
    count: Annotated[int, typer.Option(metavar="N", min=1, max=MOST_PUZZLES, help="How many puzzles.")] = 10,
    seed: SeedOption = None,
    list_themes: Annotated[bool, typer.Option("--list", help="Print the themes instead.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Print a worksheet of puzzles from real play, with the answers at the end."""
    themes = list(Theme) if theme is None else [Theme(theme.strip().lower())]
    if list_themes:
        for listed in themes:
            title = to_text(listed.label)
            print(json.dumps({"theme": listed, "title": title}) if as_json else f"{listed:17}{title}")
        return
    mined = islice(generate_puzzles(Random(seed), themes), count)
    if as_json:
        for puzzle in mined:
            print(to_json(puzzle))
        return
    sheet = []
    with show_progress("Playing", count) as advance:
        for puzzle in mined:
            sheet.append(puzzle)
            advance(1)
    print(*_generate_worksheet(sorted(sheet, key=Puzzle.estimate_rating)), sep="\n")


def to_json(puzzle: Puzzle) -> str:
    return json.dumps(
        {
            "position": puzzle.text,
            "theme": puzzle.theme,
            "safe": in_reading_order(puzzle.safe),
            "mines": in_reading_order(puzzle.mines | puzzle.position.known_mines),
            "guesses": in_reading_order(puzzle.guesses),
            "rating": puzzle.estimate_rating(),
        }
    )


def _generate_worksheet(sheet: Sequence[Puzzle]) -> Iterator[str]:
    yield "Minesweeper puzzles"
    yield ""
    yield "A number counts the mines among the eight squares that touch it."
    yield "# is a covered square, F a flagged mine, and . an open square that touches no mine."
    for number, puzzle in enumerate(sheet, 1):
        position = puzzle.position
        yield f"\nPuzzle {number}. {to_text(word_task(puzzle))}"
        yield f"Mines not yet flagged: {mines_of(position) - len(position.known_mines)}\n"
        yield "      " + "  ".join(str(x + 1) for x in range(position.width))
        yield "    +" + "---" * position.width + "+"
        for y, row in enumerate(puzzle.rows, 1):
            yield f"{y:3} | {'  '.join(row.translate(_SIGNS))} |"
        yield "    +" + "---" * position.width + "+"
    # The form feed puts the answers on a page of their own.
    yield "\n\f\nAnswers\n"
    for number, puzzle in enumerate(sheet, 1):
        yield f"{number}. {to_text(puzzle.theme.label)}. {to_text(word_answer(puzzle))}"
