"""Hints and reviews as JSON. The keys are promised, so they are listed here one by one."""

from minewise.coach.hints import Hint
from minewise.core.grid import Square
from minewise.reviewing.efficiency.comparison import Comparison, CostlyPlace
from minewise.reviewing.efficiency.way import WayClick
from minewise.reviewing.hesitations import Hesitation
from minewise.reviewing.judging import JudgedMove
from minewise.reviewing.whole_game import Review
from minewise.text.messages import Message
from minewise.text.wording import to_text

Report = dict[str, object]

NOTHING_LEFT: Report = {
    "square": None,
    "verdict": None,
    "because": [],
    "uses_counter": False,
    "text": "Nothing is left to do: every covered square is a marked mine.",
    "risk": None,
    "pattern": None,
    "wrong_flag": False,
}
"""The report that stands for a hint, when there is none to give."""
NOTHING_PROVED: Report = NOTHING_LEFT | {"text": "The numbers alone prove nothing new."}
"""The same report, for a position with no mine count, or with squares out of view."""
_HESITATION_KEYS = ("index", "clock_ms", "duration_ms", "text")
_MOVE_KEYS = (
    *("index", "clock_ms", "kind", "square", "judgement", "is_mistake"),
    *("risk", "best_square", "best_risk", "hit_mine", "cause", "text"),
)


def in_reading_order(squares: frozenset[Square]) -> list[Square]:
    return sorted(squares, key=lambda square: square[::-1])


def report_hint(hint: Hint) -> Report:
    return _pick(hint, *NOTHING_LEFT)


def report_review(review: Review, comparison: Comparison | None) -> Report:
    return _pick(review, "verdict", "cause", "accuracy", "survival") | {
        "hesitations": [_pick_with_hint(wait, *_HESITATION_KEYS) for wait in review.hesitations],
        "moves": [_pick_with_hint(move, *_MOVE_KEYS) for move in review.moves],
        "efficiency": comparison and _report_comparison(comparison),
    }


def _report_comparison(comparison: Comparison) -> Report:
    return _pick(comparison, "clicks", "end", "text", "caveat") | {
        "way": _report_way(comparison.way),
        "places": list(map(_report_place, comparison.places)),
    }


def _report_place(place: CostlyPlace) -> Report:
    return _pick(place, "clicks", "first", "end", "text") | {
        "area": _pick(place.area, "left", "top", "right", "bottom"),
        "way": _report_way(place.way),
        "reasons": [_pick(reason, "habit", "clicks", "text") for reason in place.reasons],
    }


def _report_way(way: list[WayClick]) -> list[Report]:
    return [_pick(click, "kind", "square") for click in way]


def _pick_with_hint(record: Hesitation | JudgedMove, *keys: str) -> Report:
    return _pick(record, *keys) | {"hint": record.hint and report_hint(record.hint)}


def _pick(record: object, *keys: str) -> Report:
    values = {key: getattr(record, key) for key in keys}
    return {key: to_text(value) if isinstance(value, Message) else value for key, value in values.items()}
