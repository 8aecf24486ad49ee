"""What the statistics page can be asked for. Size, mode and source are all read from a category's key."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, model_validator

from minewise.core.size import PRESETS
from minewise.formats import ReplayMode
from minewise.modes.catalogue import DEFAULT_MODE
from minewise.play.history.deleting import LOSSES, UNFINISHED
from minewise.play.zones import Offset, ZoneName, find_zone, start_of_day_ms
from minewise.store.history import Category, Order, Selection
from minewise.store.outcomes import Mark

ANY = "any"
_MARKS = {
    "won": (Mark.WON, Mark.HELPED),
    "lost": LOSSES,
    "abandoned": UNFINISHED,
    "dropped": (Mark.DROPPED,),
}
_UNRANKED_MODES = {mode.kind for mode in ReplayMode if not mode.is_ranked}
_Day = Annotated[date, Field(ge=date(1900, 1, 1), le=date(9000, 1, 1))]
_Bbbv = Annotated[int, Field(ge=0, le=10_000)]


@dataclass(frozen=True)
class Kind:
    size: str
    """Empty for a category of many sizes."""
    mode: str
    source: str

    @classmethod
    def of(cls, category: str) -> "Kind":
        name, size, *variants = [*category.split("/"), *([] if "/" in category else [""])]
        if name == "imported":
            return cls(size, "/".join(variants) or DEFAULT_MODE, name)
        return cls(size, "/".join([name, *variants]), "played")

    @property
    def area(self) -> int:
        preset = PRESETS.get(self.size)
        sides = (
            [preset.width, preset.height]
            if preset
            else [int(side) for side in self.size.split("x") if side.isdecimal()]
        )
        return sides[0] * sides[1] if sides[1:] else 0


class Filters(BaseModel):
    view: Literal["games", "top", "records"] = "games"
    of: str | None = None
    """A category, or its first part. With no size, mode or source either, it is the one last played."""
    size: str | None = None
    mode: str | None = None
    source: Literal["any", "played", "imported"] | None = None
    outcome: Literal["won", "lost", "abandoned", "dropped"] | None = None
    flags: Literal["with", "without"] | None = None
    since: _Day | None = None
    until: _Day | None = None
    least_3bv: _Bbbv | None = None
    most_3bv: _Bbbv | None = None
    sort: Order | Literal["size", "mode", "source"] = "newest"
    page: int = 1
    time_zone: ZoneName | None = None
    zone: Offset | None = None
    """With neither, days are those of this computer."""

    @model_validator(mode="before")
    @classmethod
    def _drop_blanks(cls, fields: Any) -> Any:
        """A form sends its empty fields too."""
        return {name: value for name, value in fields.items() if value != ""}

    @property
    def is_narrowed(self) -> bool:
        return any(
            value is not None
            for value in (self.outcome, self.flags, self.since, self.until, self.least_3bv, self.most_3bv)
        )

    @cached_property
    def today(self) -> date:
        return datetime.now(find_zone(self.time_zone, self.zone)).date()

    @property
    def deciding_days(self) -> list[date]:
        """The days whose beginnings decide what is shown."""
        return [day for day in (self.today, self.since, self._day_after) if day]

    @property
    def _day_after(self) -> date | None:
        return self.until and self.until + timedelta(1)

    def start_ms(self, day: date) -> int:
        return start_of_day_ms(day, find_zone(self.time_zone, self.zone))

    def choose(self, categories: Sequence[Category]) -> list[Category]:
        if not (self.size or self.mode or self.source):
            named = [category for category in categories if category.key == self.of]
            begun = [category for category in categories if category.key.startswith(f"{self.of}/")]
            begun.sort(key=lambda category: Kind.of(category.key).mode in _UNRANKED_MODES)
            return [*named, *begun, *categories][:1]
        return [category for category in categories if self._allows(Kind.of(category.key))]

    def select(self, player: str, chosen: Sequence[Category]) -> Selection:
        return Selection(
            player,
            [category.key for category in chosen],
            _MARKS[self.outcome] if self.outcome else (),
            None if self.flags is None else self.flags == "without",
            self.start_ms(self.since) if self.since else None,
            self.start_ms(self._day_after) if self._day_after else None,
            self.least_3bv,
            self.most_3bv,
        )

    def order(self, chosen: Sequence[Category]) -> Order | dict[str, int]:
        if self.sort not in ("size", "mode", "source"):
            return self.sort
        field = "area" if self.sort == "size" else self.sort
        keys = sorted(
            (category.key for category in chosen), key=lambda key: (getattr(Kind.of(key), field), key)
        )
        return {key: place for place, key in enumerate(keys)} if keys[1:] else "oldest"

    def _allows(self, kind: Kind) -> bool:
        return all(getattr(self, name) in (None, ANY, value) for name, value in vars(kind).items())
