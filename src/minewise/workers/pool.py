"""Runs jobs in other processes, where they cannot hold up anybody's moves."""

import asyncio
import logging
import os
import time
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from dataclasses import dataclass
from threading import Thread
from typing import Any, Protocol, TypeVar, TypeVarTuple

from pebble import ProcessExpired

from minewise.game.errors import LimitError
from minewise.processes import Worker
from minewise.workers.slices import Unfinished, load_code, resume, run_slice
from minewise.workers.turns import Turns

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

MOST_SECONDS = 60
"""For one slice by the clock, and for all of a job's slices in processor time."""
STOPPING = "The server is stopping. Try again in a moment."
_MOST_WORKERS = 4
_NICENESS = 10
_CHECK_SECONDS = 0.5
"""Also how long an abandoned slice may go on. Most end sooner than a new worker would load."""
_LOADING_SECONDS = 3
_REST_FOR_A_SECOND, _LONGEST_REST_SECONDS = 4, 3


class JobStoppedError(Exception):
    """A job that was cut short through no fault of its own, so that asking again may succeed."""


class JobAbandonedError(Exception):
    """A job that was dropped because nobody waits for it any more."""


class RunInWorker(Protocol):
    """How a use case has a function run in another process. The server provides it."""

    def __call__(
        self, function: Callable[[*Arguments], Result], /, *arguments: *Arguments
    ) -> Awaitable[Result]: ...


@dataclass(frozen=True)
class Requester:
    player: str
    address: str
    wait_until_gone: Callable[[], Coroutine[Any, Any, object]]
    """Returns once they no longer want an answer."""

    async def wait_for(self, work: asyncio.Task[Any]) -> None:
        """Wait until the work is done. Raises `JobAbandonedError` if they go first."""
        gone = asyncio.create_task(self.wait_until_gone())
        try:
            await asyncio.wait((work, gone), return_when=asyncio.FIRST_COMPLETED)
        finally:
            gone.cancel()
        if not work.done():
            gone.result()
            raise JobAbandonedError


