"""The manual's page on the command line is true of the real command."""

import re
import subprocess
import sys
from pathlib import Path

from typer.main import get_command

from minewise.cli.app import app

PAGE = (Path(__file__).parents[2] / "docs/programmers/command-line.md").read_text(encoding="utf-8")
COMMANDS = get_command(app).commands


def parameters(command):
    """A command's own, and those of its subcommands."""
    yield from command.params
    for inner in getattr(command, "commands", {}).values():
        yield from parameters(inner)


def test_the_synopsis_has_exactly_the_commands_and_their_options():
    [synopsis] = re.findall(r"(?s)```text\n(.*?)```", PAGE)
    usages = re.findall(r"minewise (\w+)(.*(?:\n .*)*)", synopsis)
    assert {name: set(re.findall(r"(?<=[\[|])-[\w-]+", usage)) for name, usage in usages} == {
        name: {flag for each in parameters(command) for flag in each.opts if flag.startswith("-")}
        for name, command in COMMANDS.items()
    }


def test_the_page_names_exactly_the_variables():
    options = [*parameters(COMMANDS["play"]), *parameters(COMMANDS["serve"])]
    assert set(re.findall(r"MINEWISE_(\w+)", PAGE)) == {option.name.upper() for option in options}


def test_the_example_prints_what_it_shows():
    [(line, shown)] = re.findall(r"(?s)```console\n\$ (.*?)\n(.*?)```", PAGE)
    script = line.replace("minewise", f'"{sys.executable}" -m minewise')
    assert subprocess.check_output(["sh", "-ec", script], text=True, timeout=60).split() == shown.split()
