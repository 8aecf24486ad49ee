"""Games and careers as they are stored. What this has ever written, it must go on reading.

A set of squares is a hexadecimal number in which square (x, y) is bit y * (width + 1) + x.
"""

import json
from dataclasses import asdict
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from minewise.core.game import GameState, Guessing, Rules, Sonar, Status
from minewise.core.grid import Grid, Square
from minewise.core.layout import Layout
from minewise.core.moves import MoveKind
from minewise.store.tables import Json
from minewise.text.fields import from_data, to_data
from minewise.text.messages import Message, verbatim

_SETS = ("opened", "flags", "questions", "exploded", "scanned", "treasure", "forgiven")
_PLAIN = ("paused", "clock_ms", "clicks", "used_flags", "assisted", "scans")


def encode_rules(rules: Rules) -> Json:
    grid = rules.grid
    return {
        "width": grid.width,
        "height": grid.height,
        "holes": sorted(grid.holes),
        "mines": rules.mines,
        "start": rules.start,
        "lives": rules.lives,
        "sonar": rules.sonar and asdict(rules.sonar),
        "guessing": rules.guessing,
    }


def decode_rules(saved: Json) -> Rules:
    grid = Grid(saved["width"], saved["height"], frozenset((x, y) for x, y in saved["holes"]))
    sonar = saved["sonar"] and Sonar(**saved["sonar"])
    guessing = Guessing(saved.get("guessing", Guessing.CHANCE))
    return Rules(grid, saved["mines"], _square(saved["start"]), saved["lives"], sonar, guessing)


def encode_state(state: GameState) -> Json:
    return {
        "layout": None if state.layout is None else format(state.layout.mine_bits, "x"),
        "status": state.status,
        "first_open": state.first_open,
        "ended_by": state.ended_by,
        "auto_flagged": state.auto_flagged,
        **{name: format(getattr(state, name), "x") for name in _SETS},
        **{name: getattr(state, name) for name in _PLAIN},
    }


def decode_state(rules: Rules, saved: Json) -> GameState:
    saved = {"forgiven": "0"} | saved
    fields: Json = {name: int(saved[name], 16) for name in _SETS} | {name: saved[name] for name in _PLAIN}
    return GameState(
        rules,
        None if saved["layout"] is None else Layout(rules.grid, int(saved["layout"], 16)),
        status=Status(saved["status"]),
        first_open=_square(saved["first_open"]),
        ended_by=saved["ended_by"] and MoveKind(saved["ended_by"]),
        auto_flagged=saved.get("auto_flagged", False),
        **fields,
    )


def encode_record(record: Any, context: str | None = None) -> Any:
    """A mode's setup, extra state or career, by its fields' names. A field added later needs a default."""
    return _adapter(record.__class__).dump_python(record, mode="json", context=context)


def write_json(record: Any) -> bytes:
    """A record as the API gives it."""
    return _adapter(record.__class__).dump_json(record)


def decode_record(kind: Any, saved: Json, context: str | None = None) -> Any:
    return _adapter(kind).validate_python(saved, context=context)


def encode_title(title: Message) -> str:
    return json.dumps(to_data(title), separators=(",", ":"))


def decode_title(saved: str) -> Message:
    """A stored title. Release 0.1.0 stored the words."""
    title: Message = from_data(json.loads(saved)) if saved.startswith("[") else verbatim(saved)
    return title


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _square(pair: list[int] | None) -> Square | None:
    return None if pair is None else (pair[0], pair[1])
