"""Runs costly work in other processes, where it cannot hold up anybody's moves."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from importlib import import_module
from typing import Any, TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from minewise.play.errors import LimitError

Arguments = TypeVarTuple("Arguments")
Outcome = TypeVar("Outcome")

MOST_SECONDS = 60
"""Of processor time, for one piece of work."""
_NICENESS = 10
_MOST_WORKERS = 4


class Lane:
    """Worker processes, started when they are first needed."""

    def __init__(self, *, idle: bool) -> None:
        self._size = max(1, min(_MOST_WORKERS, (os.cpu_count() or 1) - 1))
        self._idle = idle
        self._pool = self._new_pool()
        self._turns: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def run(
        self, address: str, work: Callable[[*Arguments], Outcome], *arguments: *Arguments
    ) -> Outcome:
        # An address waits here for its own work, so that others' does not queue behind all of it.
        async with self._turns.setdefault(address, asyncio.Semaphore(self._size + 1)):
            pool = self._pool
            try:
                return await asyncio.wrap_future(pool.submit(run_within_time, work, arguments))
            except BrokenProcessPool:
                if pool is self._pool:
                    self._pool = self._new_pool()
                return await asyncio.wrap_future(self._pool.submit(run_within_time, work, arguments))

    def warm_up(self) -> None:
        """Start a worker ahead of need, since loading its code takes a moment."""
        with suppress(BrokenProcessPool):
            self._pool.submit(_load_code)

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def _new_pool(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(
            self._size, multiprocessing.get_context("spawn"), _settle_in, (self._idle,)
        )


class Workers:
    """Two lanes, so that a long review or a hopeless deal delays no hint and no ordinary deal."""

    def __init__(self, *, shared: bool) -> None:
        self.quick = Lane(idle=False)
        # On the player's own computer, other programs could starve an idle process for good.
        self.slow = Lane(idle=shared)

    def close(self) -> None:
        self.quick.close()
        self.slow.close()


def watch_parent(on_exit: Callable[[], Any]) -> None:
    """A killed process cannot stop its children, so they watch it."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            on_exit()

    threading.Thread(target=watch, daemon=True).start()


def _settle_in(idle: bool) -> None:
    # Ctrl-C reaches the whole process group, and the server decides when its workers stop.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    watch_parent(lambda: os._exit(0))
    if sys.platform != "win32":
        os.nice(_NICENESS)
    if sys.platform == "linux" and idle:
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


def _load_code() -> None:
    for module in ("minewise.play.errands", "minewise.coach.analysis"):
        import_module(module)


def run_within_time(work: Callable[..., Outcome], arguments: tuple[Any, ...]) -> Outcome:
    if sys.platform == "win32":
        return work(*arguments)
    signal.signal(signal.SIGPROF, _give_up)
    signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)
    try:
        return work(*arguments)
    except _OutOfTime:
        raise LimitError(
            f"That takes more than {MOST_SECONDS} seconds of work, which is the limit."
        ) from None
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


class _OutOfTime(BaseException):
    """No `except Exception` in the work can swallow it."""


def _give_up(*_: object) -> None:
    raise _OutOfTime
