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
from minewise.modes.catalogue import PACKAGES, AnyMode
from minewise.play.fields import Id
from minewise.play.games.starting import preview_for_anyone, preview_game
from minewise.play.players.progress import read_progress
from minewise.play.transfer.opening import read_board_link
from minewise.web.api.overview import Overview
from minewise.web.pages.rendering import boot, render
from minewise.web.pages.shells import works_offline
from minewise.web.server.dependencies import CurrentPlayer

router = APIRouter(include_in_schema=False)


@router.get(works_offline("/"))
def start_screen(current: CurrentPlayer) -> HTMLResponse:
    everything, today = read_progress(current.database, current.player), date.today()
    shares = {name: package.share_done(everything.in_mode(name, today)) for name, package in PACKAGES.items()}
    data = boot(current, overview=Overview.of(everything, today), offers_code=current.needs_recovery_code)
    return render("start.html", boot=data, shares=shares)


def _add_screen(mode: str, path: str, screen: Screen) -> None:
    @router.get(path)
    def mode_screen(current: CurrentPlayer) -> HTMLResponse:
        everything, today = read_progress(current.database, current.player), date.today()
        progress = everything.in_mode(mode, today)
        data = boot(current, overview=Overview.of(everything, today))
        return render(f"{mode}/{screen.template}", boot=data, progress=progress, **screen.values(progress))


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
