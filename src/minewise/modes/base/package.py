"""What a mode's package declares, as `PACKAGE`, for the server to find."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Generic

from minewise.modes.base.mode import Career, Mode, ModeState


@dataclass(frozen=True)
class Progress(Generic[Career]):
    """Where a player stands in one mode."""

    career: Career
    waiting: list[tuple[Any, ModeState[Any]]]
    """The mode and state of each game that is begun and not finished, latest first."""
    best_ms: dict[str, int]
    """By ladder."""
    today: date


@dataclass(frozen=True)
class Screen:
    """A page of a mode that is not a game."""

    template: str
    """A file in the mode's package. It is given the values and, unless it works offline, `progress`."""
    values: Callable[[Progress[Any]], dict[str, Any]] = lambda _: {}
    works_offline: bool = False
    """Whether a device keeps it. Its markup must then be the same for everyone."""


@dataclass(frozen=True)
class ModePackage:
    """Files in the package count too: `card.html`, `game.html`, `english.toml` and style sheets."""

    mode: type[Mode[Any, Any]]
    order: int
    """Its place among the modes."""
    games: dict[str, Callable[..., Mode[Any, Any]]] = field(default_factory=dict)
    """By path. A function's parameters are filled from the path and the query, by their names and types."""
    screens: dict[str, Screen] = field(default_factory=dict)
    """By path."""
    share_done: Callable[[Progress[Any]], float] = lambda _: 0
    """How far the player has come, from 0 to 1. Its card's picture shows this."""
    likely_games: Callable[[Progress[Any]], Sequence[Mode[Any, Any]]] = lambda _: ()
    """What a device keeps ready to play with no network, besides the games that it has lately played."""
    hub: Callable[[Progress[Any]], object] = lambda _: None
    """What the script of a screen that works offline draws. The page's store holds it under `hubs`."""
    hub_route: str | None = None
    """Where the API gives the same to programs."""
