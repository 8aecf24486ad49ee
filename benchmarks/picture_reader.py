"""How well and how fast pictures are read: python -m benchmarks.picture_reader FOLDER...

Each folder has an `expected.jsonl`, with a line for each of its pictures: the `file`, its `rows`, the sides
that are `cut`, the `counter`, the rows' `box` in pixels, and perhaps a `skin`.
"""

import json
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import median
from typing import Any

from PIL import Image

from minewise.core.grid import Square
from minewise.core.sides import Side
from minewise.formats import UnreadableFileError, read_contents
from minewise.formats.sighting import Sighting
from minewise.solver.certainties import find_certainties

_BOX_ORDER = (Side.LEFT, Side.TOP, Side.RIGHT, Side.BOTTOM)


@dataclass(frozen=True)
class Mark:
    """How one picture was read."""

    file: str
    skin: str
    seconds: float
    is_exact: bool = False
    """Every square agrees, and every cut side is given as cut, where it may have a line more or fewer."""
    has_doubts: bool = True
    silent: list[Square] = field(default_factory=list)
    """Squares that were misread, and not doubted."""
    false: list[Square] = field(default_factory=list)
    """Squares that were called safe or mines, and that the true position does not prove so."""
    counter: int | None = None


def generate_marks(folder: Path) -> Iterator[Mark]:
    for line in (folder / "expected.jsonl").read_text().splitlines():
        expected = json.loads(line)
        path, start = folder / expected["file"], time.process_time()
        try:
            sighting = read_contents(path.read_bytes()).sighting
        except UnreadableFileError:
            sighting = None
        mark = Mark(path.name, expected.get("skin", folder.name), time.process_time() - start)
        with Image.open(path) as image:
            yield _compare(mark, sighting, expected, image.size) if sighting else mark


def _compare(mark: Mark, seen: Sighting, expected: dict[str, Any], size: tuple[int, int]) -> Mark:
    rows, box, cut = tuple(expected["rows"]), expected["box"], frozenset(map(Side, expected["cut"]))
    truth = Sighting(rows, frozenset(), cut, frozenset(), expected["counter"], seen.box)
    pitch = ((box[2] - box[0]) / len(rows[0]), (box[3] - box[1]) / len(rows))
    shifts = [round((seen.box[i] * size[i % 2] - box[i]) / pitch[i % 2]) for i in range(4)]
    shape = (len(rows[0]) + shifts[2] - shifts[0], len(rows) + shifts[3] - shifts[1])
    is_placed = shape == (len(seen.rows[0]), len(seen.rows))
    is_placed &= all(abs(shift) <= (side in cut) for shift, side in zip(shifts, _BOX_ORDER, strict=True))

    true_symbols = {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}
    places = {(x, y): (x + shifts[0], y + shifts[1]) for x, y in seen.showing("012345678HF*_")}
    wrong = [
        (x, y)
        for (x, y), place in places.items()
        if true_symbols.get(place, "_") not in ("_", seen.rows[y][x])
    ]
    # The truth says nothing of what was read past its own rows, or of what lay under a scribble.
    unknown = {square for square, place in places.items() if true_symbols.get(place, "_") == "_"}
    said = find_certainties(replace(seen, unsure=seen.unsure | unknown).to_position())
    proved = find_certainties(truth.to_position())
    safe = proved.safe | truth.showing("012345678")
    false = [square for square in said.safe if places[square] not in safe]
    false += [square for square in said.mines if places[square] not in proved.mines]
    return replace(
        mark,
        is_exact=is_placed and not wrong and cut <= seen.cut,
        has_doubts=bool(seen.hidden - unknown or seen.unsure_sides),
        silent=[square for square in wrong if square not in seen.hidden],
        false=false,
        counter=seen.counter,
    )


def report(folders: list[Path]) -> None:
    by_skin = defaultdict(list)
    for mark in (mark for folder in folders for mark in generate_marks(folder)):
        by_skin[mark.skin].append(mark)
        if not mark.is_exact or mark.false:
            print(f"{mark.file}: not doubted {mark.silent[:5]}, wrongly certain {mark.false[:5]}")
    by_skin["all"] = [mark for marks in by_skin.values() for mark in marks]
    print(f"{'':28}pictures  exact  no doubts  silent  wrongly certain  median s  most s")
    for skin, marks in by_skin.items():
        exact, sure = sum(m.is_exact for m in marks), sum(m.is_exact and not m.has_doubts for m in marks)
        silent, false = sum(bool(m.silent) for m in marks), sum(bool(m.false) for m in marks)
        times = [mark.seconds for mark in marks]
        print(
            f"{skin:28}{len(marks):8}{exact:7}{sure:11}{silent:8}{false:17}{median(times):10.2f}{max(times):8.2f}"
        )


if __name__ == "__main__":
    report([Path(name) for name in sys.argv[1:]])
