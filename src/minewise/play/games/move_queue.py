"""Gathers the batches that arrive while a transaction is under way into the next one."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from minewise.game.jobs import JobResult, JudgeLoss
from minewise.play.games.moving import Delivery, MoveResult, make_moves
from minewise.store.database import Database
from minewise.store.errors import DatabaseError

_LARGEST_GROUP = 32
_GATHERING_SECONDS = 0.005
"""A transaction costs as much as two moves, so a busy server waits for a few more to share it."""


class MoveQueue:
    def __init__(self, database: Database, storage_kb: int | None) -> None:
        self._database, self._storage_kb = database, storage_kb
        # Its own thread, so that a crowd of slow pages cannot make moves wait.
        self._thread = ThreadPoolExecutor(1, "moves")
        self._waiting: list[tuple[Delivery, asyncio.Future[MoveResult | Exception]]] = []
        self._draining: asyncio.Task[None] | None = None

    def close(self) -> None:
        self._thread.shutdown()

    async def play(self, delivery: Delivery, run: Callable[[MoveResult], Awaitable[JobResult]]) -> MoveResult:
        """Returns once the moves are committed. A job that is left in the result is a search that goes on."""

        async def save_again(stopped: MoveResult) -> MoveResult:
            batch = replace(delivery.batch, job_result=await run(stopped))
            return await self._save(replace(delivery, batch=batch))

        result = await self._save(delivery)
        if result.job:
            result = await save_again(result)
        # One batch can hold both a first open and a fatal one.
        return await save_again(result) if isinstance(result.job, JudgeLoss) else result

    async def _save(self, batch: Delivery) -> MoveResult:
        promise = asyncio.get_running_loop().create_future()
        self._waiting.append((batch, promise))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        answer: MoveResult | Exception = await promise
        if isinstance(answer, Exception):
            raise answer
        return answer

    async def _drain(self) -> None:
        while group := self._waiting[:_LARGEST_GROUP]:
            del self._waiting[:_LARGEST_GROUP]
            batches = [batch for batch, _ in group]
            answers = await asyncio.wrap_future(self._thread.submit(self._save_group, batches))
            if isinstance(answers[0], DatabaseError):
                # Each further group would wait out its own timeout, while the queue grew without end.
                answers += [DatabaseError(str(answers[0])) for _ in self._waiting]
                group, self._waiting = group + self._waiting, []
            for (_, promise), answer in zip(group, answers, strict=True):
                if not promise.cancelled():
                    promise.set_result(answer)
            if 0 < len(self._waiting) < _LARGEST_GROUP:
                await asyncio.sleep(_GATHERING_SECONDS)

    def _save_group(self, batches: list[Delivery]) -> list[MoveResult | Exception]:
        try:
            return list(make_moves(self._database, batches, self._storage_kb))
        except DatabaseError as error:
            return [DatabaseError(str(error)) for _ in batches]
        except Exception as error:
            # A fault in one player's game must not fail the others.
            return [error] if len(batches) == 1 else [self._save_group([batch])[0] for batch in batches]
