"""A player's past as a file. Workers write it, a portion at a time."""

from collections.abc import AsyncIterator
from datetime import tzinfo

from anyio.to_thread import run_sync

from minewise.play.history.table import read_history, write_csv
from minewise.play.transfer import export_file, merging
from minewise.store.database import Database
from minewise.workers.pool import RunInWorker

CSV_PORTION = 2000


async def export_player(database: Database, player: str, run: RunInWorker) -> AsyncIterator[bytes]:
    """The profile is read before the first piece is asked for, so that an outage can still be refused."""
    profile, portions = await run_sync(merging.read_profile, database, player)

    async def generate_pieces() -> AsyncIterator[bytes]:
        yield export_file.write_header(profile)
        written = 0
        for ids in portions:
            games = await run_sync(merging.read_whole_games, database, player, ids)
            yield await run(export_file.write_games, games)
            written += len(games)
        yield export_file.write_end(written)

    return generate_pieces()


async def export_history(database: Database, player: str, zone: tzinfo, run: RunInWorker) -> bytes:
    history = await run_sync(read_history, database, player)
    firsts = range(0, len(history) or 1, CSV_PORTION)
    tables = [await run(write_csv, history[first : first + CSV_PORTION], zone) for first in firsts]
    # Each portion begins with the header.
    return b"".join([tables[0], *(table.partition(b"\n")[2] for table in tables[1:])])
