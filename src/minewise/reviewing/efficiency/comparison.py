"""A game's clicks beside the efficient way, as the page, the API and the command line give them."""

from collections.abc import Sequence
from dataclasses import dataclass

from minewise.core.game import GameState
from minewise.core.moves import MoveKind
from minewise.core.visible import number_bytes
from minewise.reviewing.efficiency.clicks import MOST_CLICKS, ClickLog, Played
from minewise.reviewing.efficiency.reasons import Reason, list_reasons
from minewise.reviewing.efficiency.stretches import Area, Stretch, find_costliest
from minewise.reviewing.efficiency.way import Way, WayClick
from minewise.text.fields import Text
from minewise.text.messages import Message, say, sentences


@dataclass(frozen=True)
class CostlyPlace:
    """A run of clicks in one small part of the board, and a shorter one that could take its place."""

    area: Area
    """Where the player's clicks fell."""
    first: int
    end: int
    """The run is the game's moves from `first` up to this one."""
    clicks: int
    way: list[WayClick]
    """From the position before move `first`."""
    text: Text
    reasons: list[Reason]


@dataclass(frozen=True)
class Comparison:
    clicks: int
    """The player's, but for a fatal one."""
    end: int
    """The moves before this one are compared."""
    way: list[WayClick]
    """ZiNi's clicks, from the game's first position until all that the player opened is open."""
    text: Text
    caveat: Text
    places: list[CostlyPlace]
    """The costliest first."""


def compare_clicks(start: GameState, moves: Sequence[Played]) -> Comparison | None:
    """The comparison for a game that follows the plain rules, or None if it cleared nothing."""
    log = ClickLog(start, moves)
    if not (cleared := log.opened_at(-1) ^ start.opened):
        return None
    numbers = number_bytes(log.layout)
    way = Way.by_zini(log.state_at(0), cleared, log.clicks)
    has_auto_flags = any(move.kind is MoveKind.AUTO_FLAG for move in moves)
    return Comparison(
        clicks=len(log.clicks),
        end=log.clicks[-1].index + 1,
        way=way.to_clicks(numbers),
        text=_sum_up(log, len(way)),
        caveat=sentences(
            say("way.caveat"),
            say("way.auto_flags") if has_auto_flags else None,
            say("way.cut_short", most=MOST_CLICKS) if log.is_cut_short else None,
        ),
        places=[_describe(stretch, numbers) for stretch in find_costliest(log)],
    )


def _sum_up(log: ClickLog, enough: int) -> Message:
    clicks = len(log.clicks)
    part = "part" if not log.is_whole else "rest" if log.opened_at(0) else "whole"
    outcome = "fewer" if enough < clicks else "more" if enough > clicks else "same"
    return sentences(say(f"way.spent.{part}", clicks=clicks), say(f"way.{outcome}", enough=enough))


def _describe(stretch: Stretch, numbers: bytes) -> CostlyPlace:
    clicks, enough = stretch.clicks, len(stretch.way)
    return CostlyPlace(
        area=stretch.area,
        first=clicks[0].index,
        end=clicks[-1].index + 1,
        clicks=len(clicks),
        way=stretch.way.to_clicks(numbers),
        text=say("way.place" if enough else "way.place_needless", clicks=len(clicks), enough=enough),
        reasons=list_reasons(stretch),
    )
