"""Times deals by 3BV beside rejection with ms-toollib, and compares rare boards with uniform ones.

python benchmarks/dealer_bbbv.py
"""

from functools import partial
from random import Random
from statistics import mean, stdev
from time import process_time

from ms_toollib import cal_bbbv, laymine_op
from solver_timing import milliseconds

import minewise
from minewise.core.size import Size

PATIENCE_SECONDS = 10
"""Rejection deals as many boards as it can in this time."""
CASES = [
    ("expert", (160, 180), 2000),
    ("beginner", (2, 5), 1000),
    ("intermediate", (30, 35), 300),
    ("expert", (100, 110), 200),
    ("expert", (300, 310), 100),
    ("100x100x2000", (2000, 2100), 10),
    ("100x100x2000", (7000, 7100), 10),
]


def reject(size, least, most, deals):
    """Up to so many uniform layouts, and the milliseconds that all the draws took."""
    layouts, began = [], process_time()
    while len(layouts) < deals and process_time() - began < PATIENCE_SECONDS:
        for _ in range(20):
            rows = laymine_op(size.height, size.width, size.mines, size.height // 2, size.width // 2)
            if least <= cal_bbbv(rows) <= most:
                layouts.append(rows)
    return layouts, 1000 * (process_time() - began)


def describe(layouts):
    """Each figure's mean, with its standard error."""
    figures, parts = list(map(minewise.measure, layouts)), []
    for name in ("bbbv", "openings", "islands", "zini"):
        values = [getattr(one, name) for one in figures]
        parts.append(f"{name} {mean(values):.1f} ± {stdev(values) / len(values) ** 0.5:.1f}")
    return f"{len(layouts)} boards: {', '.join(parts)}"


def compare(name, bbbv, deals):
    deal = partial(minewise.deal, name, bbbv=bbbv, seed=Random(1))
    ours = [milliseconds(deal) for _ in range(deals)]
    found, spent = reject(Size.parse(name), *bbbv, deals)
    ratio = spent / max(1, len(found)) / mean(ours)
    peer = f"{spent / len(found):.2f} ms, {ratio:.1f}" if found else f"found none, over {ratio:.0f}"
    print(f"{name} {bbbv}: {mean(ours):.2f} ms (worst {max(ours):.0f}). Rejection {peer} times as long")
    if (name, bbbv) == ("expert", (100, 110)):
        rows = (["".join("*" if cell < 0 else "." for cell in row) for row in board] for board in found)
        print("  ours     ", describe([deal().layout for _ in range(deals)]))
        print("  rejection", describe(list(map(minewise.Layout.from_rows, rows))))


if __name__ == "__main__":
    for case in CASES:
        compare(*case)
