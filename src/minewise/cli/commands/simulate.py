"""`minewise simulate`."""

import json
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table

from minewise.cli.options import BoardArgument, JsonOption, SeedOption, StartOption, parse_start
from minewise.cli.progress import show_progress
from minewise.cli.scores import report_score, tabulate_score
from minewise.core.errors import MinewiseError
from minewise.core.grid import describe
from minewise.core.size import Size
from minewise.library.playing import First
from minewise.simulation.boards import Boards, choose_seed
from minewise.simulation.harness import BOT_GAMES, TIMEOUT, run_bots
from minewise.simulation.intervals import wilson_interval
from minewise.simulation.solver_games import Simulation
from minewise.solver.logic import Logic


def simulate(
    board: BoardArgument,
    games: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, show_default=f"{BOT_GAMES} for a bot", help="How many games to play."
        ),
    ] = None,
    seed: SeedOption = None,
    start: StartOption = None,
    first: Annotated[First, typer.Option(help="What the first open is sure to be.")] = "opening",
    logic: Annotated[Logic, typer.Option(help="The strongest reasoning to use.")] = Logic.FULL,
    guess: Annotated[
        bool, typer.Option("--guess", help="When stuck, open the best guess. It uses full logic.")
    ] = False,
    jobs: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, show_default="every core", help="The most processes to use."),
    ] = None,
    bot: Annotated[
        list[str] | None,
        typer.Option(metavar="MODULE:FUNCTION", help="Your bot plays instead. Give two to compare them."),
    ] = None,
    against: Annotated[
        str | None, typer.Option(metavar="BOT", help="Compare it with this bot, such as minewise.")
    ] = None,
    save_losses: Annotated[
        str | None, typer.Option(metavar="FOLDER", help="Write the bot's lost games there, as replays.")
    ] = None,
    timeout: Annotated[
        float | None,
        typer.Option(
            metavar="SECONDS", show_default=str(TIMEOUT), help="The longest a bot may take over a move."
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Have the solver or your own bot play many games, and report how many it wins."""
    size = Size.parse(board)
    seed = choose_seed() if seed is None else seed
    square = parse_start(start, size.grid)
    boards = Boards(size, square, seed, first == "opening")
    jobs = min(jobs or _cores(), _cores())
    table = Table.grid(padding=(0, 2))
    table.add_column(style="dim")
    table.add_row("Board", str(size))
    table.add_row("First open", f"{describe(square)} ({first})")
    if bot:
        bots = [*bot, *([] if against is None else [against])]
        if len(bots) > 2:
            raise MinewiseError("At most two bots can be compared: give --bot twice, or --bot and --against.")
        if guess or logic is not Logic.FULL:
            raise MinewiseError("--logic and --guess are for the solver's own play, and not for --bot.")
        games = games or BOT_GAMES
        with _stopping_on_sigterm(), show_progress("Playing", games * len(bots)) as advance:
            score = run_bots(
                boards, bots, games, jobs, TIMEOUT if timeout is None else timeout, save_losses, advance
            )
        if as_json:
            print(json.dumps(report_score(score, bots)))
        else:
            table.add_row("Seed", str(seed))
            Console(highlight=False).print(table, "", tabulate_score(score, bots))
        return
    if (against, save_losses, timeout) != (None, None, None):
        raise MinewiseError("--against, --save-losses and --timeout need --bot.")
    if games is None:
        raise MinewiseError("Missing option '--games'.")

    won = 0
    results = Simulation(boards, logic, guess).generate_results(games, jobs)
    with _stopping_on_sigterm(), show_progress("Playing", games) as advance, closing(results):
        for played, wins in results:
            won += wins
            advance(played)
    low, high = wilson_interval(won, games)
    if as_json:
        print(json.dumps({"games": games, "won": won, "interval": [low, high], "seed": seed}))
        return
    table.add_row("Play", "full logic, then the best guess" if guess else f"{logic} logic, never guessing")
    table.add_row("Seed", str(seed))
    table.add_row("Won", f"{won:,} of {games:,}")
    table.add_row("Win rate", f"[bold]{won / games:.2%}[/] (95% interval {low:.2%} to {high:.2%})")
    Console(highlight=False).print(table)


@contextmanager
def _stopping_on_sigterm() -> Iterator[None]:
    """Take SIGTERM as Ctrl-C, so that the workers are stopped and the terminal gets its cursor back."""
    usual_handler = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, usual_handler)


def _cores() -> int:
    """The cores that this process may use, where the system can tell."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
