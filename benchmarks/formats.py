"""Processor time and peak memory of reading large files: python benchmarks/formats.py"""

import time
import tracemalloc
from collections.abc import Iterator
from contextlib import suppress

from minewise.core.layout import Layout
from minewise.core.moves import Move, MoveKind
from minewise.formats import MAX_BYTES, UnreadableFileError, read_contents, replay_game, write_contents

EVENTS_A_CLICK = 3
LAYOUT = Layout.from_rows(["*" + "." * 29] * 16)


def generate_files() -> Iterator[tuple[str, bytes]]:
    for events in (30_000, 120_000, 480_000):
        moves = (Move(MoveKind.OPEN, (1, 0), 10 * turn) for turn in range(events // EVENTS_A_CLICK))
        replay = replay_game(LAYOUT, moves)
        for name in ("evf", "rawvf"):
            yield f"{name}, {events:,} events", write_contents(replay, name)
    one_click = write_contents(replay_game(LAYOUT, [Move(MoveKind.OPEN, (1, 0))]), "evf")
    yield "evf, too many events", one_click[:-3] + one_click[-9:-3] * 2_000_000 + one_click[-3:]
    yield "too many lines", b"3x1x1\n" + b"a\n" * (MAX_BYTES // 2 - 3)
    yield "one endless row", b"* . " * (MAX_BYTES // 4)


def read(data: bytes) -> None:
    with suppress(UnreadableFileError):
        read_contents(data)


for title, data in generate_files():
    start = time.process_time()
    read(data)
    seconds = time.process_time() - start
    tracemalloc.start()
    read(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(f"{title:24}{len(data) / 2**20:6.1f} MB{seconds:7.2f} s{peak / 2**20:6.0f} MB at peak", flush=True)
