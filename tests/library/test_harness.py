import os
import random
import signal
import subprocess
import sys
import threading
from functools import partial
from pathlib import Path

import psutil
import pytest

import minewise
from minewise import BotError, MinewiseError, Position, simulate
from minewise.core.size import Size
from minewise.simulation.boards import Boards
from minewise.simulation.solver_games import Simulation

FAULTY = """
import os, sys
def raises(position): return 1 / 0
def exits(position): sys.exit()
def reads(position): return input()
def crashes(position): os._exit(7)
def stalls(position): return 10 ** 10 ** 10
def nothing(position): print("thinking")
def off(position): return (9, 0)
def again(position): return (4, 4)
def waits(position):
    print(os.getpid())
    while True: pass
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # A script that is killed cannot remove its temporary folder.
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    Path("faulty.py").write_text(FAULTY)
    before = set(psutil.Process().children())
    yield
    assert set(psutil.Process().children()) <= before


def make_random_bot():
    """A local function, which only its value can carry to another process."""
    return lambda position: random.choice(sorted(position.covered))


def test_results_do_not_depend_on_the_processes_and_pair_with_the_solvers_own():
    options = {"games": 200, "seed": 1, "start": (0, 0), "first": "safe"}
    score = simulate("4x4x2", make_random_bot(), against="minewise", **options)
    assert score == simulate("4x4x2", make_random_bot(), against="minewise", jobs=2, **options)
    own = score.against
    assert (
        own.won == Simulation(Boards(Size(4, 4, 2), (0, 0), 1, opening=False), guess=True).play(range(200))[1]
    )
    assert (own.avoidable, own.forced) == (0, 200 - own.won)
    low, high = score.difference_interval
    assert low < score.difference == pytest.approx(score.win_rate - own.win_rate)
    assert score.difference < high < 0 < score.move_ms


def test_a_bot_ties_with_itself_far_more_closely_than_its_own_interval():
    score = simulate("4x4x3", make_random_bot(), against=make_random_bot(), games=200)
    assert score.difference == 0
    assert score.difference_interval[1] < (score.interval[1] - score.win_rate) / 2


def test_losses_are_split_as_the_review_judges_them_and_saved():
    score = simulate("5x5x5", make_random_bot(), games=30, seed=1, first="safe", save_losses="a/b")
    saved = {path.stem: minewise.read(path) for path in Path("a/b").iterdir()}
    assert sorted(map(str, saved.values())) == sorted(map(str, score.losses))
    for name, game in saved.items():
        assert name.startswith("forced-1-") == (minewise.review(game).moves[-1].judgement == "forced_guess")
    assert 0 < score.forced == sum(name.startswith("forced") for name in saved) < 30 - score.won == len(saved)


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        ("raises", r'(?s)raised ZeroDivisionError.*faulty\.py", line 3'),
        ("exits", "raised SystemExit"),
        ("reads", "raised EOFError"),
        ("crashes", "ended its process with status 7"),
        ("stalls", "gave no answer within 0.2 s"),
        ("nothing", "returned None, which is not a square"),
        ("off", r"returned \(9, 0\), which is off the board"),
        ("again", r"returned \(4, 4\), which is already open"),
    ],
)
def test_a_faulty_bot_is_told_the_seed_and_the_position(bot, words):
    with pytest.raises(BotError, match=words) as caught:
        simulate("beginner", f"faulty:{bot}", seed=7, timeout=0.2 if bot == "stalls" else 60)
    headline, position, *_ = str(caught.value).split("\n\n")
    assert "game 1 of seed 7" in headline
    game = minewise.Game("beginner", seed=random.Random("7/0"))
    game.open((4, 4))
    assert Position.parse(position) == game.position


def test_the_first_faulty_game_is_reported_however_many_processes_play():
    def report(jobs):
        with pytest.raises(BotError) as caught:
            simulate(
                "expert", lambda seen: min(seen.covered) if random.random() < 0.97 else 0, seed=1, jobs=jobs
            )
        return str(caught.value)

    assert report(1) == report(2)


@pytest.mark.parametrize(
    ("bot", "options", "words"),
    [
        ("missing:play", {}, "needs a module missing"),
        ("faulty.py:play", {}, "needs a function play"),
        ("faulty:os", {}, "not a function"),
        ("broken:play", {}, "(?s)Cannot load.*AttributeError.*nowhere"),
        ("faulty", {}, "named as module:function"),
        (partial(min, threading.Lock()), {}, "cannot be sent"),
        ("minewise", {"games": 0}, "games must be 1 or more"),
        ("minewise", {"timeout": float("nan")}, "more than 0 seconds"),
        ("minewise", {"start": (9, 9)}, "not on the 9x9 board"),
        ("minewise", {"save_losses": "faulty.py"}, "Cannot save the losses in faulty.py"),
    ],
)
def test_bad_input_is_refused(bot, options, words):
    Path("broken.py").write_text("import os; os.nowhere")
    with pytest.raises(MinewiseError, match=words):
        simulate("beginner", bot, **options)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_a_plain_script_can_run_it_and_leaves_no_process_when_it_is_stopped(number):
    Path("script.py").write_text("import minewise; minewise.simulate('beginner', 'faulty:waits', timeout=60)")
    with subprocess.Popen([sys.executable, "script.py"], stderr=subprocess.PIPE, text=True) as script:
        assert psutil.Process(int(script.stderr.readline())).ppid() == script.pid
        os.kill(script.pid, number)
        # The pipe closes only when the bot's process has ended too.
        script.communicate(timeout=30)
    assert script.returncode == -number
