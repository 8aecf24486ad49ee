from collections import Counter
from random import Random

import pytest

from minewise import Logic
from minewise.core.size import PRESETS, Size
from minewise.simulation.boards import Boards
from minewise.simulation.intervals import paired_interval, wilson_interval
from minewise.simulation.solver_games import Simulation


def wins(simulation, games, jobs=1):
    played, won = map(sum, zip(*simulation.generate_results(games, jobs), strict=True))
    assert played == games
    return won


def test_the_result_does_not_depend_on_the_number_of_processes():
    simulation = Simulation(Boards(PRESETS["expert"], (3, 3), seed=1), guess=True)
    assert wins(simulation, 60, jobs=1) == wins(simulation, 60, jobs=2)


def test_each_level_of_logic_and_then_guessing_wins_more():
    size = PRESETS["beginner"]
    players = [Simulation(Boards(size, (4, 4), 1), logic=logic) for logic in Logic]
    results = [wins(player, 2000) for player in [*players, Simulation(Boards(size, (4, 4), 1), guess=True)]]
    assert results == sorted(set(results))


def test_a_first_open_that_is_only_safe_can_leave_a_coin_toss():
    simulation = Simulation(Boards(Size(3, 1, 1), (1, 0), seed=1, opening=False), guess=True)
    assert wins(simulation, 2000) == pytest.approx(1000, abs=80)


@pytest.mark.parametrize(
    ("won", "games", "interval"), [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1))]
)
def test_the_interval_is_wilsons(won, games, interval):
    assert wilson_interval(won, games) == pytest.approx(interval, abs=1e-4)


def test_the_paired_interval_covers_the_true_difference_19_times_in_20():
    random = Random(1)
    trials = [Counter(random.choices("+-=", (5, 2, 93), k=300)) for _ in range(1000)]
    intervals = [paired_interval(trial["+"], trial["-"], 300) for trial in trials]
    assert 935 < sum(low < 0.03 < high for low, high in intervals) < 975
