"""What a view of a group's page costs with short and long histories, and how long changing it holds moves.

Run from the project's root: `.venv/bin/python -m benchmarks.groups [--postgres]`. The two histories' servers
are asked in turn, and the median of each one's views counts.
"""

import argparse
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial
from itertools import count
from statistics import median

import httpx
import psutil
import psycopg
from sqlalchemy import select

from benchmarks.memory import read_megabytes
from benchmarks.processor import processor_seconds
from minewise.store import tables
from minewise.store.database import Database
from tests.support.api import Tab, move
from tests.support.classes import store_group, store_pupils
from tests.support.groups import answer, following
from tests.support.postgres import Postgres
from tests.support.server import host

SIZES = (30, 300)
OPEN_RACES = 2
VIEWERS_AT_ONCE = 5
SUNDAY = date.today() - timedelta(date.today().isoweekday())
"""The day on which the week's table has most to count."""


@dataclass(frozen=True)
class History:
    """Each member's."""

    days: int
    games: int
    puzzles: int
    races: int


HISTORIES = (History(7, 6, 5, 11), History(365, 200, 1000, 200))
"""A week and a year. Even the short one fills the page."""


class School:
    """A server with a group of each size, whose members all have one history."""

    def __init__(self, stack: ExitStack, location: str, history: History) -> None:
        self.database = database = stack.enter_context(closing(Database(location)))
        pupils = store_pupils(database, max(SIZES), SUNDAY, history.days, history.games, history.puzzles)
        ids = [player for player, _ in pupils]
        self.groups = {
            size: f"groups/{store_group(database, ids[:size], history.races, SUNDAY, OPEN_RACES)}"
            for size in SIZES
        }
        if not database.is_sqlite:
            # Otherwise PostgreSQL would do these by itself, while it is being timed.
            with psycopg.connect(location, autocommit=True) as connection:
                connection.execute("VACUUM ANALYZE")
                connection.execute("CHECKPOINT")
        self.server = server = stack.enter_context(host(location))
        self.pid = server.process.pid
        [cookie] = stack.enter_context(server.client()).get(server.url).cookies
        self.clients = [
            stack.enter_context(server.client(cookies={cookie: token}))
            for _, token in pupils[:VIEWERS_AT_ONCE]
        ]
        self.view(min(SIZES), self.clients[0])
        wait_for_quiet(self.pid)

    def view(self, size: int, client: httpx.Client) -> None:
        """Every request that the page makes."""
        group = self.groups[size]
        client.get(f"{self.server.url}/{group}").raise_for_status()
        with following(client, group, patches=True) as events:
            next(events)
            for route in ("/races?page=1", f"/tables?today={SUNDAY}"):
                client.get(group + route).raise_for_status()

    def time_view(self, size: int, other_pids: list[int]) -> float:
        """In milliseconds of processor time."""
        pids = [self.pid, *other_pids]
        began = sum(map(processor_seconds, pids))
        self.view(size, self.clients[1])
        return (sum(map(processor_seconds, pids)) - began) * 1000


def time_holds(school: School) -> None:
    """The longest that a player outside the group waits for a move to be saved, beside each change."""
    group, (owner, leaver, *_) = school.groups[max(SIZES)], school.clients
    last = answer(owner.get(group))["members"][-1]["id"]

    def make_races() -> None:
        for _ in range(3):
            race = f"{group}/races/{answer(owner.post(f'{group}/races', json={'kind': 'open'}))['id']}"
            for client in (owner, leaver):
                answer(client.post(f"{race}/attempt", json={"tab": "seed"}))
            answer(owner.post(f"{race}/end"))

    def delete() -> None:
        answer(owner.delete(group))
        left = select(tables.groups.c.id).where(tables.groups.c.id == group.removeprefix("groups/"))
        while True:
            with school.database.reading() as transaction:
                if transaction.scalar(left) is None:
                    return
            time.sleep(0.1)

    changes = {
        "nothing": partial(time.sleep, 5),
        "making races, which drops the oldest": make_races,
        "leaving": lambda: answer(leaver.delete(f"{group}/me")),
        "a removal": lambda: answer(owner.delete(f"{group}/members/{last}")),
        "deleting the group": delete,
    }
    with school.server.client() as client, ThreadPoolExecutor(1) as beside:
        tab = Tab(client)
        answer(tab.claim({"width": 30, "height": 16, "mines": 99}))
        tab.play(move("open", (4, 4)))
        square, turns = tab.squares("*")[0], count(1)
        for name, change in changes.items():
            changing, waits = beside.submit(change), []
            while not (waits and changing.done()):
                first, began = next(turns), time.perf_counter()
                batch = {
                    "tab": tab.name,
                    "first": first,
                    "moves": [move(("unmark", "flag")[first % 2], square)],
                }
                answer(client.post(f"games/{tab.id}/moves", json=batch))
                waits.append(time.perf_counter() - began)
            changing.result()
            print(
                f"Beside {name}, the longest of {len(waits)} moves waits {max(waits) * 1000:.0f} ms",
                flush=True,
            )


def crowd(school: School) -> None:
    with ThreadPoolExecutor(VIEWERS_AT_ONCE) as viewers:
        views = [viewers.submit(school.view, max(SIZES), client) for client in school.clients]
    refused = sum(view.exception() is not None for view in views)
    print(f"{len(views)} viewers at once: {read_megabytes(school.pid):.0f} MB at the peak, {refused} refused")


def wait_for_quiet(pid: int) -> None:
    """The first view starts the worker that deals races."""
    workers = psutil.Process(pid).children(recursive=True)
    while any(worker.cpu_percent(0.3) or worker.status() == psutil.STATUS_RUNNING for worker in workers):
        pass


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--visits", type=int, default=21)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        postgres = stack.enter_context(closing(Postgres())) if options.postgres else None
        pids = [int((postgres.folder / "data/postmaster.pid").read_text().split()[0])] if postgres else []
        schools = [
            School(stack, postgres.new_database() if postgres else f"{folder}/{history.days}.db", history)
            for history in HISTORIES
        ]
        for size in SIZES:
            visits = [[school.time_view(size, pids) for school in schools] for _ in range(options.visits)]
            short, long = map(median, zip(*visits, strict=True))
            print(f"{size:3} members: a week {short:.0f} ms, a year {long:.0f} ms, {long / short:.2f} times")
        crowd(schools[-1])
        time_holds(schools[-1])


if __name__ == "__main__":
    main()
