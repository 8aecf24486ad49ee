import asyncio
import os
import signal
import time
from contextlib import closing, suppress

import pytest

from minewise.game.errors import LimitError
from minewise.play.errors import TooOftenError
from minewise.web.server.rate_limits import Quota, RateLimiter
from minewise.workers.pool import JobAbandonedError, JobStoppedError, Requester, WorkerPool
from minewise.workers.turns import Turns
from tests.support.jobs import count_down, die, note_and_hang, spin_in_slices
from tests.support.loops import run_apart


def requester(player="ann", gone=None):
    async def wait_until_gone():
        await (gone or asyncio.Event()).wait()

    return Requester(player, "club", wait_until_gone)


def with_pool(scenario, **options):
    async def main():
        with closing(WorkerPool(1, **options)) as pool:
            async with asyncio.timeout(50):
                return await scenario(pool)

    return run_apart(main())


async def pid_in(note):
    while not (note.exists() and note.read_text()):
        await asyncio.sleep(0.02)
    return int(note.read_text())


async def wait_for_the_end_of(pid):
    with suppress(ProcessLookupError):
        while True:
            os.kill(pid, 0)
            await asyncio.sleep(0.02)


def test_a_job_that_runs_too_long_is_stopped_in_one_slice_or_in_many(monkeypatch):
    async def scenario(pool):
        await pool.run(requester(), count_down, 0)
        monkeypatch.setattr("minewise.workers.pool.MOST_SECONDS", 0.2)
        for job in ((spin_in_slices,), (time.sleep, 600)):
            with pytest.raises(LimitError, match="seconds of work"):
                await pool.run(requester(), *job)
        monkeypatch.undo()
        assert await pool.run(requester(), abs, -3) == 3

    with_pool(scenario)


def test_a_worker_rests_between_slices_while_the_server_is_crowded():
    crowd = []

    async def find_gap(pool):
        await pool.run(requester(), time.sleep, 0.1)
        ended = time.time()
        return await pool.run(requester(), time.time) - ended

    async def scenario(pool):
        await pool.run(requester(), abs, 0)
        crowd.append(True)
        assert await find_gap(pool) > 0.35

    with_pool(scenario, is_crowded=lambda: bool(crowd))


def test_a_worker_that_dies_fails_only_its_own_job():
    async def scenario(pool):
        jobs = [(count_down, 5), (die,), (abs, -3)]
        sliced, dead, queued = await asyncio.gather(
            *(pool.run(requester(str(job)), *job) for job in jobs), return_exceptions=True
        )
        assert (sliced, type(dead), queued) == ("done", JobStoppedError, 3)
        idle = await pool.run(requester(), os.getpid)
        os.kill(idle, signal.SIGKILL)
        assert await pool.run(requester(), os.getpid) != idle

    with_pool(scenario)


def test_a_spare_worker_serves_while_a_slice_overruns_and_abandoned_jobs_are_dropped(tmp_path):
    async def scenario(pool):
        gone = asyncio.Event()
        notes = [tmp_path / "running", tmp_path / "on the spare", tmp_path / "queued"]
        await pool.run(requester(), abs, 0)
        jobs = [asyncio.create_task(pool.run(requester(gone=gone), note_and_hang, note)) for note in notes]
        pids = [await pid_in(note) for note in notes[:2]]
        gone.set()
        for job in jobs:
            with pytest.raises(JobAbandonedError):
                await job
        for pid in pids:
            await wait_for_the_end_of(pid)
        assert await pool.run(requester(), abs, -3) == 3
        assert not notes[2].exists()

    with_pool(scenario)


def test_a_short_job_passes_another_players_endless_ones_until_the_server_stops():
    async def scenario(pool):
        endless = [asyncio.create_task(pool.run(requester("ann"), spin_in_slices)) for _ in range(8)]
        assert await pool.run(requester("bob"), count_down, 3) == "done"
        assert not any(job.done() for job in endless)
        pool.drop_jobs()
        for job in (*endless, pool.run(requester(), abs, -3)):
            with pytest.raises(JobStoppedError, match="stopping"):
                await job

    with_pool(scenario)


def test_addresses_take_turns_and_so_do_the_players_at_each():
    turns = Turns()
    for address, players in (("club", "aaab"), ("home", "cc")):
        for player in players:
            turns.add(address, player, player)
    assert "".join(turns.take() for _ in range(6)) == "acbcaa"
    assert not turns


def test_a_turnstile_counts_players_addresses_and_everyone():
    turnstile = RateLimiter(Quota("things", a_minute=(2, 3), at_once=(1, 2, 3)))

    def is_admitted(player, address):
        try:
            with turnstile.admit(player, address):
                return True
        except TooOftenError:
            return False

    assert [is_admitted(player, "school") for player in "aaabb"] == [True, True, False, True, False]
    with turnstile.admit("c", "home"), turnstile.admit("d", "home"):
        assert [is_admitted(*who) for who in (("c", "x"), ("e", "home"), ("e", "x"))] == [False, False, True]
        with turnstile.admit("f", "y"):
            assert not is_admitted("g", "z")
