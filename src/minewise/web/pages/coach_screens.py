"""The pages of the review, the guide, Train and Analyse."""

from anyio import from_thread
from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from minewise.formats.catalogue import WRITTEN
from minewise.formats.limits import MAX_MEGABYTES, MAX_PICTURE_MEGABYTES
from minewise.web.api.schemas import PathId
from minewise.web.pages.rendering import boot, render
from minewise.web.pages.shells import works_offline
from minewise.web.server.dependencies import CurrentPlayer

router = APIRouter(include_in_schema=False)


@router.get("/review/{game_id}")
def review_screen(game_id: PathId, current: CurrentPlayer) -> HTMLResponse:
    return render("coach/review.html", boot=boot(current, game=game_id), extensions=WRITTEN)


@router.get("/review")
def replay_screen(current: CurrentPlayer) -> HTMLResponse:
    """The review of an imported replay, which only the browser keeps."""
    return render("coach/review.html", boot=boot(current, game=None), extensions=WRITTEN)


@router.get(works_offline("/guide"))
def guide_screen(current: CurrentPlayer) -> HTMLResponse:
    return render("coach/guide.html", boot=boot(current))


@router.get(works_offline("/train"))
def train_screen(current: CurrentPlayer) -> HTMLResponse:
    """The Train page. It asks the API for all that it shows, so that a cached copy works offline."""
    from_thread.run_sync(current.server.workers.slow.warm_up)
    return render("training/train.html", boot=boot(current))


@router.get("/analysis")
@router.get("/open")
def analysis_screen(current: CurrentPlayer) -> HTMLResponse:
    """Analyse. A challenge's link comes here too, since only a script can read its code and lead on."""
    from_thread.run_sync(current.server.workers.slow.warm_up)
    return render(
        "analysis/page.html",
        boot=boot(current),
        megabytes=MAX_MEGABYTES,
        picture_megabytes=MAX_PICTURE_MEGABYTES,
    )
