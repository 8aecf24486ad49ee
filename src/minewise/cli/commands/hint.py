"""`minewise hint`."""

import json

from rich.console import Console

from minewise.cli.errors import print_warning
from minewise.cli.files import load
from minewise.cli.options import JsonOption, MinesOption, PositionArgument
from minewise.cli.proof import print_steps
from minewise.cli.reports import NOTHING_LEFT, NOTHING_PROVED, join_warnings, report_hint
from minewise.coach.analysis import explain_no_odds
from minewise.coach.hints import Verdict, find_hint
from minewise.formats import read_position


def hint(file: PositionArgument, mines: MinesOption = None, as_json: JsonOption = False) -> None:
    """Show the simplest next move, and why it is right."""
    contents = load(file, read_position, mines=mines)
    position = contents.position
    assert position is not None
    found = find_hint(position)
    warning = join_warnings(contents, explain_no_odds(position))
    print_warning(warning)
    nothing = NOTHING_LEFT if contents.counted else NOTHING_PROVED
    if as_json:
        print(json.dumps((report_hint(found) if found else nothing) | {"warning": warning or None}))
    elif found:
        console = Console(highlight=False)
        if found.verdict is not Verdict.GUESS:
            console.print(found.headline, style="bold", end="\n\n")
        print_steps(console, position, found)
    else:
        print(nothing["text"])
