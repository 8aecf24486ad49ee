import subprocess
import sys
from pathlib import Path

from tests.support.past import begin
from tests.support.server import Server

PROMISED = """
    PUT GET games/{game_id} | POST games/resume | POST games/{game_id}/moves | GET games/{game_id}/review
    | GET games/{game_id}/file.{extension} | GET overview | GET calendar | GET limits | GET PATCH settings
    | POST analysis | POST files | POST links/practice | GET POST links/position | GET history.csv | GET export
    | POST import | GET DELETE player | POST player/device-code | POST player/recovery-code
    | POST player/join | POST player/leave | DELETE player/other-devices | GET health
"""


def test_the_routes_are_the_promised_ones(new_device):
    paths = new_device().get("openapi.json").json()["paths"]
    promised = {
        f"/api/v1/{path}": set(methods) for *methods, path in map(str.split, PROMISED.lower().split("|"))
    }
    assert {path: set(methods) for path, methods in paths.items()} == promised


def test_schemathesis_finds_no_server_error(location, tmp_path):
    """Against `play`, where no rate limit can stand between it and a fault."""
    checks = "not_a_server_error,response_schema_conformance,status_code_conformance"
    options = f"--checks {checks} --max-examples 10 --seed 1 --phases coverage,fuzzing --no-color".split()
    with Server(location) as server, server.client() as client:
        begin(client, game_id="0")
        command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/api/v1/openapi.json"]
        done = subprocess.run([*command, *options], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
