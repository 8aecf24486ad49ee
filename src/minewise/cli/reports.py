"""Hints and reviews as JSON. The keys are promised, so they are listed here one by one."""

from minewise.coach.hints import Hint
from minewise.core.grid import Square
from minewise.reviewing.hesitations import Hesitation
from minewise.reviewing.judging import JudgedMove
from minewise.reviewing.whole_game import Review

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


def report_review(review: Review) -> Report:
    return _pick(review, "verdict", "cause", "accuracy", "survival") | {
        "hesitations": [_pick_with_hint(wait, *_HESITATION_KEYS) for wait in review.hesitations],
        "moves": [_pick_with_hint(move, *_MOVE_KEYS) for move in review.moves],
    }


def _pick_with_hint(record: Hesitation | JudgedMove, *keys: str) -> Report:
    return _pick(record, *keys) | {"hint": record.hint and report_hint(record.hint)}


def _pick(record: object, *keys: str) -> Report:
    return {key: getattr(record, key) for key in keys}
