"""Measuring tools for the solver's and the dealer's benchmarks."""

import time
import tracemalloc
from collections.abc import Callable


def milliseconds(work: Callable[[], object]) -> float:
    """Processor time, which other programs on the machine disturb less than they do the clock."""
    started = time.process_time()
    work()
    return 1000 * (time.process_time() - started)


def peak_megabytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20
