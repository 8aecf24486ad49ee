"""Jobs for the tests of the worker pool. A worker must be able to import them."""

import os
import signal
import time

from minewise.workers.slices import Unfinished


def count_down(slices):
    return Unfinished.of(count_down, slices - 1) if slices else "done"


def spin_in_slices():
    end = time.process_time() + 0.01
    while time.process_time() < end:
        pass
    return Unfinished.of(spin_in_slices)


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def note_and_hang(note):
    note.write_text(str(os.getpid()))
    time.sleep(600)
