"""`minewise serve` under 200 players, beside its own health route. The players run on the same machine.

Run from the project's root: `.venv/bin/python -m benchmarks.load [--postgres] [--workers N] [--stored N]`.
"""

import argparse
import asyncio
import json
import tempfile
import time
from contextlib import ExitStack, closing
from itertools import count
from pathlib import Path

import psutil
import uvloop

from tests.support.api import move
from tests.support.bots import Crowd
from tests.support.history import store_history
from tests.support.postgres import Postgres
from tests.support.server import host
from tests.support.wire import Wire

PLAYERS = 200
RATE = 4
DEALERS = 10
DENSE = {"width": 30, "height": 16, "mines": 200, "no_guess": True}
WARM_UP_SECONDS = 5
SHORT_SECONDS = 15
HELD_P99_MS = 250
CLASSROOMS = count(1)


async def play(server, rate, seconds, beside=None):
    """Returns the crowd, its moves and requests a second, and each move's wait in ms, sorted."""
    # Each crowd is one classroom, behind one address.
    address = f"198.18.0.{next(CLASSROOMS)}"
    async with Crowd([Wire(server.port, address=address) for _ in range(PLAYERS)], rate) as crowd:
        others = asyncio.ensure_future(beside) if beside else None
        await asyncio.sleep(WARM_UP_SECONDS)
        tally, began = crowd.tally, time.perf_counter()
        before = tally.acknowledged, tally.requests
        await asyncio.sleep(seconds)
        ended = time.perf_counter()
        rates = [
            (now - then) / (ended - began)
            for now, then in zip((tally.acknowledged, tally.requests), before, strict=True)
        ]
        memory = measure_memory(server)
        if others:
            assert not others.done(), others.exception()
            others.cancel()
    assert not tally.setbacks, tally.setbacks
    waits = sorted(wait * 1000 for made, wait in tally.waits if began <= made < ended)
    p50, p99 = (waits[len(waits) * percent // 100] for percent in (50, 99))
    games = crowd.check(server)
    print(
        f"  {rates[0]:.0f} moves/s in {rates[1]:.0f} requests/s, p50 {p50:.1f} ms, p99 {p99:.1f} ms; "
        f"{memory}; {games} games checked, no errors",
        flush=True,
    )
    return rates[0], p99


def measure_memory(server):
    main = psutil.Process(server.process.pid)
    every = [main, *main.children(recursive=True)]
    return f"{sum(process.memory_full_info().pss for process in every) >> 20} MB in {len(every)} processes"


async def ask_for_dense_deals(server, rounds):
    async def ask():
        with closing(Wire(server.port)) as wire:
            for game in count():
                await wire.call("PUT", f"games/dense{game}", {"tab": "a", "setup": DENSE})
                batch, status = {"tab": "a", "first": 0, "moves": [move("open", (15, 8))]}, 202
                while status == 202:
                    status, answer = await wire.call("POST", f"games/dense{game}/moves", batch)
                    assert status in (200, 202) or json.loads(answer)["error"] == "no_board", answer
                    rounds.append(status)

    await asyncio.gather(*(ask() for _ in range(DEALERS)))


async def measure_health(server):
    answered, end = 0, time.perf_counter() + SHORT_SECONDS

    async def ask():
        nonlocal answered
        with closing(Wire(server.port)) as wire:
            while time.perf_counter() < end:
                assert (await wire.call("GET", "health"))[0] == 200
                answered += 1

    await asyncio.gather(*(ask() for _ in range(PLAYERS)))
    return answered / SHORT_SECONDS


async def measure(server, seconds):
    print(f"{PLAYERS} players at {RATE} moves a second, for {seconds} s:")
    _, calm_p99 = await play(server, RATE, seconds)
    print(f"The same, while {DEALERS} more ask for dense deals:")
    rounds = []
    _, dense_p99 = await play(server, RATE, seconds, ask_for_dense_deals(server, rounds))
    print(f"  p99 is {dense_p99 / calm_p99:.2f} times as long; the dealer did {len(rounds)} rounds")
    print("Flat out, one move a request:")
    most, _ = await play(server, None, SHORT_SECONDS)
    health = await measure_health(server)
    print(f"  the health route answers {health:.0f} requests/s, so moves reach {most / health:.2f} of it")
    print(f"Faster players, until p99 passes {HELD_P99_MS} ms:")
    for rate in (RATE << doublings for doublings in count(1)):
        if (await play(server, rate, SHORT_SECONDS))[1] > HELD_P99_MS:
            break


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--workers", default="1")
    parser.add_argument("--stored", type=int, default=10_000, help="games in the database at the start")
    parser.add_argument("--seconds", type=int, default=60)
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        location = (
            stack.enter_context(closing(Postgres())).new_database()
            if options.postgres
            else folder / "games.db"
        )
        store_history(location, options.stored)
        server = stack.enter_context(
            host(location, "--workers", options.workers, "--trusted-proxy", "127.0.0.1")
        )
        uvloop.run(measure(server, options.seconds))


if __name__ == "__main__":
    main()
