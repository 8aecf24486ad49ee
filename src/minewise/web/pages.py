"""The routes that a browser visits. Fetching one changes nothing."""

from typing import Any

from fastapi import APIRouter
from fastapi.encoders import jsonable_encoder
from fastapi.responses import HTMLResponse

from minewise.core.size import PRESETS, Size
from minewise.dealer.grade import Grade
from minewise.dealer.no_guess import no_guess_limit
from minewise.modes import classic
from minewise.modes.classic import Setup
from minewise.play.settings import read_settings
from minewise.play.starting import blank_game, has_waiting_game
from minewise.web.api import read_overview
from minewise.web.context import Context, Here
from minewise.web.rendering import render
from minewise.web.schemas import GameView

router = APIRouter(include_in_schema=False)


@router.get("/")
def start_screen(here: Here) -> HTMLResponse:
    boot = _boot(here, overview=read_overview(here))
    return render("start.html", boot=boot, presets=PRESETS, grades=list(Grade), limits=classic)


@router.get("/classic/{board}")
def classic_game(board: str, here: Here) -> HTMLResponse:
    size = _parse_size(board)
    return _game_screen(here, Setup(size.width, size.height, size.mines))


@router.get("/no-guess/{board}")
def no_guess_game(
    board: str, here: Here, grade: Grade | None = None, marked_start: bool = False
) -> HTMLResponse:
    size = _parse_size(board)
    return _game_screen(here, Setup(size.width, size.height, size.mines, True, grade, marked_start))


def _parse_size(board: str) -> Size:
    if board in PRESETS:
        return PRESETS[board]
    parts = [int(part) if part.isdecimal() and len(part) < 10 else None for part in board.split("x")]
    return classic.check_size(*parts) if len(parts) == 3 else Size.parse(board)


def _game_screen(here: Context, setup: Setup) -> HTMLResponse:
    blank = GameView.of(blank_game(here.player, setup))
    boot = _boot(here, blank=blank, waiting=has_waiting_game(here.database, here.player, setup))
    return render("play.html", boot=boot, setup=setup, limit=no_guess_limit(setup.width, setup.height))


def _boot(here: Context, **screen: object) -> Any:
    settings = read_settings(here.database, here.player)
    return jsonable_encoder({"install": here.install, "player": here.player, "settings": settings, **screen})
