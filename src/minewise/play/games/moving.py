"""Saving moves: lock, load, play and save. Many writes share a transaction, and so one wait for the disk."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from minewise.core.errors import MinewiseError
from minewise.core.moves import Move
from minewise.game.jobs import Job, JobResult
from minewise.game.seat import Batch, Seat
from minewise.game.session import Session
from minewise.play.errors import NO_SUCH_GAME, NotFoundError, SignedOutError
from minewise.play.games import careers, saved
from minewise.play.games.counting import count_games
from minewise.play.games.saved import RUN_LENGTH, GameRow
from minewise.play.limits import GRACE_KB, check_room
from minewise.play.players.identity import Caller, find_identity
from minewise.store import devices, games
from minewise.store.database import Database, Transaction, undoing_on_error
from minewise.store.outcomes import delete_outcome


class Shelf(Protocol):
    """Where games of one kind are kept, for one transaction. Making it takes any locks but the players'."""

    def load(self, wanted: dict[str, "Delivery"]) -> None:
        """Read the games of these deliveries, by player, all at once."""

    def seat(self, player: str, delivery: "Delivery") -> Seat:
        """The player's seat at a loaded game. Raises if they may not see it."""

    def save(self, changed: Sequence[Any]) -> None:
        """Write the games of these seats."""


class SoloSeat(Seat):
    """A player at a game of their own, whose past is in the database."""

    def __init__(self, transaction: Transaction, row: GameRow, storage_kb: int | None) -> None:
        super().__init__(row.game)
        self.row = row
        self.saved_career: Any = None
        self._transaction, self._storage_kb = transaction, storage_kb

    def admit(self, count: int) -> None:
        super().admit(count)
        if self.game.log.count % RUN_LENGTH + count >= RUN_LENGTH:
            check_room(self._transaction, self.row.player, self._storage_kb, -GRACE_KB)

    def find_moves(self, first: int, count: int) -> list[Move]:
        return saved.find_log(self._transaction, self.row, first).read(first, count)

    def find_career(self) -> Any:
        self.saved_career = careers.find_career(self._transaction, self.row.player, self.game.mode.name)
        return self.saved_career

    def find_best_ms(self) -> int | None:
        ladder = self.game.ladder
        return games.find_best_times(self._transaction, self.row.player, ladder).get(ladder)


class SoloShelf:
    """The `Shelf` of players' own games."""

    def __init__(self, transaction: Transaction, _: Sequence["Delivery"], storage_kb: int | None) -> None:
        self._transaction, self._storage_kb = transaction, storage_kb

    def load(self, wanted: dict[str, "Delivery"]) -> None:
        keys = {(player, delivery.game_id) for player, delivery in wanted.items()}
        self._rows = saved.find_games(self._transaction, keys)

    def seat(self, player: str, delivery: "Delivery") -> SoloSeat:
        if (row := self._rows.get((player, delivery.game_id))) is None:
            raise NotFoundError(NO_SUCH_GAME)
        row.age_ms = delivery.age_ms
        return SoloSeat(self._transaction, row, self._storage_kb)

    def save(self, changed: Sequence[SoloSeat]) -> None:
        transaction = self._transaction
        saved.update_games(transaction, *(seat.row for seat in changed))
        for seat in changed:
            if seat.career != seat.saved_career:
                careers.save_career(transaction, seat.row.player, seat.game.mode.name, seat.career)
            if seat.game.writer is None:
                # One that was put aside has been counted as abandoned.
                delete_outcome(transaction, seat.row.number)
                count_games(transaction, [seat.row])


@dataclass(frozen=True)
class Delivery:
    """A batch, with who sent it and where its game is kept."""

    caller: Caller
    game_id: str
    batch: Batch
    age_ms: int = 0
    """How long ago its last move was made. Unlike a date, this holds on a device whose clock is wrong."""
    shelf: Callable[[Transaction, Sequence["Delivery"], int | None], Shelf] = SoloShelf
    group_id: str = ""
    arrived: float = field(default_factory=time.monotonic)


@dataclass(frozen=True)
class Errand:
    """A short write that games need besides their moves, such as a start. It is given the locked player."""

    caller: Caller
    run: Callable[[Transaction, str], object]


@dataclass(frozen=True)
class MoveResult:
    player: str
    game: Session
    job: Job | None
    """What stopped the batch part way: run it, and send the batch again with its `job_result`."""
    job_result: JobResult | None = None
    """The one that it was played with."""


def make_moves(
    database: Database, writes: Sequence[Delivery | Errand], storage_kb: int | None = None
) -> list[Any]:
    """Save each batch's new moves, for a `MoveResult`, and run each errand, for what it returns.

    One that is refused saves nothing, and gets its error in place of a result.
    """
    deliveries = {place: one for place, one in enumerate(writes) if isinstance(one, Delivery)}
    with database.transaction() as transaction:
        owners = devices.lock_owners(transaction, {one.caller.token_hash for one in writes})
        answers = {
            place: _run(transaction, one, owners.get(one.caller.token_hash))
            for place, one in enumerate(writes)
            if isinstance(one, Errand)
        }
        for kind in dict.fromkeys(one.shelf for one in deliveries.values()):
            waiting = {place: one for place, one in deliveries.items() if one.shelf is kind}
            shelf = kind(transaction, list(waiting.values()), storage_kb)
            while waiting:
                # One batch of each player at a time, since the next may depend on what it writes.
                places: dict[str, int] = {}
                for place, one in waiting.items():
                    places.setdefault(owners.get(one.caller.token_hash, ""), place)
                wanted = {player: waiting.pop(place) for player, place in places.items()}
                answers |= zip(places.values(), _play(transaction, shelf, wanted), strict=True)
    return [answers[place] for place in range(len(writes))]


def _run(transaction: Transaction, errand: Errand, player: str | None) -> object:
    if player is None:
        return SignedOutError()
    try:
        errand.caller.check_player(player)
        with undoing_on_error(transaction):
            return errand.run(transaction, player)
    except MinewiseError as refusal:
        return refusal


def _play(
    transaction: Transaction, shelf: Shelf, wanted: dict[str, Delivery]
) -> list[MoveResult | MinewiseError]:
    shelf.load(wanted)
    answers: list[MoveResult | MinewiseError] = []
    changed = []
    for player, delivery in wanted.items():
        try:
            delivery.caller.check_player(player or find_identity(transaction, delivery.caller).player)
            seat = shelf.seat(player, delivery)
            answers.append(
                MoveResult(player, seat.game, seat.play(delivery.batch), delivery.batch.job_result)
            )
            changed += [seat] * seat.has_changed
        except MinewiseError as refusal:
            answers.append(refusal)
    shelf.save(changed)
    return answers
