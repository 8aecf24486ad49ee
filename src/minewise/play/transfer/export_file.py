"""The export file: JSON Lines, under gzip. What this has ever written must go on being read.

Line 1 is a `Header`, each further line an `ExportedGame`, and the last an `End`. A game is its record:
its state and figures are not in the file, but come from replaying its moves.
"""

import gzip
from base64 import b64encode
from collections.abc import Sequence
from typing import Annotated

from pydantic import BaseModel, Field, StrictBool

from minewise.core.grid import Square
from minewise.core.moves import MoveKind
from minewise.dealer.grade import Grade
from minewise.game.log import MOST_MOVES_IN_A_GAME
from minewise.modes.base.scene import Story
from minewise.modes.base.sizes import LONGEST_SIDE
from minewise.modes.catalogue import MODES, AnyMode
from minewise.play.fields import Coordinate, Count, Id, Moment, StrictModel, as_moment
from minewise.play.games.encoding import encode_record
from minewise.play.games.saved import GameRow
from minewise.play.training.progress import SavedTraining
from minewise.play.transfer.merging import Profile
from minewise.reviewing.judging import Cause
from minewise.reviewing.loss import Loss
from minewise.store.tables import Json

VERSION = 1

Rows = Annotated[list[Annotated[str, Field(max_length=LONGEST_SIDE)]], Field(max_length=LONGEST_SIDE)]
_Squares = Annotated[list[Square], Field(max_length=LONGEST_SIDE**2, fail_fast=True)]


class Header(StrictModel):
    minewise_export: int
    settings: Json
    careers: dict[str, Json] = Field(max_length=len(MODES), fail_fast=True)
    training: SavedTraining = SavedTraining()


class _Sonar(StrictModel):
    charges: Count
    recharge: Annotated[Count, Field(ge=1)] | None


class ExportedGame(StrictModel):
    id: Id
    setup: AnyMode = Field(discriminator="mode")
    retry_of: Id | None
    grade: Grade | None
    created_ms: Moment
    updated_ms: Moment
    waiting: StrictBool
    layout: Rows
    holes: _Squares
    treasure: _Squares
    start: Square | None
    lives: Annotated[Count, Field(ge=1)] | None
    sonar: _Sonar | None
    terms: Json
    moves: list[tuple[MoveKind, Count, Coordinate, Coordinate] | tuple[MoveKind, Count]] = Field(
        min_length=1, max_length=MOST_MOVES_IN_A_GAME, fail_fast=True
    )
    best_ms: Count | None
    story: Story | None
    cause: Cause | None
    loss: Loss | None = None
    forgiven: _Squares = Field(default=[], exclude_if=lambda squares: not squares)
    pointer: str = Field(default="", exclude_if=lambda text: not text)
    """The pointer's path, packed, in base 64."""


class End(StrictModel):
    games: Count


def write_header(profile: Profile) -> bytes:
    careers = {mode: saved for mode, career in profile.careers.items() if (saved := encode_record(career))}
    header = Header(
        minewise_export=VERSION, settings=profile.settings, careers=careers, training=profile.training
    )
    return _compress([header])


def write_games(whole: Sequence[GameRow]) -> bytes:
    return _compress(list(map(_write_game, whole)))


def write_end(games: int) -> bytes:
    return _compress([End(games=games)])


def _compress(records: Sequence[BaseModel]) -> bytes:
    """A piece of the file. Such pieces, end to end, are one gzip file."""
    lines = (record.model_dump_json(exclude={"loss": {"words"}}) for record in records)
    return gzip.compress("".join(f"{line}\n" for line in lines).encode(), 6, mtime=0)


def _write_game(row: GameRow) -> ExportedGame:
    game = row.game
    board, rules, result = game.board, game.board.rules, game.result
    assert board.layout is not None
    return ExportedGame(
        id=game.id,
        setup=game.mode,
        retry_of=game.retry_of,
        grade=game.grade,
        created_ms=as_moment(row.created_ms),
        updated_ms=as_moment(row.updated_ms),
        waiting=game.writer is not None,
        layout=board.layout.rows,
        holes=sorted(rules.grid.holes),
        treasure=rules.grid.squares(board.treasure),
        start=rules.start,
        lives=rules.lives,
        sonar=_Sonar(**vars(rules.sonar)) if rules.sonar else None,
        terms=encode_record(game.state.extra),
        moves=[
            (move.kind, move.clock_ms, *move.square) if move.square else (move.kind, move.clock_ms)
            for move in game.log.read()
        ],
        best_ms=result.best_ms if result else None,
        story=result.story if result else None,
        cause=result.cause if result else None,
        loss=result.loss if result else None,
        forgiven=rules.grid.squares(board.forgiven),
        pointer=b64encode(row.pointer).decode(),
    )
