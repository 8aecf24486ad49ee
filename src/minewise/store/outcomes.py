"""One narrow row for each game that is over or abandoned, so that statistics never read a board."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from enum import StrEnum

from sqlalchemy import bindparam, delete, func, insert, select, update

from minewise.store.database import Transaction
from minewise.store.tables import outcomes

FEW_CLICKS = 5

_columns = outcomes.c
_LATEST = select(func.max(_columns.order_ms)).where(_columns.player_id == bindparam("player"))
_A_WIN = (
    select(_columns.game).where(_columns.player_id == bindparam("player"), _columns.outcome == "won").limit(1)
)
_ADD = insert(outcomes)
_DELETE = delete(outcomes).where(_columns.game == bindparam("game"))


class Mark(StrEnum):
    """How a game ended, in one letter, so that a whole history can be read as one string."""

    WON = "W"
    HELPED = "H"
    """Won with hints or odds."""
    MISTAKE = "M"
    BAD_LUCK = "B"
    LOST = "L"
    """For another reason, or one that was not judged."""
    ABANDONED = "A"
    DROPPED = "D"
    """Abandoned within a few clicks."""


@dataclass(frozen=True)
class OutcomeRow:
    game_id: str
    category: str
    category_title: str
    title: str
    """This and the category's are encoded messages."""
    ended_ms: int
    outcome: str
    """`won`, `lost` or `abandoned`."""
    cause: str | None
    clock_ms: int
    bbbv: int | None
    clicks: int
    no_flags: bool
    assisted: bool
    ranked_ms: int | None
    pace: float | None
    """3BV a second, if the game counts for records."""
    solved: int | None = None
    """Of its 3BV. Release 0.1.0 did not count it for a loss."""
    forgiven: int = 0
    """How many guesses the Fair rules forgave."""

    @property
    def mark(self) -> Mark:
        if self.outcome == "won":
            return Mark.HELPED if self.assisted else Mark.WON
        if self.outcome == "abandoned":
            return Mark.DROPPED if self.clicks <= FEW_CLICKS else Mark.ABANDONED
        return {"mistake": Mark.MISTAKE, "bad_luck": Mark.BAD_LUCK}.get(self.cause or "", Mark.LOST)


OUTCOME = [_columns[field.name] for field in fields(OutcomeRow)]


def add_outcomes(
    transaction: Transaction, player: str, ended: Sequence[tuple[int, OutcomeRow, int | None]]
) -> None:
    """Add outcomes, each with its game's number and its `order_ms`. Without that, it goes last."""
    rows = []
    for game, outcome, order_ms in ended:
        if order_ms is None:
            order_ms = max(outcome.ended_ms, (transaction.scalar(_LATEST, {"player": player}) or 0) + 1)
        rows.append(
            {"game": game, "player_id": player, "order_ms": order_ms, "mark": outcome.mark, **vars(outcome)}
        )
    if rows:
        transaction.execute(_ADD, rows)


def replace_outcome(transaction: Transaction, game: int, outcome: OutcomeRow) -> None:
    """Correct a game's outcome. It keeps its place in the history."""
    changed = {"mark": outcome.mark, **vars(outcome)}
    transaction.execute(update(outcomes).where(_columns.game == game).values(changed))


def delete_outcome(transaction: Transaction, game: int) -> None:
    transaction.execute(_DELETE, {"game": game})


def has_won(transaction: Transaction, player: str) -> bool:
    return transaction.scalar(_A_WIN, {"player": player}) is not None


def find_outcome(transaction: Transaction, game: int) -> OutcomeRow | None:
    row = transaction.execute(select(*OUTCOME).where(_columns.game == game)).first()
    return OutcomeRow(*row) if row else None


def find_outcomes(transaction: Transaction, player: str) -> list[OutcomeRow]:
    """A player's outcomes, oldest first."""
    query = select(*OUTCOME).where(_columns.player_id == player).order_by(_columns.order_ms, _columns.game)
    return [OutcomeRow(*row) for row in transaction.execute(query)]
