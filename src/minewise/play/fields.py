"""The kinds of value that requests and export files share, bounded to what either database can hold."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StrictInt, StringConstraints

from minewise.game.log import NO_SQUARE

ID_PATTERN = "^[0-9A-Za-z_-]{1,32}$"

Id = Annotated[str, StringConstraints(pattern=ID_PATTERN)]
Count = Annotated[StrictInt, Field(ge=0, lt=2**31)]
Coordinate = Annotated[StrictInt, Field(ge=0, lt=NO_SQUARE)]

_LAST_MOMENT_MS = 32_503_680_000_000
"""The year 3000, after which Windows cannot write a date. A server's clock may have said anything."""
Moment = Annotated[int, Field(ge=0, le=_LAST_MOMENT_MS)]


class StrictModel(BaseModel):
    model_config = ConfigDict(extra="forbid")


def as_moment(stamp_ms: int) -> int:
    return max(0, min(stamp_ms, _LAST_MOMENT_MS))
