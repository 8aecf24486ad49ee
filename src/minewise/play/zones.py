"""The player's time zone, which says where each of their days begins."""

from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from typing import Annotated
from zoneinfo import ZoneInfo, available_timezones

from pydantic import Field

from minewise.core.errors import MinewiseError

ZoneName = Annotated[str, Field(max_length=100)]
"""As the IANA database has it, such as `America/New_York`."""
Offset = Annotated[int, Field(ge=-840, le=840)]
"""How many minutes the player's clock is ahead of UTC."""

_LOCAL_YEARS = range(1971, 3000)
"""Windows can give its own offset for no others."""
_list_names = cache(available_timezones)


def find_zone(name: str | None, offset: int | None) -> tzinfo | None:
    """The named zone, or else the fixed offset. A browser sends both, as its names may be newer."""
    if name and name in _list_names():
        return ZoneInfo(name)
    if offset is not None:
        return timezone(timedelta(minutes=offset))
    if name:
        raise MinewiseError("The time zone in this address must be a name such as America/New_York.")
    return None


def start_of_day_ms(day: date, zone: tzinfo | None) -> int:
    """When a day begins in a zone, or by default in this computer's."""
    zone = zone or (None if day.year in _LOCAL_YEARS else UTC)
    return int(datetime.combine(day, time(), zone).timestamp() * 1000)
