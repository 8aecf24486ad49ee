"""`minewise import`."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from minewise.cli.commands.play import DatabaseOption
from minewise.cli.errors import BAD_INPUT, print_error
from minewise.cli.files import generate_names
from minewise.cli.options import JsonOption
from minewise.cli.progress import show_progress
from minewise.core.errors import MinewiseError
from minewise.formats import UnreadableFileError
from minewise.formats.archives import Member, list_members
from minewise.formats.parsing.dates import from_microseconds
from minewise.text.numbers import counted


def import_replays(
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH...", help="Exports, replays, folders, zips or EVFS sets.")
    ],
    database: DatabaseOption = None,
    as_json: JsonOption = False,
) -> None:
    """Add an export, or other programs' replays, to your history."""
    # The other commands should not wait for the database libraries to load.
    from minewise.cli.exports import import_export, is_export
    from minewise.play.history import replay_import
    from minewise.play.players.account import enrol_locally
    from minewise.play.players.identity import LOCAL_PLAYER
    from minewise.store.database import Database

    tally = replay_import.ImportTally()
    names = list(generate_names(paths))
    exports = list(filter(is_export, names))
    replays = [name for name in names if name not in exports]
    total = len(exports) + sum(1 for _ in _generate_members(replays))
    with closing(Database(database)) as opened, show_progress("Importing", total) as advance:
        enrol_locally(opened)
        for name in exports:
            import_export(opened, name, tally, advance)
        for portion in replay_import.generate_portions(_generate_members(replays)):
            replay_import.save_portion(
                opened, LOCAL_PLAYER, replay_import.read_portion(portion, None), None, tally
            )
            advance(sum(file.share for file in portion))
    for refusal in tally.refusals:
        print_error(f"{refusal.file}: {refusal.reason}")
    if as_json:
        print(json.dumps(asdict(tally)))
    else:
        imported = counted(tally.imported, "game" if exports else "replay")
        print(f"Imported {imported}. Already there: {tally.duplicates:,}. Refused: {tally.refused:,}.")
        if tally.corrected:
            print(f"Corrected the mode or the name of {counted(tally.corrected, 'game')} already there.")
    if tally.refused:
        raise typer.Exit(BAD_INPUT)


def _generate_members(names: list[str]) -> Iterator[Member]:
    """The files to import. Each can be read until the next is asked for."""
    for name in names:
        with ExitStack() as stack:
            try:
                path = Path(name)
                modified = from_microseconds(path.stat().st_mtime_ns // 1000)
                members = list_members(stack.enter_context(path.open("rb")), name, modified)
            except (OSError, MinewiseError) as error:
                reason = (
                    f"{error.strerror or 'It is not a file'}." if isinstance(error, OSError) else str(error)
                )
                members = [Member(name, None, partial(_refuse, reason))]
            yield from members


def _refuse(reason: str) -> NoReturn:
    raise UnreadableFileError(reason)
