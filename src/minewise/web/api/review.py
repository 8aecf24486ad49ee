"""The JSON routes for a stored game's review and its file. Their work runs in a worker process."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from fastapi import APIRouter, Response
from starlette.concurrency import run_in_threadpool

from minewise.formats.catalogue import WRITTEN
from minewise.formats.pointer_path import flatten_path, unpack_path
from minewise.game.session import Session
from minewise.game.view import challenge_path
from minewise.modes.imported.rules import Origin
from minewise.play.games import records
from minewise.play.games.encoding import write_json
from minewise.play.groups.replays import RaceRecord, RaceResult, word_result
from minewise.play.history import figures
from minewise.reviewing.frames import ReplayFrames
from minewise.reviewing.whole_game import lead_with
from minewise.text.fields import Text
from minewise.web.api.downloads import JsonBytes, attachment
from minewise.web.api.schemas import PathId
from minewise.web.server.dependencies import COSTLY, CurrentPlayer, PlayerRequest
from minewise.workers.slices import Unfinished, build_in_slices

router = APIRouter(prefix="/api/v1", dependencies=COSTLY)


@dataclass(frozen=True)
class ReviewedGame:
    title: Text
    path: str
    """Where such a game is played."""
    film: ReplayFrames
    exportable: bool
    challenge: str | None
    pointer: list[int]
    """Each event's clock, kind, x and y, end to end. Empty if no path was kept."""
    best: list[int] | None
    """The progress of the player's fastest other game of the kind."""
    ghost: str | None
    """The path of a race against this game."""
    source: str
    """Who played an imported game, and in what. Only the game's owner is told."""
    is_imported: bool
    race: RaceResult | None
    """How the game came out in its race."""


@router.get("/games/{game_id}/review", response_model=ReviewedGame)
async def review_game(game_id: PathId, current: CurrentPlayer) -> Response:
    record = await current.ask(records.read_record, game_id)
    best = await run_in_threadpool(figures.read_best_other, current.database, record.row)
    return JsonBytes(await current.run_slowly(_review, record, best, True))


async def review_for_others(current: PlayerRequest, read: Callable[[], records.Record]) -> Response:
    """The review of a game that many may watch, which is made once for them all.

    `read` refuses whoever may not see the game. It is called for every viewer, and again after a wait, so
    what is kept cannot outlive a link.
    """
    reviews = current.server.reviews
    with current.server.work.admit(current.player, current.address):
        record = await run_in_threadpool(read)
        key = (record.digest(), _race_of(record))
        if (data := reviews.find(key)) is None:
            data = await reviews.run(current.requester, key, _review, record, None, False)
            await run_in_threadpool(read)
    return JsonBytes(data)


@router.get("/games/{game_id}/file.{extension}", response_class=Response)
async def export_game(
    game_id: PathId,
    extension: Literal[*WRITTEN],  # type: ignore[valid-type]
    current: CurrentPlayer,
) -> Response:
    record = await current.ask(records.read_record, game_id)
    data = await current.run_slowly(records.export_record, record, extension)
    headers = attachment(f"minewise-{game_id[:8]}.{extension}")
    return Response(data, headers=headers, media_type="application/octet-stream")


def _race_of(record: records.Record) -> RaceResult | None:
    return record.result if isinstance(record, RaceRecord) else None


def _review(record: records.Record, best: records.Record | None, is_own: bool) -> bytes | Unfinished[bytes]:
    progress = figures.replay_effort(best).progress if best else None
    write = partial(_write_review, record.game, record.pointer, _race_of(record), progress, is_own)
    return build_in_slices(records.start_frames(record), write)


# A long game's frames are megabytes, so the worker writes the JSON too.
def _write_review(
    game: Session,
    pointer: bytes,
    race: RaceResult | None,
    best: list[int] | None,
    is_own: bool,
    frames: ReplayFrames,
) -> bytes:
    mode, origin = game.mode, game.state.extra
    # The program's name is free text too, and can hold its player's.
    names = (origin.player, origin.program) if is_own and isinstance(origin, Origin) else ()
    if race:
        frames = replace(frames, review=lead_with(frames.review, word_result(race)))
    return write_json(
        ReviewedGame(
            mode.title,
            mode.path,
            frames,
            mode.has_plain_rules,
            challenge_path(game),
            flatten_path(unpack_path(pointer)),
            best,
            figures.ghost_path(game) if is_own else None,
            " · ".join(filter(None, names)),
            isinstance(origin, Origin),
            race,
        )
    )
