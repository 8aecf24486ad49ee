"""What a mode gives the page to show. The page draws this without knowing the mode's rules."""

from dataclasses import dataclass
from typing import Literal

from minewise.core.grid import Square
from minewise.text.fields import Text

EffectKind = Literal["hide", "lock", "unflag", "cover", "strike"]
Onward = tuple[Text, str]
"""Where to go next: a label, and a path without its first slash."""


@dataclass(frozen=True)
class Meter:
    icon: str
    """One of the names in `web/templates/icons.html`."""
    label: Text
    value: str


@dataclass(frozen=True)
class Effect:
    """Something that is announced, then happens to the board at a game time."""

    kind: EffectKind
    squares: tuple[Square, ...]
    announce_ms: int
    from_ms: int
    until_ms: int
    warning: Text
    aftermath: Text


@dataclass(frozen=True)
class Battle:
    health: int
    full_health: int
    fierce: bool
    combo: int
    combo_until_ms: int
    deadline_ms: int
    mine_cost_ms: int
    effects: tuple[Effect, ...]
    plan_ms: int
    """When the page should send a tick, to hear of the next attack."""
    horizon_ms: int
    """The page knows nothing beyond this time, so its clock must wait there."""
    next_layout: tuple[str, ...] | None


@dataclass(frozen=True)
class Scene:
    tip: Text
    meters: tuple[Meter, ...] = ()
    chests: tuple[Square, ...] = ()
    battle: Battle | None = None
    restart_cost: Text | None = None
    """What to tell a player who restarts mid-game, while they can still undo it."""
    goal: Text | None = None
    """What earns the third star, where the tip has other things to say."""


@dataclass(frozen=True)
class Star:
    terms: Text
    earned: bool


@dataclass(frozen=True)
class Story:
    headline: Text
    text: Text
    stars: tuple[Star, ...] = ()
    share: Text | None = None
    """Text to copy. The page adds the link."""
    onward: Onward | None = None
