"""Times click puzzles by processor time, beside a brute force that confirms the fewest clicks of some.

python -m benchmarks.click_puzzles
"""

from random import Random
from statistics import fmean, median
from time import process_time

from minewise.training.clicks.mining import ClickLevel, mine_click_puzzle
from minewise.training.clicks.puzzle import show_click_puzzle
from minewise.training.clicks.search import find_fewest_clicks
from minewise.training.puzzle import identify_rows
from tests.training.click_checker import check_way

MADE = 300
CONFIRMED = {ClickLevel.EASY: 300, ClickLevel.MEDIUM: 30, ClickLevel.HARD: 5}

for level in ClickLevel:
    random, puzzles, views, times = Random(1), [], [], []
    for _ in range(MADE):
        began = process_time()
        puzzles.append(mine_click_puzzle(level, random))
        views.append(show_click_puzzle(puzzles[-1]))
        times.append((process_time() - began) * 1000)
    boards = list(map(check_way, views))
    repeats = MADE - len({identify_rows(view.rows) for view in views})
    flagless = fmean(puzzle.clicks == puzzle.without_chords for puzzle in puzzles)
    print(
        f"{level}: {MADE} made in {median(times):.0f} ms each at the median and {max(times):.0f} at worst, "
        f"with {repeats} repeats. No flag pays in {flagless:.0%}"
    )

    # The brute force grows with the covered squares, so it takes the smallest boards.
    chosen = sorted(zip(puzzles, boards, strict=True), key=lambda pair: pair[0].squares)[: CONFIRMED[level]]
    began = process_time()
    searched = [len(find_fewest_clicks(puzzle.game)) for puzzle, _ in chosen]
    between = process_time()
    assert searched == [seen.count_fewest(mines) for _, (seen, mines) in chosen]
    ratio = (process_time() - between) / (between - began)
    print(f"  Brute force confirms the {len(chosen)} smallest, and takes {ratio:,.0f} times as long")
