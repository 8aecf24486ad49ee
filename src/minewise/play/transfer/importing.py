"""An import in three passes: weighing, replaying and writing. Nothing is written unless the file is sound."""

import io
import pickle
from collections.abc import AsyncGenerator, AsyncIterable, AsyncIterator
from contextlib import closing
from dataclasses import dataclass
from itertools import chain
from tempfile import SpooledTemporaryFile
from typing import IO

from anyio.to_thread import run_sync

from minewise.play.transfer.export_lines import START_BYTES, check_start, generate_portions
from minewise.play.transfer.export_reader import read_games
from minewise.play.transfer.export_survey import Survey, weigh_portion
from minewise.play.transfer.merging import finish_merging, keep_in_order, merge_games, merge_profile
from minewise.store.database import Database
from minewise.workers.pool import RunInWorker

_HELD_IN_MEMORY = 2 << 20
_PORTIONS_IN_A_WRITE = 3
_WEIGHED, _REPLAYED = 0.2, 0.8
"""About what share of the time has gone when each pass ends."""


@dataclass(frozen=True)
class ImportCounts:
    games: int
    """In the file."""
    added: int
    """Of those, how many were new here, or further on than the copy here."""


def open_scratch() -> IO[bytes]:
    """A temporary file, which stays in memory while it is small."""
    return SpooledTemporaryFile(_HELD_IN_MEMORY)


async def receive_export(chunks: AsyncIterable[bytes], file: IO[bytes]) -> None:
    """Writes an upload to `file`. One that does not begin as an export is refused before the rest comes."""
    is_checked = False
    async for chunk in chunks:
        file.write(chunk)
        if not is_checked and (is_checked := file.tell() >= START_BYTES):
            await run_sync(check_start, file)
            file.seek(0, io.SEEK_END)


class Import:
    """One export on its way into a player's past. Only a few of its games are in memory at a time."""

    def __init__(
        self, database: Database, player: str, file: IO[bytes], storage_kb: int | None, run: RunInWorker
    ) -> None:
        self._database, self._player, self._file = database, player, file
        self._storage_kb, self._run = storage_kb, run
        self._games = self._added = self._portions = 0

    @property
    def result(self) -> ImportCounts:
        return ImportCounts(self._games, self._added)

    async def generate_progress(self) -> AsyncGenerator[float, None]:
        """Does the work, and gives the share that is done after each short step of it.

        Short transactions hold up nobody. If the writing is cut short, importing again completes it.
        """
        size = self._file.seek(0, io.SEEK_END)
        with closing(Survey(self._database, self._player, self._storage_kb)) as survey:
            with closing(generate_portions(self._file)) as portions:
                while lines := await run_sync(next, portions, None):
                    await run_sync(survey.take, await self._run(weigh_portion, lines, not self._portions))
                    self._portions += 1
                    yield _WEIGHED * self._file.tell() / size
            profile, self._games = survey.finish(), survey.games
        with open_scratch() as scratch:
            async for done in self._replay(scratch):
                yield _WEIGHED + (_REPLAYED - _WEIGHED) * done / self._portions
            await run_sync(merge_profile, self._database, self._player, profile)
            scratch.seek(0)
            for done in range(0, self._portions, _PORTIONS_IN_A_WRITE):
                yield _REPLAYED + (1 - _REPLAYED) * done / self._portions
                await run_sync(self._write, scratch, min(_PORTIONS_IN_A_WRITE, self._portions - done))
        await run_sync(finish_merging, self._database, self._player)

    async def _replay(self, scratch: IO[bytes]) -> AsyncIterator[int]:
        """The checked games wait in `scratch`, a file of our own."""
        latest_ms = done = 0
        with closing(generate_portions(self._file)) as portions:
            while lines := await run_sync(next, portions, None):
                games = await self._run(read_games, lines[not done :])
                latest_ms = keep_in_order(games, latest_ms)
                await run_sync(pickle.dump, games, scratch)
                yield (done := done + 1)

    def _write(self, scratch: IO[bytes], portions: int) -> None:
        if games := list(chain.from_iterable(pickle.load(scratch) for _ in range(portions))):
            self._added += merge_games(self._database, self._player, games, self._storage_kb)
