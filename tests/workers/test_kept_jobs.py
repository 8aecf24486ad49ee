import asyncio

import pytest

from minewise.workers.kept_jobs import KeptJobs
from minewise.workers.pool import JobAbandonedError
from tests.support.loops import run_apart
from tests.workers.test_workers import requester


class GatedPool:
    """Runs each job in this process, once the gate is open."""

    def __init__(self):
        self.gate, self.started, self.dropped = asyncio.Event(), asyncio.Queue(), asyncio.Event()

    async def run(self, _requester, job, *arguments):
        self.started.put_nowait(arguments)
        try:
            await self.gate.wait()
        except asyncio.CancelledError:
            self.dropped.set()
            raise
        return job(*arguments)


def with_jobs(scenario):
    async def main():
        async with asyncio.timeout(30):
            pool = GatedPool()
            await scenario(pool, KeptJobs(pool, most_bytes=10))

    run_apart(main())


def test_thirty_callers_share_one_run_which_outlives_the_first_of_them():
    async def scenario(pool, jobs):
        gone = asyncio.Event()
        first = asyncio.create_task(jobs.run(requester(gone=gone), "key", bytes, 3))
        others = asyncio.gather(*(jobs.run(requester(), "key", bytes, 3) for _ in range(29)))
        await pool.started.get()
        gone.set()
        with pytest.raises(JobAbandonedError):
            await first
        pool.gate.set()
        assert set(await others) == {bytes(3)} == {jobs.find("key")}
        assert pool.started.empty()

    with_jobs(scenario)


def test_a_job_that_everyone_has_left_is_dropped_and_can_be_asked_for_again():
    async def scenario(pool, jobs):
        gone = asyncio.Event()
        callers = [asyncio.create_task(jobs.run(requester(gone=gone), "key", bytes, 3)) for _ in range(2)]
        await pool.started.get()
        gone.set()
        assert set(map(type, await asyncio.gather(*callers, return_exceptions=True))) == {JobAbandonedError}
        await pool.dropped.wait()
        pool.gate.set()
        assert await jobs.run(requester(), "key", bytes, 3) == bytes(3)

    with_jobs(scenario)


def test_a_failure_reaches_every_caller_and_is_not_kept():
    async def scenario(pool, jobs):
        pool.gate.set()
        failing = [jobs.run(requester(), "key", bytes, -1) for _ in range(2)]
        assert set(map(type, await asyncio.gather(*failing, return_exceptions=True))) == {ValueError}
        assert await jobs.run(requester(), "key", bytes, 1) == bytes(1)

    with_jobs(scenario)


def test_what_was_longest_unwanted_makes_way_and_what_is_too_large_is_not_kept():
    async def scenario(pool, jobs):
        pool.gate.set()
        for key, size in (("wanted", 4), ("unwanted", 4), ("new", 4), ("huge", 11)):
            assert await jobs.run(requester(), key, bytes, size) == bytes(size)
            jobs.find("wanted")
        assert [key for key in ("wanted", "unwanted", "new", "huge") if jobs.find(key)] == ["wanted", "new"]

    with_jobs(scenario)
