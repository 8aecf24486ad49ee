"""The facts of many files, a row each. Rows are printed as they come."""

import csv
import sys
from collections.abc import Callable, Sequence
from typing import Any

from minewise.cli.errors import print_warning
from minewise.cli.files import label_file, to_printable
from minewise.formats import ReplayMode
from minewise.text.cells import keep_as_text

Facts = dict[str, Any]
ShowFacts = Callable[[Facts], None]

_CSV_KEYS = (
    *("file", "game", "format", "kind", "width", "height", "mines", "3bv", "openings", "islands", "zini"),
    *("human_zini", "outcome", "time_ms", "3bv_solved", "3bv_per_second", "ioe", "estimated_ms", "left"),
    *("right", "chord", "played_at", "player", "program", "warning", "mode", "ranked"),
)
_FREE_TEXT = ("file", "player", "program")
_WIDEST_NAME = 48
_ROW = "{:<9}  {:<10} {:>8} {:>7} {:>5} {:>5} {:>4}  {:<10}  {}"


def start_csv() -> ShowFacts:
    writer = csv.DictWriter(sys.stdout, _CSV_KEYS, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()

    def show(facts: Facts) -> None:
        facts = facts | {"file": label_file(facts["file"])}
        writer.writerow(facts | {key: to_printable(keep_as_text(facts.get(key, ""))) for key in _FREE_TEXT})

    return show


def start_table(names: Sequence[str]) -> ShowFacts:
    width = min(_WIDEST_NAME, max(4, *(len(label_file(name)) for name in names)))
    print(
        "File".ljust(width),
        _ROW.format("Board", "Result", "Time", "3BV", "3BV/s", "IOE", "ZiNi", "Played", "Mode"),
    )

    def show(facts: Facts) -> None:
        name = label_file(facts["file"]) + (f" #{facts['game']}" if "game" in facts else "")
        is_replay = "outcome" in facts
        cells = (
            "x".join(str(facts[key]) for key in ("width", "height", "mines") if facts[key] is not None),
            facts.get("outcome", facts["kind"]),
            f"{facts['time_ms'] / 1000:.3f}" if is_replay else "",
            f"{facts['3bv_solved']}/{facts['3bv']}" if is_replay else facts["3bv"] or "",
            *(f"{facts[key]:.2f}" if facts.get(key) else "" for key in ("3bv_per_second", "ioe")),
            facts["zini"] or "",
            (facts.get("played_at") or "")[:10],
            "" if facts.get("mode") == ReplayMode.CLASSIC else facts.get("mode", ""),
        )
        print(to_printable(name.ljust(width)), _ROW.format(*cells).rstrip(), flush=True)
        print_warning(f"{name}: {facts['warning']}" if is_replay and facts["warning"] else "")

    return show
