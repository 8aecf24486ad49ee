import json
import re
from math import sqrt

import pytest
from typer.testing import CliRunner

from minewise import Layout, Logic, cleared_by, deduce, measure, solve
from minewise.cli.app import app
from minewise.core.size import PRESETS
from minewise.formats import read_position
from minewise.simulation.boards import Boards
from minewise.simulation.solver_games import Simulation


def test_3bv_openings_and_islands(read_reference):
    for board in read_reference("boards.jsonl"):
        found = measure(Layout.from_rows(board["rows"]))
        expected = (board["3bv"], board["openings"], board["islands"])
        assert (found.bbbv, found.openings, found.islands) == expected, board


def test_the_weakest_logic_that_clears_each_board(read_reference):
    for board in read_reference("boards.jsonl"):
        assert cleared_by(Layout.from_rows(board["rows"]), tuple(board["start"])) == board["cleared_by"], (
            board
        )


def test_layouts_odds_and_deductions(read_reference):
    for case in read_reference("positions.jsonl"):
        position = read_position(case["position"].encode()).position
        rows = enumerate(case["odds"])
        odds = {(x, y): chance for y, row in rows for x, chance in enumerate(row) if chance is not None}
        solution, steps = solve(position), deduce(position)
        assert solution.layouts == int(case["layouts"]), case["position"]
        assert solution.odds == pytest.approx(odds, abs=1e-11), case["position"]
        safe, mines = ({square for square in odds if odds[square] == certain} for certain in (0, 1))
        assert solution.safe == safe == {square for step in steps for square in step.safe}
        assert solution.mines == mines == {square for step in steps for square in step.mines}


def test_mine_samples(data_folder):
    samples = json.loads((data_folder / "samples" / "expected.json").read_text(encoding="utf-8"))["files"]
    expectations = {name: facts for name, facts in samples.items() if facts["format"] == "mine"}
    assert expectations
    for name, facts in expectations.items():
        position = read_position((data_folder / "samples" / name).read_bytes()).position
        grid = position.grid
        found = (grid.width, grid.height, position.mine_count, len(position.numbers), len(position.flags))
        assert found == tuple(facts[key] for key in ("width", "height", "mines", "open_squares", "flags"))
        assert sum(solve(position).odds.values()) == pytest.approx(facts["mines"])


@pytest.mark.parametrize("name", PRESETS)
def test_the_share_of_boards_that_each_logic_clears(data_folder, name):
    tables = (data_folder / "reference" / "README.md").read_text(encoding="utf-8")
    row = next(line for line in tables.splitlines() if line.lower().startswith(f"| {name} |"))
    size, games = PRESETS[name], 5000
    for logic, percent in zip(Logic, re.findall(r"([0-9.]+)%", row), strict=True):
        _, won = Simulation(Boards(size, size.grid.middle, seed=1), logic=logic).play(range(games))
        share = float(percent) / 100
        assert won / games == pytest.approx(share, abs=4 * sqrt(share * (1 - share) / games)), logic


def test_zini_and_human_zini(read_reference):
    for board in read_reference("clicks.jsonl"):
        figures = measure(Layout.from_rows(board["rows"]))
        assert (figures.zini, figures.human_zini) == (board["zini"], board["human_zini"]), board


def test_the_figures_of_replays(read_reference, data_folder):
    for expected in read_reference("replays.jsonl"):
        path = data_folder / "samples" / expected.pop("file")
        found = json.loads(CliRunner().invoke(app, ["inspect", str(path), "--json"]).stdout)
        assert {key: found[key] for key in expected} == pytest.approx(expected, abs=5e-5), path.name
