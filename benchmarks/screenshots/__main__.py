"""Takes one set of screenshots, and writes them with their answers."""

import argparse
import json
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path
from random import Random

from benchmarks.screenshots.copies import generate_copies
from benchmarks.screenshots.desktop import open_desktop
from benchmarks.screenshots.own_skins import generate_own_shots
from benchmarks.screenshots.playing import Sitting
from benchmarks.screenshots.programs import KEPT_OUT, TUNING, Setup
from benchmarks.screenshots.shot import Shot
from minewise.core.sides import in_order

FIRST_DISPLAY = 71
AT_ONCE = 4
"""Most of a game is spent waiting for the screen."""


def play_skin(display: int, setups: list[Setup]) -> list[Shot]:
    with open_desktop(display) as desktop:
        return [shot for setup in setups for shot in Sitting(desktop, setup, Random()).take_shots()]


def save(folder: Path, skin: str, shots: list[Shot]) -> Iterator[dict[str, object]]:
    """Write the skin's pictures, and yield the answer to each."""
    random = Random()
    turns = random.sample(range(len(shots)), len(shots))
    copies = chain.from_iterable(
        generate_copies(shot, turn, random) for turn, shot in zip(turns, shots, strict=True)
    )
    for number, (kind, shot, quality) in enumerate(copies, 1):
        name = f"{skin}-{number}-{kind}.{'jpg' if quality else 'png'}"
        shot.image.save(folder / name, quality=quality)
        yield {
            "file": name,
            "rows": shot.rows,
            "cut": in_order(shot.cut),
            "counter": shot.counter,
            "box": [round(edge) for edge in shot.box],
            "size_known": True,
            "labelled_by": "program",
            "skin": skin,
        }


def main() -> None:
    parser = argparse.ArgumentParser(description="Take screenshots of games, with known answers.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--set", choices=("tuning", "kept-out"), default="tuning")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    skins = TUNING if arguments.set == "tuning" else KEPT_OUT
    with ThreadPoolExecutor(AT_ONCE) as pool, (arguments.folder / "expected.jsonl").open("w") as expected:
        others = pool.map(play_skin, range(FIRST_DISPLAY, FIRST_DISPLAY + len(skins)), skins.values())
        own = generate_own_shots(Random()) if skins is TUNING else ()
        for skin, shots in chain(own, zip(skins, others, strict=True)):
            answers = list(save(arguments.folder, skin, shots))
            expected.writelines(f"{json.dumps(answer)}\n" for answer in answers)
            print(f"{skin}: {len(answers)} pictures", flush=True)


if __name__ == "__main__":
    main()
