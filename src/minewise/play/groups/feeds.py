"""Live updates. Each server process reads a changed group or race once, and gives it to all who watch it."""

import asyncio
import time
from collections.abc import AsyncGenerator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field

from minewise.play.groups.snapshots import Snapshot, Topic, read_snapshots
from minewise.play.groups.watchers import Event, Watcher
from minewise.store.database import Database
from minewise.store.errors import DatabaseError
from minewise.store.groups import changes

_PACE_SECONDS = 0.1
"""The least time between two looks at the database, and so between two events of a stream."""
_EVENTS_A_SECOND, _SLOWEST_PACE_SECONDS = 1000, 0.2
"""With many watchers the pace slows, to leave the processor to moves."""
_QUIET_SECONDS = 1
"""The most time between two looks, in case a notification was lost."""
_TICK_SECONDS = 0.002
"""The loop's timers count whole milliseconds, so they can go off a little early."""
_TOLD_AT_ONCE, _BREATH_SECONDS = 20, 0.004
"""Telling hundreds of watchers in one go would hold up every move that arrived meanwhile."""


@dataclass
class _Feed:
    watchers: set[asyncio.Event] = field(default_factory=set)
    newcomers: set[asyncio.Event] = field(default_factory=set)
    """They wait for the next reading, since the last may be from before they joined the group."""
    snapshot: Snapshot | None = None


class Feeds:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._feeds: dict[Topic, _Feed] = {}
        self._thread = ThreadPoolExecutor(1, "feeds")
        self._woken = asyncio.Event()
        self._listener: changes.Listener | None = None
        self._watching: asyncio.Task[None] | None = None
        self._is_stopped = False

    async def follow(self, topic: Topic, watcher: Watcher, seconds: float) -> AsyncGenerator[Event, None]:
        """The watcher's events, for so long. A slow reader skips snapshots, so nothing piles up for them."""
        loop, changed = asyncio.get_running_loop(), asyncio.Event()
        feed = self._feeds.setdefault(topic, _Feed())
        feed.newcomers.add(changed)
        self._start(loop)
        ends = time.monotonic() + seconds
        try:
            while not self._is_stopped:
                with suppress(TimeoutError):
                    async with asyncio.timeout(watcher.due - time.monotonic() + _TICK_SECONDS):
                        await changed.wait()
                changed.clear()
                now = time.monotonic()
                if self._is_stopped or now >= ends:
                    return
                if event := watcher.next_event(None if changed in feed.newcomers else feed.snapshot, now):
                    yield event
                    if event.is_last:
                        return
        finally:
            feed.watchers.discard(changed)
            feed.newcomers.discard(changed)
            if not (feed.watchers or feed.newcomers):
                del self._feeds[topic]

    def count_watchers(self) -> int:
        return sum(len(feed.watchers) + len(feed.newcomers) for feed in self._feeds.values())

    def stop(self) -> None:
        """End every stream, so that a server that is stopping need not wait for them."""
        self._is_stopped = True
        for feed in self._feeds.values():
            for changed in feed.watchers | feed.newcomers:
                changed.set()

    def close(self) -> None:
        if self._listener:
            self._listener.close()
        self._thread.shutdown()

    def _start(self, loop: asyncio.AbstractEventLoop) -> None:
        def wake() -> None:
            # The loop may close while a notification is on its way.
            with suppress(RuntimeError):
                if not self._woken.is_set():
                    loop.call_soon_threadsafe(self._woken.set)

        self._listener = self._listener or changes.Listener(self._database.url, wake)
        self._woken.set()
        if self._watching is None or self._watching.done():
            self._watching = loop.create_task(self._watch(self._listener))

    async def _watch(self, listener: changes.Listener) -> None:
        loop = asyncio.get_running_loop()
        while self._feeds and not self._is_stopped:
            self._woken.clear()
            began, told = loop.time(), 0
            try:
                told = await self._refresh()
            except DatabaseError:
                await asyncio.sleep(_QUIET_SECONDS)
            pace = min(max(_PACE_SECONDS, told / _EVENTS_A_SECOND), _SLOWEST_PACE_SECONDS)
            await asyncio.sleep(began + pace - loop.time())
            if listener.is_listening:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._woken.wait(), _QUIET_SECONDS)

    async def _refresh(self) -> int:
        """Read what has changed, and return how many watchers were told."""
        feeds = dict(self._feeds)
        arrivals = {topic: set(feed.newcomers) for topic, feed in feeds.items() if feed.newcomers}
        known = {topic: feed.snapshot for topic, feed in feeds.items()}
        reading = self._thread.submit(read_snapshots, self._database, known, arrivals)
        read, news = await asyncio.wrap_future(reading)
        to_tell: list[asyncio.Event] = []
        for topic, snapshot in read.items():
            feed = feeds[topic]
            admitted = arrivals.get(topic, set()) & feed.newcomers
            feed.snapshot = snapshot
            feed.newcomers -= admitted
            feed.watchers |= admitted
            to_tell += feed.watchers if topic in news else admitted
        for told, changed in enumerate(to_tell, 1):
            changed.set()
            if told % _TOLD_AT_ONCE == 0:
                await asyncio.sleep(_BREATH_SECONDS)
        return len(to_tell)
