"""Runs schemathesis against `play`, where no rate limit can stand between it and a fault."""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.server import Server

CHECKS = "not_a_server_error,response_schema_conformance,status_code_conformance"


def probe_api(location, examples, phases):
    """Returns its report, if it found nothing."""
    options = f"--checks {CHECKS} --max-examples {examples} --phases {phases} --seed 1 --no-color".split()
    with Server(location) as server, tempfile.TemporaryDirectory() as folder:
        command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/api/v1/openapi.json"]
        done = subprocess.run([*command, *options], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
