"""How long `minewise backup` takes while 200 players write, and what they notice.

Run from the project's root: `.venv/bin/python -m benchmarks.backup [WORKERS]`.
"""

import asyncio
import sys
import tempfile
import time
from pathlib import Path

import uvloop

from benchmarks.load import RAMP_SECONDS, gather_crowd, watch
from tests.support.history import store_history
from tests.support.server import host

STORED = 10_000
PLAYERS = 200
CALM_SECONDS = 5


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        live, copy = Path(folder) / "games.db", Path(folder) / "backup.db"
        store_history(live, STORED)

        async def back_up():
            began = time.perf_counter()
            command = ["-m", "minewise", "backup", copy, "--database", live]
            assert await (await asyncio.create_subprocess_exec(sys.executable, *command)).wait() == 0
            log_size = Path(f"{live}-wal").stat().st_size
            print(f"  It took {time.perf_counter() - began:.1f} s. The log is {log_size / 1e6:.1f} MB.")

        async def measure(server):
            async with gather_crowd(server, PLAYERS) as crowd:
                await asyncio.sleep(RAMP_SECONDS)
                print("With no backup:", flush=True)
                await watch(server, crowd, asyncio.sleep(CALM_SECONDS))
                print("During one:", flush=True)
                await watch(server, crowd, back_up())
            assert not crowd.tally.setbacks, crowd.tally.setbacks
            print(f"{crowd.check(server)} games checked, no errors")

        workers = sys.argv[1] if sys.argv[1:] else "1"
        with host(live, "--workers", workers, "--trusted-proxy", "127.0.0.1") as server:
            uvloop.run(measure(server))


if __name__ == "__main__":
    main()
