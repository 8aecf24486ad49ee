"""The `minewise` command: its subcommands, and the one place where errors become messages."""

import sys

import typer

from minewise.cli.convert import convert
from minewise.cli.deal import deal
from minewise.cli.hint import hint
from minewise.cli.inspect import inspect
from minewise.cli.play import play
from minewise.cli.review import review
from minewise.cli.serve import serve
from minewise.cli.simulate import simulate
from minewise.cli.solve import solve
from minewise.core.errors import MinewiseError

BAD_INPUT = 2

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
for command in (play, serve, deal, solve, hint, simulate, inspect, review, convert):
    app.command()(command)


@app.callback()
def describe() -> None:
    """Minesweeper in the browser, with an exact solver. With no command, starts the game."""


def main() -> None:
    try:
        status = app(_with_default_command(sys.argv[1:]), prog_name="minewise", standalone_mode=False)
    except typer.TyperException as error:
        status = _refuse(error.format_message())
    except MinewiseError as error:
        status = _refuse(str(error))
    sys.exit(status)


def _with_default_command(arguments: list[str]) -> list[str]:
    names_a_command = arguments and (not arguments[0].startswith("-") or arguments[0] == "--help")
    return arguments if names_a_command else ["play", *arguments]


def _refuse(message: str) -> int:
    print(f"minewise: {' '.join(message.splitlines())}", file=sys.stderr)
    return BAD_INPUT
