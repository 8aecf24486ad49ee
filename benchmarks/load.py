"""`minewise serve` under 200 players, beside its own health route. The players run on the same machine.

Run from the project's root: `.venv/bin/python -m benchmarks.load [--postgres] [--workers N] [--stored N]`.
"""

import argparse
import asyncio
import gc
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
DENSE = {"width": 30, "height": 16, "mines": 300, "no_guess": True}
WARM_UP_SECONDS = 5
SPELL_SECONDS = 5
SHORT_SECONDS = 15
HELD_P99_MS = 250
CLASSROOMS = count(1)


async def play(server, rate, seconds, beside=None):
    """Returns the moves a second, and for each move when it was made and how long it waited."""
    # Each crowd is one classroom, behind one address.
    address = f"198.18.0.{next(CLASSROOMS)}"
    async with Crowd([Wire(server.port, address=address) for _ in range(PLAYERS)], rate) as crowd:
        await asyncio.sleep(WARM_UP_SECONDS)
        tally, began = crowd.tally, time.perf_counter()
        moves, requests = tally.acknowledged, tally.requests
        await (beside(began + seconds) if beside else asyncio.sleep(seconds))
        ended = time.perf_counter()
        moves, requests = tally.acknowledged - moves, tally.requests - requests
        memory = measure_memory(server)
    assert not tally.setbacks, tally.setbacks
    waits = [(made, wait) for made, wait in tally.waits if began <= made < ended]
    print(
        f"  {moves / (ended - began):.0f} moves/s in {requests / (ended - began):.0f} requests/s, "
        f"p50 {percentile(waits, 50):.1f} ms, p99 {percentile(waits, 99):.1f} ms; {memory}; "
        f"{crowd.check(server)} games checked, no errors",
        flush=True,
    )
    return moves / (ended - began), waits


def percentile(waits, percent):
    return sorted(wait * 1000 for _, wait in waits)[len(waits) * percent // 100]


def measure_memory(server):
    main = psutil.Process(server.process.pid)
    every = [main, *main.children(recursive=True)]
    return f"{sum(process.memory_full_info().pss for process in every) >> 20} MB in {len(every)} processes"


class Dealers:
    """They ask in spells, with equal rests between, so that a drift in the machine's speed meets both."""

    def __init__(self, server):
        self.wires = [Wire(server.port) for _ in range(DEALERS)]
        self.spells = []
        self.games = count()

    async def ask_until(self, end):
        while (began := time.perf_counter()) < end:
            await asyncio.gather(*(self._ask(wire, began + SPELL_SECONDS) for wire in self.wires))
            self.spells.append((began, time.perf_counter()))
            await asyncio.sleep(time.perf_counter() - began)

    async def _ask(self, wire, end):
        with closing(wire):
            while time.perf_counter() < end:
                path, status = f"games/dense{next(self.games)}", 202
                await wire.call("PUT", path, {"tab": "a", "setup": DENSE})
                while status == 202:
                    batch = {"tab": "a", "first": 0, "moves": [move("open", (15, 8))]}
                    status, answer = await wire.call("POST", f"{path}/moves", batch)
                assert status == 200, answer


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
    await play(server, RATE, seconds)
    print(f"For twice as long, while {DEALERS} more ask for dense deals half of the time:")
    dealers, by_spell = Dealers(server), {True: [], False: []}
    for made, wait in (await play(server, RATE, 2 * seconds, dealers.ask_until))[1]:
        by_spell[any(began <= made < ended for began, ended in dealers.spells)].append((made, wait))
    dense, calm = percentile(by_spell[True], 99), percentile(by_spell[False], 99)
    deals = next(dealers.games)
    print(f"  p99 is {dense:.1f} ms during {deals} deals and {calm:.1f} ms between: {dense / calm:.2f}")
    print("Flat out, one move a request:")
    most, _ = await play(server, None, SHORT_SECONDS)
    health = await measure_health(server)
    print(f"  the health route answers {health:.0f} requests/s, so moves reach {most / health:.2f} of it")
    print(f"Faster players, until p99 passes {HELD_P99_MS} ms:")
    for rate in count(RATE + 1):
        if percentile((await play(server, rate, SHORT_SECONDS))[1], 99) > HELD_P99_MS:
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
        # A collection stops every simulated player at once, and would be counted as the server's delay.
        gc.disable()
        uvloop.run(measure(server, options.seconds))


if __name__ == "__main__":
    main()
