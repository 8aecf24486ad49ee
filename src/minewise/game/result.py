"""A finished game's figures, and whether it is a record."""

from dataclasses import dataclass, field
from typing import ClassVar

from minewise.core.figures import Units
from minewise.core.game import GameState, Status
from minewise.modes.base.scene import Story
from minewise.reviewing.judging import Cause
from minewise.reviewing.loss import Loss
from minewise.text.fields import Text
from minewise.text.messages import Message


@dataclass(frozen=True, kw_only=True)
class Result:
    # These tell whatever reads and writes it as JSON to use the aliases, and the fields' descriptions.
    __pydantic_config__: ClassVar[dict[str, bool]] = {
        "validate_by_name": True,
        "serialize_by_alias": True,
        "use_attribute_docstrings": True,
    }

    bbbv: int = field(metadata={"alias": "3bv"})
    bbbv_solved: int | None = field(default=None, metadata={"alias": "3bv_solved"})
    """Null for a game that release 0.1.0 ended."""
    openings: int
    islands: int
    bbbv_per_second: float | None = field(metadata={"alias": "3bv_per_second"})
    efficiency: float | None
    """3BV for each click."""
    no_flags: bool
    personal_best: bool
    best_ms: int | None
    """The record before this game."""
    unranked: Text | None
    """Why the game can set no record."""
    story: Story | None
    cause: Cause | None
    """Why the fatal move hit a mine."""
    loss: Loss | None = None


def measure_result(
    board: GameState,
    unranked: Message | None,
    best_ms: int | None,
    story: Story | None,
    cause: Cause | None,
    loss: Loss | None,
) -> Result:
    assert board.layout is not None
    units = Units(board.layout)
    won = board.status is Status.WON
    timed = won and board.clock_ms > 0 and board.cleared_since_start > 0
    return Result(
        bbbv=units.total,
        bbbv_solved=units.count_solved(board.opened),
        openings=len(units.zeros),
        islands=units.count_islands(),
        bbbv_per_second=units.total * 1000 / board.clock_ms if timed else None,
        efficiency=units.total / board.clicks if won else None,
        no_flags=not board.used_flags,
        personal_best=not unranked and (best_ms is None or board.clock_ms < best_ms),
        best_ms=best_ms,
        unranked=unranked,
        story=story,
        cause=cause,
        loss=loss,
    )
