"""Text as people paste it, on the command line and through the page's routes."""

import json
import re
import subprocess
import sys

import pytest

from minewise.core.sides import parse_cut
from minewise.formats.links import read_code
from tests.support.server import Server

CASE_FILES = ("pasted.jsonl", "brought.jsonl")
REFUSALS = {"names the short row": "Line 1 is too short"}
LATTICE_LAYOUTS = "653528724166"


@pytest.fixture(scope="module")
def cases(data_folder):
    files = [(data_folder / "cases" / name).read_text(encoding="utf-8").splitlines() for name in CASE_FILES]
    assert all(files)
    return [json.loads(line) for lines in files for line in lines]


@pytest.fixture(scope="module")
def lattice(data_folder):
    return (data_folder / "cases" / "lattice.mine").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("cases") / "minewise.db")
    with server.client() as opened:
        yield opened
    server.stop()


def run(command, text):
    line = [sys.executable, "-m", "minewise", *command, "-", "--json"]
    return subprocess.run(line, input=text, capture_output=True, encoding="utf-8", check=False)


def words_of(case):
    return REFUSALS.get(case["refused"], case["refused"].removeprefix("names "))


def follow(client, path):
    return client.get("links/position", params={"code": path.partition("#")[2]}).json()


def analyse(client, path, options=()):
    """As the page does with a position's link. The options stand for what a player then sets."""
    position, told = follow(client, path), dict(zip(options[::2], options[1::2], strict=True))
    if "--mines" in told:
        position |= {"mines": int(told["--mines"]), "counted": True, "cut": [], "may_be_whole": False}
    if "--cut" in told:
        position |= {"cut": sorted(parse_cut(told["--cut"])), "may_be_whole": False}
    return client.post("analysis", json=position).json()


def certainties(analysis):
    rows = analysis["odds"] or analysis["certain"]
    return {
        key: [[x, y] for y, row in enumerate(rows) for x, found in enumerate(row) if found == chance]
        for key, chance in (("safe", 0), ("mines", 1))
    }


def test_every_case_on_the_command_line(cases):
    for case in cases:
        done = run(case["command"], case["text"])
        if "refused" in case:
            assert (done.returncode, words_of(case) in done.stderr) == (2, True), case["name"]
        else:
            assert done.returncode == 0, (case["name"], done.stderr)
            assert json.loads(done.stdout).items() >= case["expect"].items(), case["name"]


def test_every_case_in_the_page(cases, client):
    for case in cases:
        command, *options = case["command"]
        answer = client.post("files", params={"position": command == "solve"}, content=case["text"].encode())
        if "refused" in case:
            assert (answer.status_code, words_of(case) in answer.text) == (422, True), case["name"]
            continue
        path, expected = answer.json()["path"], case["expect"]
        if "position" in expected:
            assert follow(client, path)["rows"] == expected["position"], case["name"]
            continue
        if command == "inspect":
            assert read_code(re.sub("^/board/", "", path))["layout"] == expected["rows"], case["name"]
            continue
        analysis = analyse(client, path, options)
        found = certainties(analysis) | {
            "if_whole": analysis["if_whole"] and certainties(analysis["if_whole"])
        }
        for key in found.keys() & expected.keys():
            assert found[key] == expected[key], case["name"]
        if "layouts" in expected:
            assert (analysis["odds"] is None) == (expected["layouts"] is None), case["name"]


def test_the_lattice_is_solved_within_the_limit(lattice, client):
    answer = json.loads(run(["solve"], lattice).stdout)
    assert answer["layouts"] == LATTICE_LAYOUTS
    assert analyse(client, client.post("files", content=lattice).json()["path"])["odds"] == answer["odds"]
