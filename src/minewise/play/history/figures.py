"""An ended game's figures, worked out from its moves, and how they rank among the player's games."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from minewise.core.figures import Pace, measure
from minewise.formats.replay import Clicks, Replay
from minewise.game.session import Session
from minewise.modes.practice.rules import Practice
from minewise.play.games.records import Record, read_record
from minewise.play.games.saved import GameRow
from minewise.reviewing.effort import Effort
from minewise.reviewing.whole_game import generate_steps
from minewise.store import history, outcomes
from minewise.store.database import Database
from minewise.store.history import Selection


@dataclass(frozen=True)
class ClickCount:
    count: int
    wasted: int
    """Of those, the ones that changed nothing."""


class Rank(BaseModel):
    """Places from 1, among the player's wins that count for records in the same size and mode."""

    counts: bool = Field(
        description="False if the game is not one of them, and these are the places it would take."
    )
    of: int
    time: int = Field(description="By the estimated time, if the game was not won.")
    pace: int
    ioe: int


class GameFigures(BaseModel):
    model_config = ConfigDict(serialize_by_alias=True)

    time_ms: int | None = Field(description="Null in a mode with no clock.")
    bbbv: Annotated[int, Field(serialization_alias="3bv")]
    solved: Annotated[int, Field(serialization_alias="3bv_solved")]
    pace: Annotated[float | None, Field(serialization_alias="3bv_per_second")]
    estimated_ms: int | None
    ioe: float | None
    left: ClickCount
    right: ClickCount
    chord: ClickCount
    zini: int
    human_zini: int
    progress: list[int] = Field(description="The clock at which each unit of 3BV was solved.")
    ghost: str | None = Field(description="The path of a race against this game, on its board.")
    rank: Rank | None = None


def replay_effort(record: Record) -> Effort:
    effort = Effort(record.game.mode.rewind(record.game.state).board)
    for step in record.generate_steps():
        effort.see(*step)
    return effort


def measure_game(record: Record) -> GameFigures:
    """A game's figures. It replays the game, so it runs in a worker."""
    game = record.game
    time_ms = game.board.clock_ms if game.mode.is_timed else None
    return _measure(replay_effort(record), time_ms, game.mode.stated_clicks(game.state), ghost_path(game))


def measure_replay(replay: Replay) -> GameFigures:
    """The figures of a file that is opened and not stored."""
    start = replay.start
    effort = Effort(start)
    for step in generate_steps(start, replay.moves):
        effort.see(*step)
    return _measure(effort, replay.final_state.clock_ms, replay.clicks, None)


def _measure(effort: Effort, time_ms: int | None, stated: Clicks | None, ghost: str | None) -> GameFigures:
    counts = (
        vars(stated) if stated else {button: effort.clicks[button] for button in ("left", "right", "chord")}
    )
    clicks = {name: ClickCount(count, max(0, count - effort.useful[name])) for name, count in counts.items()}
    pace = Pace(effort.bbbv, len(effort.progress), time_ms or 0, sum(counts.values()))
    boards = list(map(measure, effort.layouts))
    return GameFigures(
        time_ms=time_ms,
        bbbv=pace.bbbv,
        solved=pace.solved,
        pace=pace.per_second,
        estimated_ms=pace.estimated_ms or None,
        ioe=pace.ioe,
        left=clicks["left"],
        right=clicks["right"],
        chord=clicks["chord"],
        zini=sum(board.zini for board in boards),
        human_zini=sum(board.human_zini for board in boards),
        progress=effort.progress,
        ghost=ghost,
    )


def ghost_path(game: Session) -> str | None:
    board = game.board
    if not (game.mode.has_plain_rules and board.layout and board.cleared_since_start):
        return None
    return Practice(
        tuple(board.layout.rows), board.first_open, ghost=game.id, guessing=board.rules.guessing
    ).path


def rank_game(database: Database, row: GameRow, figures: GameFigures) -> Rank | None:
    if not (figures.estimated_ms and figures.pace and figures.ioe):
        return None
    with database.reading() as transaction:
        if (outcome := outcomes.find_outcome(transaction, row.number)) is None:
            return None
        rivals = Selection(row.player, [outcome.category])
        wins, *better = history.count_better(
            transaction, rivals, figures.estimated_ms, figures.pace, figures.ioe
        )
    counts = outcome.ranked_ms is not None
    time, pace, ioe = (ahead + 1 for ahead in better)
    return Rank(counts=counts, of=wins + (not counts), time=time, pace=pace, ioe=ioe) if wins else None


def read_best_other(database: Database, row: GameRow) -> Record | None:
    """The player's fastest game of the same size and mode, apart from this one."""
    with database.reading() as transaction:
        if (outcome := outcomes.find_outcome(transaction, row.number)) is None:
            return None
        best = history.find_best_games(transaction, Selection(row.player, [outcome.category]), "time", 2)
    other = next((rival.game_id for rival in best if rival.game_id != row.game.id), None)
    return read_record(database, row.player, other) if other else None
