"""The parameters by which a request gives the player's time zone."""

from datetime import UTC, tzinfo
from typing import Annotated

from fastapi import Depends

from minewise.play.zones import Offset, ZoneName, find_zone


def _read_zone(time_zone: ZoneName | None = None, zone: Offset | None = None) -> tzinfo:
    return find_zone(time_zone, zone) or UTC


PlayerZone = Annotated[tzinfo, Depends(_read_zone)]
