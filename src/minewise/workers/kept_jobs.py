"""Jobs that many people ask for, and that are run once for them all."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace

from minewise.workers.pool import Arguments, Requester, WorkerPool
from minewise.workers.slices import Unfinished


@dataclass
class _Running:
    task: asyncio.Task[bytes]
    waiting: int = 0


class KeptJobs:
    """The latest results of a pool's jobs, and the jobs under way, which later callers join.

    A key must hold all that its result depends on, since nothing here expires. A failure is not kept.
    """

    def __init__(self, pool: WorkerPool, most_bytes: int) -> None:
        self._pool = pool
        self._room = self._most_bytes = most_bytes
        self._kept: OrderedDict[Hashable, bytes] = OrderedDict()
        self._running: dict[Hashable, _Running] = {}

    def find(self, key: Hashable) -> bytes | None:
        if key in self._kept:
            self._kept.move_to_end(key)
        return self._kept.get(key)

    async def run(
        self,
        requester: Requester,
        key: Hashable,
        job: Callable[[*Arguments], bytes | Unfinished[bytes]],
        *arguments: *Arguments,
    ) -> bytes:
        """Run a job or join it. It is dropped only when the last who waits for it has gone."""
        if key not in self._running:
            work = self._pool.run(replace(requester, wait_until_gone=asyncio.Event().wait), job, *arguments)
            self._running[key] = _Running(asyncio.create_task(work))
        running = self._running[key]
        running.waiting += 1
        try:
            await requester.wait_for(running.task)
        finally:
            running.waiting -= 1
            if not running.waiting:
                running.task.cancel()
                del self._running[key]
        self._keep(key, result := running.task.result())
        return result

    def _keep(self, key: Hashable, result: bytes) -> None:
        """Keep a result. Those that were longest unwanted make way."""
        if key in self._kept or len(result) > self._most_bytes:
            return
        self._kept[key] = result
        self._room -= len(result)
        while self._room < 0:
            self._room += len(self._kept.popitem(last=False)[1])
