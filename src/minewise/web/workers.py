"""Runs costly work in other processes, where it cannot hold up anybody's moves."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from importlib import import_module
from typing import TypeVar

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

_NICENESS = 10
_MOST_WORKERS = 8


class Workers:
    def __init__(self) -> None:
        self._pool = _new_pool()

    async def run(self, work: Callable[[Task], Outcome], task: Task) -> Outcome:
        pool = self._pool
        try:
            return await asyncio.wrap_future(pool.submit(work, task))
        except BrokenProcessPool:
            if pool is self._pool:
                self._pool = _new_pool()
            return await asyncio.wrap_future(self._pool.submit(work, task))

    def warm_up(self) -> None:
        """Start a worker ahead of need, since loading its code takes about a second."""
        with suppress(BrokenProcessPool):
            self._pool.submit(_load_code)

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)


def _new_pool() -> ProcessPoolExecutor:
    # At least two, so that one long review leaves a worker for deals and hints.
    size = max(2, min(_MOST_WORKERS, (os.cpu_count() or 1) - 1))
    return ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _settle_in)


def _settle_in() -> None:
    # Ctrl-C reaches the whole process group, and the server decides when its workers stop.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    threading.Thread(target=_exit_with_server, daemon=True).start()


def _exit_with_server() -> None:
    """A killed server cannot stop its workers."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


def _load_code() -> None:
    import_module("minewise.web.app")
