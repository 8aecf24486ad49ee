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
from minewise.formats.replay import start_game
from minewise.reviewing import whole_game as coach
from minewise.reviewing.hesitations import MOST_TOLD
from minewise.reviewing.judging import Judgement
from minewise.text.numbers import capital, percent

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
    """Judge each move of a replay, and tell mistakes from bad luck."""
    replay = load(file, read_replay, game=game)
    result = coach.review(coach.generate_steps(start_game(replay.layout), replay.moves))
    if as_json:
        print(json.dumps(report_review(result)))
        return
    console = Console(highlight=False, markup=False)
    console.print(result.text, style="bold", soft_wrap=not console.is_terminal)
    if replay.warning:
        console.print(replay.warning)
    if result.moves:
        _print_figures(console, result)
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


def _print_fatal_proof(console: Console, replay: Replay, result: coach.Review) -> None:
    last = result.moves[-1]
    if last.hit_mine and last.hint:
        steps = coach.generate_steps(start_game(replay.layout), replay.moves)
        before, _, _ = next(islice(steps, last.index, None))
        console.print(f"\nBefore the last move: {last.hint.headline}", style="bold")
        print_steps(console, position_of(before), last.hint)


def _seconds(milliseconds: int) -> str:
    return f"{milliseconds / 1000:.1f} s"
