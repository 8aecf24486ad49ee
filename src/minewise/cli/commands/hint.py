"""`minewise hint`."""

import json

from rich.console import Console

from minewise.cli.errors import print_warning
from minewise.cli.options import CutOption, JsonOption, MinesOption, PositionArgument
from minewise.cli.positions import EITHER_WAY, IF_WHOLE, NOT_WHOLE, join_warnings, load_position
from minewise.cli.proof import print_steps
from minewise.cli.reports import NOTHING_LEFT, NOTHING_PROVED, Report, report_hint
from minewise.cli.sighting import print_sighting
from minewise.coach.analysis import ask_if_whole, explain_no_odds
from minewise.coach.hints import Hint, Verdict, find_hint
from minewise.core.position import Position, is_complete
from minewise.core.sides import in_order

_Hinted = tuple[Position, Hint | None]


def hint(
    file: PositionArgument, mines: MinesOption = None, cut: CutOption = None, as_json: JsonOption = False
) -> None:
    """Show the simplest next move, and why it is right."""
    contents = load_position(file, mines, cut)
    position = contents.position
    assert position is not None
    console = Console(highlight=False)
    if not as_json:
        print_sighting(console, contents)
    # An estimate assumes that the board goes on, which nobody has said of one that may be whole.
    found = find_hint(position, estimates=not contents.may_be_whole)
    whole = ask_if_whole(position, _find) if contents.may_be_whole else None
    warning = join_warnings(contents, explain_no_odds(position))
    print_warning(warning)
    if as_json:
        more = {
            "density": found and found.density,
            "cut": in_order(position.cut),
            "if_whole": whole and _report(*whole),
            "warning": warning or None,
        }
        print(json.dumps(_report(position, found) | more))
        return
    if contents.may_be_whole:
        console.print(EITHER_WAY, style="underline")
    _print(console, position, found)
    if contents.may_be_whole:
        console.print()
        console.print(IF_WHOLE if whole else NOT_WHOLE, style="underline" if whole else "")
    if whole and found and _is_same(found, whole[1]):
        console.print("The hint is the same.")
    elif whole:
        _print(console, *whole)


def _find(position: Position) -> _Hinted:
    return position, find_hint(position)


def _is_same(found: Hint, other: Hint | None) -> bool:
    return other is not None and other.text == found.text


def _report(position: Position, found: Hint | None) -> Report:
    return report_hint(found) if found else NOTHING_LEFT if is_complete(position) else NOTHING_PROVED


def _print(console: Console, position: Position, found: Hint | None) -> None:
    if found is None:
        print(_report(position, found)["text"])
        return
    if found.verdict is not Verdict.GUESS:
        console.print(found.headline, style="bold", end="\n\n")
    print_steps(console, position, found)
