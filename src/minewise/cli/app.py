"""The `minewise` command: its subcommands, and the one place where errors become messages."""

import gc
import os
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from minewise.cli.commands.backup import backup
from minewise.cli.commands.convert import convert
from minewise.cli.commands.deal import deal
from minewise.cli.commands.hint import hint
from minewise.cli.commands.import_replays import import_replays
from minewise.cli.commands.inspect import inspect
from minewise.cli.commands.people import groups, players
from minewise.cli.commands.play import play
from minewise.cli.commands.puzzles import puzzles
from minewise.cli.commands.review import review
from minewise.cli.commands.serve import serve
from minewise.cli.commands.simulate import simulate
from minewise.cli.commands.solve import solve
from minewise.cli.errors import BAD_INPUT, print_error
from minewise.cli.help import PlainCommand, PlainGroup
from minewise.core.errors import MinewiseError

app = typer.Typer(
    cls=PlainGroup,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for server in (play, serve):
    # Each of their options can also be set in the environment, as MINEWISE_PORT sets --port.
    app.command(cls=PlainCommand, context_settings={"auto_envvar_prefix": "MINEWISE"})(server)
for command in (backup, deal, solve, hint, puzzles, simulate, inspect, review, convert):
    app.command(cls=PlainCommand)(command)
app.command("import", cls=PlainCommand)(import_replays)
app.add_typer(players, name="players")
app.add_typer(groups, name="groups")


def _show_version(asked: bool) -> None:
    if asked:
        print(f"minewise {version('minewise')}")
        raise typer.Exit


@app.callback()
def describe(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Minesweeper in the browser, with an exact solver. With no command, starts the game."""


def main() -> None:
    # By default the collector runs many times over loaded modules and a replay's events, all still in use.
    gc.set_threshold(50_000)
    try:
        status = app(_with_default_command(sys.argv[1:]), prog_name="minewise", standalone_mode=False)
        sys.stdout.flush()
    except typer.TyperException as error:
        status = _refuse(error.format_message())
    except MinewiseError as error:
        status = _refuse(str(error))
    except OSError as error:
        # Python would try to flush the rest again as it exits, and complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1 if isinstance(error, BrokenPipeError) else _refuse(f"{error.strerror or error}.")
    sys.exit(status)


def _with_default_command(arguments: list[str]) -> list[str]:
    names_a_command = arguments and (
        not arguments[0].startswith("-") or arguments[0] in ("-h", "--help", "--version")
    )
    return arguments if names_a_command else ["play", *arguments]


def _refuse(message: str) -> int:
    print_error(message)
    return BAD_INPUT
