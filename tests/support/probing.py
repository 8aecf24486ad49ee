"""Runs schemathesis against `play`, where no rate limit can stand between it and a fault."""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.past import begin, clear
from tests.support.server import Server

CHECKS = "not_a_server_error,response_schema_conformance,status_code_conformance"
# Made-up ids would get no further than a 404. Deleting the player, which takes no input, is left out.
CONFIG = """
[[operations]]
include-path-regex = "review$|extension.$"
parameters = { "path.game_id" = "over" }
[[operations]]
include-path-regex = "moves$"
parameters = { "path.game_id" = "live", "body.tab" = "seed", "body.first" = 1 }
[[operations]]
include-name = "DELETE /api/v1/player"
enabled = false
"""


def probe_api(location, examples, phases):
    """Returns its report, if it found nothing."""
    options = f"--checks {CHECKS} --max-examples {examples} --phases {phases} --seed 1 --no-color".split()
    with Server(location) as server, tempfile.TemporaryDirectory() as folder, server.client() as client:
        clear(begin(client, game_id="over"))
        begin(client, game_id="live")
        (Path(folder) / "schemathesis.toml").write_text(CONFIG)
        command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/api/v1/openapi.json"]
        done = subprocess.run([*command, *options], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
