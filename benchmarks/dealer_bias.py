"""Looks for strips and piles in repaired boards, beside ordinary ones of the same size.

    python benchmarks/dealer_bias.py

Play starts in the top left corner, so that any drift of mines ahead of it has the farthest to go.
"""

from random import Random
from statistics import mean

import minewise

CASES = [((30, 16, 170), 500), ((30, 16, 192), 300), ((30, 30, 240), 500), ((100, 100, 2000), 100)]
BLOCK = 5


def density(rows):
    return "".join(rows).count("*") / sum(map(len, rows))


def fullest_block(rows):
    """The most mines in any BLOCK x BLOCK square."""
    runs = [[row[x : x + BLOCK].count("*") for x in range(len(row) - BLOCK + 1)] for row in rows]
    bands = (zip(*runs[y : y + BLOCK], strict=True) for y in range(len(rows) - BLOCK + 1))
    return max(sum(block) for band in bands for block in band)


def longest_strip(rows):
    """The longest run without a mine in any row."""
    return max(len(run) for row in rows for run in row.split("*"))


MEASURES = {
    "near half %": lambda rows: 100 * density([row[: len(row) // 2] for row in rows]),
    "far half %": lambda rows: 100 * density([row[len(row) // 2 :] for row in rows]),
    "far corner %": lambda rows: 100 * density([row[-BLOCK:] for row in rows[-BLOCK:]]),
    "far edge %": lambda rows: 100 * density([row[-1] for row in rows]),
    "fullest 5x5": fullest_block,
    "longest strip": longest_strip,
    "3BV": lambda rows: minewise.measure(minewise.Layout.from_rows(rows)).bbbv,
}

if __name__ == "__main__":
    random = Random(1)
    print(" " * 24 + "".join(name.rjust(14) for name in MEASURES))
    for size, deals in CASES:
        for kind, no_guess in (("repaired", True), ("ordinary", False)):
            boards = [minewise.deal(size, no_guess=no_guess, start=(0, 0), seed=random) for _ in range(deals)]
            means = [mean(measure(board.layout.rows) for board in boards) for measure in MEASURES.values()]
            print(f"{'x'.join(map(str, size)):14}{kind:10}" + "".join(f"{value:14.1f}" for value in means))
