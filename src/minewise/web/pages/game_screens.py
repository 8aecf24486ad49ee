"""The start screen, and each mode's screens and games. Fetching one changes nothing."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from typing import Annotated

from anyio import from_thread
from fastapi import APIRouter, Depends, HTTPException
from fastapi.responses import HTMLResponse

from minewise.dealer.no_guess import no_guess_limit
from minewise.game.view import GameView
from minewise.modes.base.package import Screen
from minewise.modes.base.sizes import parse_size
from minewise.modes.catalogue import PACKAGES, AnyMode
from minewise.modes.classic.rules import Classic
from minewise.play.fields import Id
from minewise.play.games.encoding import encode_record
from minewise.play.games.starting import preview_for_anyone, preview_game
from minewise.play.players.progress import AllProgress, read_agenda, read_progress, read_return_ms
from minewise.play.transfer.opening import read_board_link
from minewise.store.database import now_ms
from minewise.web.api.overview import StoreSummary
from minewise.web.pages.rendering import boot, render
from minewise.web.pages.shells import ANY_SIZE, works_offline
from minewise.web.server.dependencies import CurrentPlayer, PlayerRequest

router = APIRouter(include_in_schema=False)


def _boot_with_summary(current: PlayerRequest, progress: AllProgress, *hubs: str, **more: object) -> object:
    """A page that comes straight from the server brings its store's refresh, which saves a round trip."""
    if current.is_for_a_shell:
        return boot(current)
    return boot(current, store=vars(StoreSummary.of(current, progress, date.today(), hubs)) | more)


@router.get(works_offline("/"))
def start_screen(current: CurrentPlayer) -> HTMLResponse:
    database, player = current.database, current.player
    progress, returns_ms = read_progress(database, player), read_return_ms(database, player)
    is_returning = not current.is_for_a_shell and returns_ms is not None and returns_ms <= now_ms()
    if is_returning:
        data = _boot_with_summary(
            current, progress, "daily", agenda=encode_record(read_agenda(database, player))
        )
    else:
        data = _boot_with_summary(current, progress)
    return render("start.html", boot=data, modes=PACKAGES, is_returning=is_returning)


@router.get(works_offline(ANY_SIZE))
def any_size_screen(current: CurrentPlayer) -> HTMLResponse:
    """An ordinary Classic game with no size. The page takes one from the address that it is opened for."""
    if not current.is_for_a_shell:
        raise HTTPException(404)
    view = GameView.of(preview_for_anyone(Classic(*parse_size("beginner"))))
    blank = replace(view, width=0, height=0, mines=0, rows=[])
    data = boot(current, blank=blank, waiting=False, may_deal=True, kept={"slot": "", "from_stock": False})
    return render("play.html", boot=data, setup={"title": "Custom", "works_offline": True}, is_searched=False)


def _add_screen(mode: str, path: str, screen: Screen) -> None:
    @router.get(works_offline(path) if screen.works_offline else path)
    def mode_screen(current: CurrentPlayer) -> HTMLResponse:
        everything = read_progress(current.database, current.player)
        progress = everything.in_mode(mode, date.today())
        if screen.works_offline:
            given = {"boot": _boot_with_summary(current, everything, mode), "works_offline": True}
        else:
            given = {"boot": boot(current), "progress": progress}
        return render(f"{mode}/{screen.template}", 200, **given, **screen.values(progress))


def _add_game(path: str, read_mode: Callable[..., AnyMode]) -> None:
    @router.get(path)
    def game_screen(current: CurrentPlayer, setup: Annotated[AnyMode, Depends(read_mode)]) -> HTMLResponse:
        if current.is_for_a_shell:
            game, waiting = preview_for_anyone(setup), False
        else:
            game, waiting = preview_game(current.database, current.player, setup)
        blank = GameView.of(game)
        from_thread.run_sync(current.server.workers.quick.warm_up)
        kept = setup.works_offline and {"slot": setup.slot, "from_stock": setup.starts_from_stock}
        return render(
            [f"{setup.name}/game.html", "mode.html" if blank.scene else "play.html"],
            boot=boot(current, blank=blank, waiting=waiting, may_deal=setup.page_may_deal, kept=kept),
            setup=setup,
            is_searched=setup.request_deal(game.state, game.board.rules.grid.middle) is not None,
            limit=no_guess_limit(blank.width, blank.height),
        )


for _name, _package in PACKAGES.items():
    # Screens go first, since a game's path takes any last part.
    for _path, _screen in _package.screens.items():
        _add_screen(_name, _path, _screen)
    for _path, _read_mode in _package.games.items():
        _add_game(_path, _read_mode)


def _read_board(code: str, ghost: Id | None = None) -> AnyMode:
    board = read_board_link(code)
    if ghost:
        # Release 0.2.0's links name the ghost beside the board.
        raise HTTPException(303, headers={"Location": replace(board, ghost=ghost).path})
    return board


_add_game("/board/{code}", _read_board)
