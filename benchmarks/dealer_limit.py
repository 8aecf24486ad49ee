"""Checks that deals succeed at `no_guess_limit`, and shows where they are uniform and how grades fall.

python benchmarks/dealer_limit.py
"""

from collections import Counter
from itertools import combinations_with_replacement
from random import Random

from minewise.core.grid import Grid
from minewise.core.size import PRESETS
from minewise.dealer.grade import Grade
from minewise.dealer.no_guess import deal_no_guess, no_guess_limit, try_no_guess

SIDES = (4, 5, 6, 9, 16, 30, 60, 100)
NARROW = ((4, 20), (4, 30), (4, 50), (4, 100), (5, 60), (5, 100), (6, 100), (7, 85), (8, 75), (10, 60))

random = Random(1)


def awkward_starts(grid):
    return [(0, 0), (1, 1), (grid.width // 2, 0), (0, grid.height // 2), grid.middle]


def report_limit():
    rounds, failures = 0, Counter()
    for width, height in combinations_with_replacement(SIDES, 2):
        grid = Grid(width, height)
        for start in awkward_starts(grid) * (2 if width * height > 1000 else 10):
            rounds += 1
            if not try_no_guess(grid, no_guess_limit(width, height), start, random):
                failures[f"{width}x{height}"] += 1
    print(f"At the limit, {failures.total()} of {rounds} single rounds found no board: {dict(failures)}")


def report_narrow():
    for width, height in NARROW:
        grid, mines = Grid(width, height), width * height * 22 // 100
        deals = [deal_no_guess(grid, mines, start, random) for start in awkward_starts(grid) * 2]
        print(f"{width}x{height}x{mines}: {sum(deal.repaired for deal in deals)} of {len(deals)} repaired")


def report_grades(deals=2000):
    for name, size in PRESETS.items():
        grid = size.grid
        grades = Counter(deal_no_guess(grid, size.mines, grid.middle, random).grade for _ in range(deals))
        print(f"{name:14}" + "   ".join(f"{grade} {grades[grade] / deals:.1%}" for grade in Grade))


if __name__ == "__main__":
    report_limit()
    report_narrow()
    report_grades()
