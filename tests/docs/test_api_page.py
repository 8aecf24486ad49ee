"""The manual's page on the HTTP API is true of a real server."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from tests.support.programs import need
from tests.support.server import host

PAGE = (Path(__file__).parents[2] / "docs/programmers/api.md").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with host(tmp_path_factory.mktemp("api") / "games.db") as running:
        yield running


def test_the_curl_example_plays_a_move(server, tmp_path):
    need("curl")
    [script] = re.findall(r"(?s)```sh\n(.*?)```", PAGE)
    [shown] = re.findall(r"(?s)```json\n(.*?)```", PAGE)
    script, addresses = re.subn(r"http://127\.0\.0\.1:8000", server.url, script)
    assert addresses == 1
    printed = subprocess.check_output(
        ["sh", "-ec", script], cwd=tmp_path, env=os.environ | {"no_proxy": "*"}, text=True, timeout=60
    )
    started, moved = map(json.loads, printed.splitlines())
    assert started["rows"] == ["H" * 9] * 9
    assert moved["rows"][4][4] == "0"
    assert json.loads(shown).items() <= moved.items()


def test_the_table_has_exactly_the_routes_of_the_server(server):
    paths = server.api("GET", "openapi.json")["paths"]
    served = {
        (method.upper(), path.removeprefix("/api/v1/").replace("game_id", "id"))
        for path, methods in paths.items()
        for method in methods
    }
    first_cells = " ".join(re.findall(r"(?m)^\| ([^|]*)", PAGE))
    assert set(re.findall(r"`([A-Z]+) (\S+)`", first_cells)) == served
