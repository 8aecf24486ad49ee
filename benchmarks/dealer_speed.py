"""Times no-guess deals from the middle beside ms-toollib.

python benchmarks/dealer_speed.py
"""

from functools import partial
from random import Random
from statistics import mean

from ms_toollib import laymine_solvable, laymine_solvable_adjust
from solver_timing import milliseconds, peak_megabytes

import minewise

CASES = [
    ((30, 16, 99), laymine_solvable, 500),
    ((30, 20, 130), laymine_solvable, 300),
    ((30, 16, 170), laymine_solvable_adjust, 200),
    ((30, 30, 240), laymine_solvable_adjust, 50),
    ((80, 60, 990), laymine_solvable_adjust, 20),
    ((100, 100, 2000), laymine_solvable_adjust, 10),
]


def compare(size, peer, deals):
    width, height, mines = size
    deal = partial(minewise.deal, size, no_guess=True, seed=Random(1))
    ours, theirs = [], []
    # Taking turns spreads any change in the machine's speed over both.
    for _ in range(deals):
        ours.append(milliseconds(deal))
        theirs.append(milliseconds(partial(peer, height, width, mines, height // 2, width // 2)))
    print(
        f"{width}x{height}x{mines}".ljust(14)
        + f"{mean(ours):6.1f} ms (worst {max(ours):3.0f}, peak {peak_megabytes(deal):.2f} MB)"
        f"   {peer.__name__:24}{mean(theirs):6.1f} ms   {mean(theirs) / mean(ours):5.1f} times faster"
    )


if __name__ == "__main__":
    for case in CASES:
        compare(*case)
