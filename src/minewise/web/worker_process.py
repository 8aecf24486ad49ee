"""Life inside a worker: a low priority, a time limit, and resting while the server is rushed."""

import atexit
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any, TypeVar

from minewise.play.errors import LimitError

Outcome = TypeVar("Outcome")

MOST_SECONDS = 60
"""Of processor time, for one piece of work."""
_NICENESS = 10
_WORK_SECONDS, _REST_SECONDS = 0.004, 0.036
_RUSHED_MOVES_A_SECOND = 200


class Rush:
    """Whether a server process is busy with moves. It is shared by every process that is handed it.

    A low priority is not enough: two virtual processors often share one core, and then slow each other down.
    """

    def __init__(self) -> None:
        self._until = multiprocessing.get_context("spawn").RawValue("d", 0.0)
        self._second = self._batches = 0

    def count(self, batches: int) -> None:
        second = int(time.time())
        self._batches = batches + self._batches * (second == self._second)
        self._second = second
        if self._batches > _RUSHED_MOVES_A_SECOND:
            self._until.value = second + 2

    def give_way(self, *_: object) -> None:
        if time.time() < self._until.value:
            time.sleep(_REST_SECONDS)


def watch_parent(on_exit: Callable[[], Any]) -> None:
    """A killed process cannot stop its children, so they watch it."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            on_exit()

    threading.Thread(target=watch, daemon=True).start()


def settle_in(rush: Rush | None) -> None:
    # Ctrl-C reaches the whole process group, and the server decides when its workers stop.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    watch_parent(lambda: os._exit(0))
    if sys.platform != "win32":
        os.nice(_NICENESS)
        if rush:
            signal.signal(signal.SIGVTALRM, rush.give_way)
            signal.setitimer(signal.ITIMER_VIRTUAL, _WORK_SECONDS, _WORK_SECONDS)
            # Python drops its handlers as it exits, and the next signal would then be fatal.
            atexit.register(signal.setitimer, signal.ITIMER_VIRTUAL, 0)
    if sys.platform == "linux" and rush:
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


def load_code() -> None:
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
        raise LimitError(f"That takes over {MOST_SECONDS} seconds of work, which is the limit.") from None
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


class _OutOfTime(BaseException):
    """No `except Exception` in the work can swallow it."""


def _give_up(*_: object) -> None:
    raise _OutOfTime
