"""What runs inside a worker: one slice of a job at a time."""

import pickle
import time
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Generic, Protocol, TypeVar

Result = TypeVar("Result")
Built = TypeVar("Built", covariant=True)

_SLICE_SECONDS = 0.15


@dataclass(frozen=True)
class Unfinished(Generic[Result]):
    """What a long job returns to let others have a turn. Any worker can do the rest."""

    rest: bytes
    """A pickled call, which the server only has to pass on."""

    @staticmethod
    def of(job: Callable[..., "Result | Unfinished[Result]"], *arguments: Any) -> "Unfinished[Result]":
        return Unfinished(pickle.dumps((job, arguments)))


class Builder(Protocol[Built]):
    def work(self, is_time_up: Callable[[], bool]) -> Built | None:
        """Build on, and return the result. None if the time was up first."""


def run_slice(job: Callable[..., Result], arguments: tuple[Any, ...]) -> tuple[Result, float]:
    """The job's result, and the processor time that it took."""
    began = time.process_time()
    return job(*arguments), time.process_time() - began


def resume(unfinished: Unfinished[Any]) -> Any:
    job, arguments = pickle.loads(unfinished.rest)
    return job(*arguments)


def build_in_slices(
    builder: Builder[Built], finish: Callable[[Built], Result]
) -> Result | Unfinished[Result]:
    end = time.monotonic() + _SLICE_SECONDS
    built = builder.work(lambda: time.monotonic() > end)
    return Unfinished.of(build_in_slices, builder, finish) if built is None else finish(built)


def load_code() -> None:
    for module in ("minewise.game.jobs", "minewise.coach.analysis"):
        import_module(module)
