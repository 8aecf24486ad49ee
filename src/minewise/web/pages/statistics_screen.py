"""The statistics page."""

from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse

from minewise.play.history.filters import ANY, Filters, Kind
from minewise.play.history.statistics import Statistics, read_statistics
from minewise.store.outcomes import FEW_CLICKS
from minewise.web.pages.charts import lay_out, lay_out_steps
from minewise.web.pages.rendering import boot, render
from minewise.web.server.dependencies import CurrentPlayer

router = APIRouter(include_in_schema=False)


@router.get("/statistics")
def statistics_screen(current: CurrentPlayer, filters: Annotated[Filters, Query()]) -> HTMLResponse:
    statistics = read_statistics(current.database, current.player, filters)
    day_starts = {str(day): filters.start_ms(day) for day in filters.deciding_days}

    def address(**changes: Any) -> str:
        fields = filters.model_dump(exclude_defaults=True) | {"page": None} | changes
        return "?" + urlencode({name: value for name, value in fields.items() if value is not None})

    return render(
        "statistics/page.html",
        boot=boot(current, today=str(filters.today), day_starts=day_starts),
        statistics=statistics,
        view=statistics.view,
        filters=filters,
        kinds=sorted(
            (Kind.of(category.key) for category in statistics.categories), key=lambda kind: kind.area
        ),
        shown=_describe_choice(statistics, filters),
        address=address,
        lay_out=lay_out,
        lay_out_steps=lay_out_steps,
        zone=filters.model_dump(include={"time_zone", "zone"}, exclude_none=True),
        zip=zip,
        few_clicks=FEW_CLICKS,
    )


def _describe_choice(statistics: Statistics, filters: Filters) -> Kind:
    """What the form's size, mode and source begin as."""
    if filters.size or filters.mode or filters.source or not statistics.chosen:
        return Kind(filters.size or ANY, filters.mode or ANY, filters.source or ANY)
    return Kind.of(statistics.chosen[0].key)
