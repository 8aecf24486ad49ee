"""Brings a Minewise export into the history of the player of `minewise play`."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from minewise.core.errors import MinewiseError
from minewise.play.history.replay_import import ImportTally, RefusedFile
from minewise.play.players.identity import LOCAL_PLAYER
from minewise.play.transfer.export_lines import ArchiveError, check_start
from minewise.play.transfer.importing import Import
from minewise.store.database import Database
from minewise.workers.pool import Arguments, Result


def is_export(name: str) -> bool:
    """Whether a file is an export. An unreadable one is left to the reader of replays, which says why."""
    try:
        if not Path(name).is_file():
            return False
        with Path(name).open("rb") as file:
            check_start(file)
    except (OSError, ArchiveError):
        return False
    return True


def import_export(
    database: Database, name: str, tally: ImportTally, advance: Callable[[float], None]
) -> None:
    """Import an export. `advance` is given shares of the file, which come to 1."""

    async def follow(work: Import) -> None:
        shown = 0.0
        try:
            async for share in work.generate_progress():
                advance(share - shown)
                shown = share
        finally:
            advance(1 - shown)

    try:
        with Path(name).open("rb") as file:
            asyncio.run(follow(work := Import(database, LOCAL_PLAYER, file, None, _run_here)))
    except ArchiveError as error:
        tally.refuse(RefusedFile.of(name, error))
    except OSError as error:
        cause = MinewiseError(f"It cannot be read, or held in the temporary folder: {error.strerror}.")
        tally.refuse(RefusedFile.of(name, cause))
    else:
        tally.imported += work.result.added
        tally.duplicates += work.result.games - work.result.added


async def _run_here(function: Callable[[*Arguments], Result], /, *arguments: *Arguments) -> Result:
    return function(*arguments)