class WorkerPool:
    """Worker processes, started when they are first needed, which players take turns to use.

    Some work cannot be cut short, such as reading a long replay. While a slice overruns, a spare worker
    serves those who wait.
    """

    def __init__(self, size: int | None = None, is_crowded: Callable[[], bool] = lambda: False) -> None:
        """While the server `is_crowded`, workers rest between slices. Low priority alone still slows it."""
        self._is_crowded = is_crowded
        size = size or max(1, min(_MOST_WORKERS, (os.cpu_count() or 1) - 1))
        self._workers = [Worker(_NICENESS) for _ in range(size + 1)]
        self._spare = size
        self._spare_is_idle = True
        self._overrunning: set[int] = set()
        self._idle = list(range(size))
        self._waiting: Turns[tuple[asyncio.Future[Any], Callable[..., Any], tuple[Any, ...]]] = Turns()
        self._serving: set[asyncio.Task[None]] = set()
        self._jobs: set[asyncio.Task[Any]] = set()
        self._is_warm = self._is_stopping = False

    async def run(
        self,
        requester: Requester,
        job: Callable[[*Arguments], Result | Unfinished[Result]],
        *arguments: *Arguments,
    ) -> Result:
        """Run a job. Raises `JobAbandonedError`, and drops the job, as soon as nobody waits for it."""
        if self._is_stopping:
            raise JobStoppedError(STOPPING)
        work = asyncio.create_task(self._run_slices(requester, job, arguments))
        self._jobs.add(work)
        try:
            await requester.wait_for(work)
        finally:
            self._jobs.remove(work)
            work.cancel()
        if work.cancelled():
            raise JobStoppedError(STOPPING)
        result: Result = work.result()
        return result

    def warm_up(self) -> None:
        """Start a worker ahead of need, since loading its code takes a moment."""
        if not self._is_warm:
            self._queue("", "", load_code, ()).add_done_callback(lambda done: done.exception())

    def drop_jobs(self) -> None:
        """Refuse the jobs under way, and all later ones."""
        self._is_stopping = True
        for job in self._jobs:
            job.cancel()

    def close(self) -> None:
        self.drop_jobs()
        for task in self._serving:
            task.cancel()
        Worker.stop_all(self._workers)

    async def _run_slices(
        self, requester: Requester, job: Callable[..., Any], arguments: tuple[Any, ...]
    ) -> Any:
        spent = 0.0
        while spent < MOST_SECONDS:
            result, seconds = await self._queue(requester.address, requester.player, job, arguments)
            if not isinstance(result, Unfinished):
                return result
            job, arguments = resume, (result,)
            spent += seconds
        raise _too_long()

    def _queue(
        self, address: str, player: str, job: Callable[..., Any], arguments: tuple[Any, ...]
    ) -> asyncio.Future[Any]:
        self._is_warm = True
        answer = asyncio.get_running_loop().create_future()
        self._waiting.add(address, player, (answer, job, arguments))
        if self._idle:
            # The latest to be used, so that a quiet server starts only one.
            self._start_serving(self._idle.pop())
        return answer

    def _start_serving(self, place: int) -> None:
        task = asyncio.create_task(self._serve(place))
        self._serving.add(task)
        task.add_done_callback(self._serving.remove)

    async def _serve(self, place: int) -> None:
        while self._waiting and (place != self._spare or self._overrunning):
            (answer, job, arguments), began = self._waiting.take(), time.monotonic()
            # The answer is cancelled if its job was dropped.
            with suppress(asyncio.InvalidStateError):
                try:
                    result = await self._run_slice(place, answer, job, arguments)
                except Exception as error:
                    answer.set_exception(error)
                else:
                    answer.set_result(result)
            if self._is_crowded():
                worked = time.monotonic() - began
                await asyncio.sleep(min(_REST_FOR_A_SECOND * worked, _LONGEST_REST_SECONDS))
        if place == self._spare:
            self._spare_is_idle = True
        else:
            self._idle.append(place)

    async def _run_slice(
        self, place: int, answer: asyncio.Future[Any], job: Callable[..., Any], arguments: tuple[Any, ...]
    ) -> Any:
        try:
            # A worker that died before it took the slice is no reason to fail it.
            with suppress(BrokenProcessPool):
                return await self._ask(place, answer, job, arguments)
            self._replace(place)
            return await self._ask(place, answer, job, arguments)
        except TimeoutError:
            raise _too_long() from None
        except (ProcessExpired, BrokenProcessPool):
            self._replace(place)
            logging.getLogger("minewise").error("A worker process died, and its job with it.")
            raise JobStoppedError("The server's work on this was cut short. Try again.") from None

    async def _ask(
        self, place: int, answer: asyncio.Future[Any], job: Callable[..., Any], arguments: tuple[Any, ...]
    ) -> Any:
        """The slice's result, or None once `answer` is cancelled."""
        worker = self._workers[place]
        if answer.cancelled():
            return None
        if worker.is_broken:
            raise BrokenProcessPool
        due = time.monotonic() + (0 if worker.is_started else _LOADING_SECONDS)
        result = asyncio.wrap_future(worker.submit(run_slice, job, arguments, timeout=MOST_SECONDS))
        try:
            while not (await asyncio.wait([result], timeout=_CHECK_SECONDS))[0]:
                if answer.cancelled():
                    # Cancelling alone could end the process just after it had taken the next slice.
                    self._replace(place)
                    return None
                if worker.is_broken:
                    raise BrokenProcessPool
                if time.monotonic() > due and not self._is_crowded():
                    self._call_spare(place)
            return result.result()
        finally:
            self._overrunning.discard(place)
            result.cancel()

    def _call_spare(self, overrunning: int) -> None:
        self._overrunning.add(overrunning)
        if self._spare_is_idle:
            self._spare_is_idle = False
            self._start_serving(self._spare)

    def _replace(self, place: int) -> None:
        Thread(target=Worker.stop_all, args=([self._workers[place]],)).start()
        self._workers[place] = Worker(_NICENESS)


def _too_long() -> LimitError:
    return LimitError(f"That takes over {MOST_SECONDS} seconds of work, which is the limit.")


class Workers:
    """Two pools, so that a long review or a hopeless deal delays no hint and no ordinary deal."""

    def __init__(self, is_crowded: Callable[[], bool]) -> None:
        self.quick = WorkerPool()
        self.slow = WorkerPool(is_crowded=is_crowded)

    def drop_jobs(self) -> None:
        self.quick.drop_jobs()
        self.slow.drop_jobs()

    def close(self) -> None:
        self.quick.close()
        self.slow.close()
