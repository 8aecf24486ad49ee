"""The JSON routes of training."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Query
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from minewise.play.fields import ID_PATTERN, Id
from minewise.play.games.records import OwnRecord, start_frames
from minewise.play.training import standing, studying
from minewise.play.training.progress import Mistake
from minewise.play.training.results import AnyResult, find_corrections, save_results
from minewise.play.training.standing import Course, Standing, read_standing
from minewise.play.training.studying import MistakeView
from minewise.training.clicks.mining import ClickLevel
from minewise.training.clicks.puzzle import ClickPuzzleView
from minewise.training.explaining import PuzzleView
from minewise.training.themes import Theme
from minewise.web.api.schemas import Request
from minewise.web.server.dependencies import COSTLY, CurrentPlayer, StoredPlayer, find_player
from minewise.workers.slices import Unfinished, build_in_slices

MOST_PUZZLES = 6
MOST_RESULTS = 100

router = APIRouter(prefix="/api/v1/training", dependencies=[Depends(find_player)])


class ResultsRequest(Request):
    results: list[AnyResult] = Field(max_length=MOST_RESULTS)


class StudyRequest(Request):
    game: Id | None = Field(None, description="By default, the latest that has not been studied.")


@router.get("")
def read_training(current: CurrentPlayer) -> Standing:
    return read_standing(current.database, current.player)


@router.get("/course")
def read_course() -> Course:
    return standing.show_course()


@router.get("/puzzles", dependencies=COSTLY)
async def make_puzzles(
    current: CurrentPlayer, theme: Theme, count: Annotated[int, Query(ge=1, le=MOST_PUZZLES)] = 1
) -> list[PuzzleView]:
    corrections = await run_in_threadpool(current.database.read, find_corrections)
    return await current.run_slowly(standing.make_puzzles, theme, count, corrections[theme])


@router.get("/click-puzzles", dependencies=COSTLY)
async def make_click_puzzles(
    current: CurrentPlayer, level: ClickLevel, count: Annotated[int, Query(ge=1, le=MOST_PUZZLES)] = 1
) -> list[ClickPuzzleView]:
    """Makes small boards to clear in the fewest clicks, on which what is in view proves every square."""
    return await current.run_slowly(standing.make_click_puzzles, level, count)


@router.post("/results")
def save_training_results(request: ResultsRequest, current: StoredPlayer) -> Standing:
    save_results(current.database, current.player, request.results, is_hosted=current.server.local is None)
    return read_standing(current.database, current.player)


@router.post("/study", dependencies=COSTLY)
async def study_game(request: StudyRequest, current: CurrentPlayer) -> Standing:
    """Reviews one game, and keeps its mistakes and long hesitations."""
    if record := await current.ask(studying.read_unstudied, request.game):
        found = await current.run_slowly(_study, record)
        await run_in_threadpool(studying.save_study, current.database, record, found)
    return await current.ask(read_standing)


@router.get("/mistakes", dependencies=COSTLY)
async def read_mistakes(
    current: CurrentPlayer,
    game: Annotated[
        str | None, Query(pattern=ID_PATTERN, description="All of this game's, due or not.")
    ] = None,
) -> list[MistakeView]:
    due = await current.ask(studying.read_due, game)
    return await current.run_slowly(studying.show_mistakes, due) if due else []


def _study(record: OwnRecord) -> list[Mistake] | Unfinished[list[Mistake]]:
    return build_in_slices(start_frames(record), partial(studying.find_in_review, record))
