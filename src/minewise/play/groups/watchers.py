"""One stream's reader: what they are sent of each snapshot, and how often."""

from typing import ClassVar, NamedTuple

from minewise.play.groups.race_rows import Phase
from minewise.play.groups.snapshots import Loss, Snapshot, State, find_patch, to_json

BYTES_A_SECOND = 7000
"""After an event, the next waits until this pace has paid for it. So a crowd makes events rarer."""


class Event(NamedTuple):
    """One with no data is a comment."""

    data: str = ""
    is_last: bool = False


class Watcher:
    """A reader to whom each event is the whole state. Times are in seconds, by any steady clock."""

    _USUAL_BEAT_SECONDS: ClassVar[float] = 15
    """Proxies close a connection that is silent for long."""

    def __init__(self, player: str, now: float) -> None:
        self._player = player
        self._shown: Snapshot | None = None
        self._paid_at = now
        self._beat_at = now + self._USUAL_BEAT_SECONDS
        self.due = self._beat_at
        """When to ask for an event again, if no snapshot comes first."""

    def next_event(self, snapshot: Snapshot | None, now: float) -> Event | None:
        """What to send now, given the latest snapshot."""
        if snapshot and (loss := snapshot.find_loss(self._player)):
            return Event(to_json(self._explain(loss)), is_last=True)
        shown, event = self._shown, None
        if snapshot and snapshot is not shown and self._may_show(snapshot, now):
            if data := self._tell(snapshot):
                event = Event(data)
                # Nothing waits for the first, which is as much a part of opening the page as of the stream.
                if shown:
                    self._paid_at = max(self._paid_at, now) + len(data.encode()) / BYTES_A_SECOND
            self._shown = snapshot
        if event is None and now >= self._beat_at:
            event = self._beat()
        if event:
            self._beat_at = now + self._beat_seconds()
        is_behind = snapshot is not None and snapshot is not self._shown
        self.due = min(self._beat_at, self._paid_at) if is_behind else self._beat_at
        return event

    def _may_show(self, snapshot: Snapshot, now: float) -> bool:
        if self._shown is None or now >= self._paid_at:
            return True
        return self._pressing_part(snapshot) != self._pressing_part(self._shown)

    def _pressing_part(self, snapshot: Snapshot) -> object:
        """What must be told as soon as it changes, whatever the pace."""
        return snapshot.race and snapshot.race.phase

    def _beat_seconds(self) -> float:
        return self._USUAL_BEAT_SECONDS

    def _tell(self, snapshot: Snapshot) -> str:
        """The data that brings the reader up to this snapshot, if they need any."""
        return "" if self._shown and self._shown.whole == snapshot.whole else snapshot.whole

    def _beat(self) -> Event:
        """A sign of life."""
        return Event()

    def _explain(self, loss: Loss) -> State:
        """The data of the last event."""
        return {}


class PatchWatcher(Watcher):
    """A reader, such as a page, to whom each event is what has changed since the last."""

    _USUAL_BEAT_SECONDS = 5
    _LOBBY_BEAT_SECONDS = 1
    """A page must find that its stream has died, and open another, in less time than a countdown takes."""

    def _tell(self, snapshot: Snapshot) -> str:
        patch, text = snapshot.patch_from(self._shown)
        own = find_patch(self._own_part(self._shown) if self._shown else {}, self._own_part(snapshot))
        return to_json(patch | own) if own else text

    def _own_part(self, snapshot: Snapshot) -> State:
        beat_ms = round(1000 * self._beat_for(snapshot))
        return {"you": snapshot.roll.viewers[self._player], "beat_ms": beat_ms}

    def _pressing_part(self, snapshot: Snapshot) -> object:
        call = self._find_call(snapshot)
        return super()._pressing_part(snapshot), call and (call["id"], call["phase"])

    def _find_call(self, snapshot: Snapshot) -> State | None:
        race: State | None = snapshot.state["open"].get(snapshot.roll.viewers[self._player].get("called_to"))
        return race

    def _beat_for(self, snapshot: Snapshot) -> float:
        awaits_start = self._find_call(snapshot) or (snapshot.race and snapshot.race.phase is Phase.LOBBY)
        return self._LOBBY_BEAT_SECONDS if awaits_start else self._USUAL_BEAT_SECONDS

    def _beat_seconds(self) -> float:
        return self._beat_for(self._shown) if self._shown else self._USUAL_BEAT_SECONDS

    def _beat(self) -> Event:
        return Event("{}" if self._shown else "")

    def _explain(self, loss: Loss) -> State:
        return {"reason": loss}
