"""What it costs to refuse each oversize export file, in a fresh process. Linux only.

Run from the project's root: `.venv/bin/python -m benchmarks.import_refusals`.
"""

import io
import multiprocessing
import time
from pathlib import Path

from benchmarks.memory import read_megabytes
from minewise.play.transfer.export_lines import ArchiveError, generate_portions
from minewise.play.transfer.export_reader import read_games
from minewise.play.transfer.export_survey import weigh_portion
from tests.support.oversize import OVERSIZE


def refuse(content):
    """Returns the seconds of processor time, and how far the peak of memory rose."""
    Path("/proc/self/clear_refs").write_text("5")
    memory, began = read_megabytes("self", "VmRSS"), time.process_time()
    try:
        for number, lines in enumerate(generate_portions(io.BytesIO(content))):
            weigh_portion(lines, number == 0)
            read_games(lines[number == 0 :])
    except ArchiveError:
        return time.process_time() - began, read_megabytes("self") - memory
    raise AssertionError("The file was accepted.")


def main() -> None:
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["minewise.play.transfer.export_survey"])
    with context.Pool(1, maxtasksperchild=1) as pool:
        for name, (make, _) in OVERSIZE.items():
            seconds, megabytes = pool.apply(refuse, [make()])
            print(f"{name:20} {seconds:5.2f} s {megabytes:4.0f} MB")


if __name__ == "__main__":
    main()
