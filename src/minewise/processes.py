"""Worker processes, for the server and for simulations. They stop only when their parent says so, or dies."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from multiprocessing import resource_tracker
from typing import Any, TypeVar

from pebble import ProcessPool

Result = TypeVar("Result")


class Worker:
    """One process, started by its first task. A task that times out gets it replaced.

    The processes of one pebble pool share a pipe and its lock, and one that is killed while it holds the lock
    stalls the rest. So each has a pool to itself.
    """

    def __init__(self, niceness: int = 0) -> None:
        # Forking is unsafe while the parent has threads.
        context = multiprocessing.get_context("spawn")
        self._pool = ProcessPool(1, initializer=_prepare, initargs=(niceness,), context=context)
        self.is_started = False

    @property
    def is_broken(self) -> bool:
        """Whether its process died between tasks. It then takes no more."""
        return self.is_started and not self._pool.active

    def submit(
        self, task: Callable[..., Result], *arguments: Any, timeout: float | None = None
    ) -> Future[Result]:
        if self.is_started:
            return self._pool.schedule(task, arguments, timeout=timeout)
        self.is_started = True
        with _terminal_signals_blocked():
            return self._pool.schedule(task, arguments, timeout=timeout)

    @staticmethod
    def stop_all(workers: "Sequence[Worker]") -> None:
        """End the workers' processes at once, whatever they are doing."""
        # A pool takes a moment to notice, so all are told before any is waited for.
        for worker in workers:
            worker._pool.stop()  # type: ignore[no-untyped-call]
        for worker in workers:
            worker._pool.join()


def watch_parent(on_exit: Callable[[], Any]) -> None:
    """Have this process end when its parent does, since a killed process cannot stop its children."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            on_exit()

    threading.Thread(target=watch, daemon=True).start()


def _prepare(niceness: int) -> None:
    watch_parent(lambda: os._exit(0))
    # By default the collector would run many times over for each replay, whose events are all in use.
    gc.set_threshold(50_000)
    # A handler in Python would have to wait for a long multiplication to end.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform != "win32":
        os.nice(niceness)


@contextmanager
def _terminal_signals_blocked() -> Iterator[None]:
    """Block a terminal's signals. They reach the whole group, and a loading worker would print a traceback.

    Threads and processes that are started within this block keep the signals blocked for good.
    """
    if sys.platform == "win32":
        yield
        return
    signals = {signal.SIGINT, signal.SIGHUP}
    before = signal.pthread_sigmask(signal.SIG_BLOCK, signals)
    try:
        # Starting it unblocks SIGINT, so it cannot be left to the first worker.
        resource_tracker.ensure_running()
        signal.pthread_sigmask(signal.SIG_BLOCK, signals)
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
