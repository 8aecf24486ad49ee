"""`minewise hint`."""

import json

from rich.console import Console

from minewise.cli.files import load_position
from minewise.cli.options import JsonOption, PositionArgument
from minewise.cli.proof import print_steps
from minewise.cli.reports import NOTHING_LEFT, report_hint
from minewise.coach.hints import Verdict, find_hint


def hint(file: PositionArgument, as_json: JsonOption = False) -> None:
    """Show the simplest next move, and why it is right."""
    position = load_position(file)
    found = find_hint(position)
    if as_json:
        print(json.dumps(report_hint(found) if found else NOTHING_LEFT))
    elif found:
        console = Console(highlight=False)
        if found.verdict is not Verdict.GUESS:
            console.print(found.headline, style="bold", end="\n\n")
        print_steps(console, position, found)
    else:
        print(NOTHING_LEFT["text"])
