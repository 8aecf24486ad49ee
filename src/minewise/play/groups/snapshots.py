"""A watched group or race at one moment. It is read once, and then serves everyone who watches it."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from math import inf
from typing import Any, Literal, NamedTuple

from minewise.play.games.encoding import encode_record, write_json
from minewise.play.groups.race_rows import RaceKind
from minewise.play.groups.views import RaceView, show_member, show_race
from minewise.play.players.codes import spell
from minewise.store.database import Database, Transaction
from minewise.store.groups import changes, members, races
from minewise.store.groups.races import RacerRow

_CALL_MS = 30_000
"""How long after its start a live race still calls those who have not come from its lobby."""
_SERIALS = count()

State = dict[str, Any]
"""JSON with no lists, so that a change to any part of it can be told by keys."""
Loss = Literal["group_deleted", "not_a_member", "race_deleted"]


class Topic(NamedTuple):
    group_id: str
    race_id: str | None = None


@dataclass(frozen=True)
class _Roll:
    """The part of a group that no move changes."""

    major_changes: int
    state: State
    members: State
    viewers: dict[str, State]
    """By player, what only that member is told. A group that has been deleted has none."""
    stale_ms: float
    """When it changes by the clock alone."""


@dataclass(frozen=True)
class Snapshot:
    changes: int
    roll: _Roll
    state: State
    """It is empty if the topic is gone."""
    race: RaceView | None = None
    serial: int = field(default_factory=lambda: next(_SERIALS))
    _patches: dict[int | None, tuple[State, str]] = field(default_factory=dict)

    def find_loss(self, player: str) -> Loss | None:
        """Why the player can no longer see it, if so."""
        if player not in self.roll.viewers:
            return "not_a_member" if self.roll.viewers else "group_deleted"
        return None if self.state else "race_deleted"

    @cached_property
    def whole(self) -> str:
        """A race as the API gives it. Of a group, only a count that says when to read it again."""
        if self.race:
            return write_json(self.race).decode()
        return to_json({"changes": self.roll.major_changes})

    def patch_from(self, earlier: "Snapshot | None") -> tuple[State, str]:
        """What differs, also as JSON. It is worked out once for all who were last shown the same."""
        key = earlier.serial if earlier else None
        if key not in self._patches:
            patch = find_patch(earlier.state if earlier else {}, self.state)
            self._patches[key] = patch, to_json(patch)
        return self._patches[key]


def to_json(state: State) -> str:
    return json.dumps(state, ensure_ascii=False, separators=(",", ":"))


def find_patch(old: State, new: State) -> State:
    """A JSON merge patch (RFC 7396). A key whose value is None counts as absent."""
    patch: State = {key: None for key, value in old.items() if value is not None and key not in new}
    for key, value in new.items():
        if value != (was := old.get(key)):
            parts = was if isinstance(was, dict) else {}
            patch[key] = find_patch(parts, value) if isinstance(value, dict) else value
    return patch


def read_snapshots(
    database: Database, known: dict[Topic, Snapshot | None], wanted: Iterable[Topic]
) -> tuple[dict[Topic, Snapshot], set[Topic]]:
    """New snapshots of the topics that have changed or are `wanted`, and the set of those that changed."""
    with database.reading() as transaction:
        counts = dict.fromkeys((topic.group_id for topic in known), (-1, -1))
        counts |= changes.count_changes(transaction, counts)
        now = races.read_clock(transaction)
        rolls: dict[str, _Roll] = {}
        changed = set()
        for topic, old in known.items():
            every, major = counts[topic.group_id]
            if old is None or old.roll.major_changes != major or now >= old.roll.stale_ms:
                changed.add(topic)
                continue
            rolls[topic.group_id] = old.roll
            # A group's page does not show racers' moves.
            if topic.race_id and old.changes != every:
                changed.add(topic)
        topics = changed.union(wanted)
        race_ids = [topic.race_id for topic in topics if topic.race_id]
        found = races.find_races(transaction, race_ids) if race_ids else {}
        standings = races.find_standings(transaction, race_ids) if race_ids else {}
        read = {}
        for topic in topics:
            every, major = counts[topic.group_id]
            if topic.group_id not in rolls:
                rolls[topic.group_id] = _read_roll(transaction, topic.group_id, major, now)
            roll = rolls[topic.group_id]
            state = roll.state | {"now_ms": now}
            if topic.race_id is None:
                read[topic] = Snapshot(every, roll, state | {"changes": major, "members": roll.members})
            elif (race := found.get(topic.race_id)) and roll.viewers:
                view = show_race(race, standings[race.id], now, roll.state["open"])
                state |= _seat_racers(view, standings[race.id], known[topic]) | {"race": _outline(view)}
                read[topic] = Snapshot(every, roll, state, view)
            else:
                read[topic] = Snapshot(every, roll, {})
        return read, changed


def _read_roll(transaction: Transaction, group_id: str, major_changes: int, now: int) -> _Roll:
    group = members.find_group(transaction, group_id)
    if group is None:
        return _Roll(major_changes, {}, {}, {}, inf)
    everyone = members.find_members(transaction, group_id)
    still_open = {race.id: race for race in races.list_open_races(transaction, group_id, now)}
    standings = races.find_standings(transaction, still_open)
    views = [show_race(race, standings[race.id], now, still_open) for race in still_open.values()]
    viewers: State = {member.id: {"is_owner": member.is_owner, "entries": {}} for member in everyone}
    moments = [view.closes_ms for view in views]
    # A race that is starting comes last, so that its call outweighs a lobby's.
    for view in sorted(views, key=lambda view: view.starts_ms or 0):
        is_calling = view.kind is RaceKind.LIVE and now < (view.starts_ms or inf) + _CALL_MS
        if is_calling and view.starts_ms:
            moments += view.starts_ms, view.starts_ms + _CALL_MS
        for racer in view.racers:
            viewer = viewers[racer.id]
            viewer["entries"][view.id] = {"status": racer.status, "place": racer.place}
            if is_calling and racer.status == "waiting":
                viewer["called_to"] = view.id
    outlines = {view.id: _outline(view) | {"number": still_open[view.id].number} for view in views}
    return _Roll(
        major_changes,
        {"name": group.name, "invite": spell(group.invite), "open": outlines},
        {member.id: vars(show_member(member)) for member in everyone},
        {member.player_id: viewers[member.id] for member in everyone},
        min((moment for moment in moments if moment > now), default=inf),
    )


def _outline(race: RaceView) -> State:
    outline: State = encode_record(replace(race, racers=[]))
    del outline["racers"], outline["now_ms"]
    return outline


def _seat_racers(race: RaceView, standings: list[RacerRow], earlier: Snapshot | None) -> State:
    """Racers by short keys, given in the order of entering. Progress changes most, so it stands apart."""
    seated = earlier.state.get("racers", {}) if earlier else {}
    seats = {racer["id"]: seat for seat, racer in seated.items()}
    free = count(max(map(int, seats.values()), default=-1) + 1)
    seats |= {one.member_id: str(next(free)) for one in standings if one.member_id not in seats}
    racers = {seats[racer.id]: dict(vars(racer)) for racer in race.racers}
    return {"racers": racers, "cleared": {seat: racer.pop("cleared") for seat, racer in racers.items()}}
