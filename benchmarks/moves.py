"""What a move costs the server late in a 100x100 game, beside its cost early in one.

Run from the project's root: `.venv/bin/python -m benchmarks.moves`.
"""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import httpx

from minewise.core.layout import Layout
from tests.support.api import Tab, move
from tests.support.server import Server

SAMPLES = 300
BATCH = 500


def begin_game(client: httpx.Client, mines: int, moves_left: int | None) -> Iterator[float]:
    """Play until `moves_left` opens remain, or not at all for None; then time one open at each step."""
    tab = Tab(client)
    tab.claim({"width": 100, "height": 100, "mines": mines})
    layout = Layout.from_rows(tab.play(move("open", (0, 0)))["layout"])
    grid = layout.grid
    # Numbers first: opened one by one, they make the longest game that there is.
    opens = [move("open", square) for square in grid.squares(layout.safe_bits & ~layout.zero_bits)]
    played = 0 if moves_left is None else len(opens) - moves_left
    for first in range(0, played, BATCH):
        tab.play(*opens[first : min(played, first + BATCH)])
    print(f"  timing from move {played + 1}")
    for number, timed in enumerate(opens[played:], played + 1):
        body = {"tab": tab.name, "first": number, "moves": [timed], "has_layout": True}
        began = time.perf_counter()
        client.post(f"games/{tab.id}/moves", json=body).raise_for_status()
        yield (time.perf_counter() - began) * 1000


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder) / "games.db")
        try:
            with httpx.Client(base_url=f"{server.url}/api/v1", trust_env=False) as client:
                # The games take turns, to meet the same noise. One mine apart, each has its own slot.
                games = begin_game(client, 2000, None), begin_game(client, 2001, SAMPLES + 1)
                _, early, late = zip(*zip(range(SAMPLES), *games, strict=False), strict=True)
        finally:
            server.stop()
    print(f"Median request: early {median(early):.2f} ms, late {median(late):.2f} ms")
    print(f"Late over early: {median(late) / median(early):.2f}")


if __name__ == "__main__":
    main()
