"""Times the puzzle miner by processor time, checks 2,000 puzzles by brute force, and tries the ratings.

python -m benchmarks.puzzles
"""

import json
from itertools import islice
from random import Random
from statistics import fmean, median
from time import process_time

from minewise.cli.commands.puzzles import to_json
from minewise.core.grid import Grid
from minewise.core.visible import position_of
from minewise.reviewing.lapses import list_lapses
from minewise.reviewing.whole_game import generate_steps, review
from minewise.training.mining import Miner, generate_puzzles
from minewise.training.mistakes import cut_out
from minewise.training.puzzle import identify
from minewise.training.themes import Theme
from tests.coach.playing import deal_game, play
from tests.training.checker import check
from tests.training.simulated import settle

lines = []
for seed in (1, 2):
    began = process_time()
    puzzles = list(islice(generate_puzzles(Random(seed)), 1000))
    lines += [json.loads(to_json(puzzle)) for puzzle in puzzles]
    seconds = process_time() - began
    repeats = len(puzzles) - len({identify(puzzle.position) for puzzle in puzzles})
    print(f"1,000 mixed puzzles in {seconds:.1f} s, with {repeats} repeats")

for line in lines:
    check(line)
print(f"Brute force confirms all {len(lines):,}")

firsts = []
for theme in Theme:
    times = []
    for seed in range(56):
        began = process_time()
        firsts.append(identify(Miner(Random(f"{theme}{seed}")).mine(theme).position))
        times.append(process_time() - began)
    print(f"{theme:16} first puzzle in {fmean(times) * 1000:4.0f} ms, at worst {max(times) * 1000:4.0f} ms")
print(f"{len(firsts) - len(set(firsts))} repeats among those {len(firsts):,}, each from a miner of its own")

random, ratings = Random(1), [line["rating"] for line in lines[:180]]
for skill in range(600, 2001, 350):
    errors = [abs(settle(skill, ratings, random).rating - skill) for _ in range(400)]
    near = fmean(error <= 100 for error in errors)
    print(
        f"Skill {skill}: after 30 puzzles {near:.0%} are within 100 points; median error {median(errors):.0f}"
    )

cuttings = []
for _ in range(60):
    game, start = deal_game(Grid(30, 16), 99, random)
    steps = list(generate_steps(game, play(game, start, random, carelessness=0.03)))
    cuttings += [
        cut_out(position_of(steps[lapse.index][0]), lapse.hint)[1] for lapse in list_lapses(review(steps))
    ]
print(f"{fmean(map(bool, cuttings)):.0%} of {len(cuttings)} mistakes on Expert fit a small board")
