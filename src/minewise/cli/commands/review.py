"""`minewise review`."""

import json
from collections import Counter
from itertools import islice
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table

from minewise.cli.files import load
from minewise.cli.options import GameOption, JsonOption
from minewise.cli.proof import print_steps
from minewise.cli.reports import report_review
from minewise.core.grid import describe
from minewise.core.visible import position_of
from minewise.formats import Replay, read_replay
from minewise.reviewing import whole_game as coach
from minewise.reviewing.efficiency.comparison import Comparison, compare_clicks
from minewise.reviewing.hesitations import MOST_TOLD
from minewise.reviewing.judging import Judgement
from minewise.text.numbers import capital, percent
from minewise.text.wording import to_text

_LABELS = {
    Judgement.PROVED_SAFE: ("proved safe", ""),
    Judgement.FORCED_GUESS: ("forced guess", "cyan"),
    Judgement.NEEDLESS_GUESS: ("needless guess", "yellow"),
    Judgement.BLUNDER: ("blunder", "bold red"),
    Judgement.NOT_JUDGED: ("not judged", "dim"),
}
"""Each judgement's name and style."""


def review(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A replay, or - to read it in.")],
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Judge each move of a replay, tell mistakes from bad luck, and find where clicks were lost."""
    replay = load(file, read_replay, game=game)
    result = coach.review(coach.generate_steps(replay.start, replay.moves))
    comparison = compare_clicks(replay.start, replay.moves)
    if as_json:
        print(json.dumps(report_review(result, comparison)))
        return
    console = Console(highlight=False, markup=False)
    console.print(result.text, style="bold", soft_wrap=not console.is_terminal)
    if replay.warning:
        console.print(replay.warning)
    if result.moves:
        _print_figures(console, result)
        if comparison:
            _print_comparison(console, replay, comparison)
        _print_fatal_proof(console, replay, result)


def _print_figures(console: Console, result: coach.Review) -> None:
    tallies = Counter(move.judgement for move in result.moves)
    console.print(
        " ".join(f"{capital(_LABELS[kind][0])}: {tallies[kind]}." for kind in Judgement if tallies[kind])
    )
    if result.accuracy is not None:
        survival = percent(result.survival)
        console.print(f"Accuracy: {percent(result.accuracy)}. Chance of surviving the guesses: {survival}.")

    moves = Table("Clock", "Move", "Judged", "Why", box=None, pad_edge=False)
    for move in result.moves:
        if move.judgement is not Judgement.PROVED_SAFE:
            label, style = _LABELS[move.judgement]
            judged = label + (", hit a mine" if move.hit_mine else "")
            cells = (_seconds(move.clock_ms), f"{move.kind} {describe(move.square)}", judged)
            moves.add_row(*cells, move.text, style=style)
    waits = Table("Clock", "Hesitation", "What was waiting", box=None, pad_edge=False)
    for wait in result.hesitations[:MOST_TOLD]:
        waits.add_row(_seconds(wait.clock_ms), _seconds(wait.duration_ms), wait.text)
    for table in (moves, waits):
        if table.row_count:
            console.print("", table)


def _print_comparison(console: Console, replay: Replay, comparison: Comparison) -> None:
    console.print(f"\n{to_text(comparison.text)}", style="bold", soft_wrap=not console.is_terminal)
    console.print(to_text(comparison.caveat), style="dim", soft_wrap=not console.is_terminal)
    places = Table("Clock", "Rows", "Columns", "Where clicks were lost", box=None, pad_edge=False)
    for place in comparison.places:
        area, texts = place.area, [place.text, *(reason.text for reason in place.reasons)]
        places.add_row(
            _seconds(replay.moves[place.first].clock_ms),
            _span(area.top, area.bottom),
            _span(area.left, area.right),
            " ".join(map(to_text, texts)),
        )
    if places.row_count:
        console.print("", places)


def _span(first: int, last: int) -> str:
    return f"{first + 1}" if first == last else f"{first + 1} to {last + 1}"


def _print_fatal_proof(console: Console, replay: Replay, result: coach.Review) -> None:
    last = result.moves[-1]
    if last.hit_mine and last.hint:
        steps = coach.generate_steps(replay.start, replay.moves)
        before, _, _ = next(islice(steps, last.index, None))
        console.print(f"\nBefore the last move: {last.hint.headline}", style="bold")
        print_steps(console, position_of(before), last.hint)


def _seconds(milliseconds: int) -> str:
    return f"{milliseconds / 1000:.1f} s"
