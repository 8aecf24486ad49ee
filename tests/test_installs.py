"""Each way of installing starts the game outside the checkout, and the bot tutorial works from a wheel."""

import re
import signal
import subprocess
import sys
import venv
from pathlib import Path

import httpx
import pytest

from tests.support.tutorial import follow_tutorial

ROOT = Path(__file__).parent.parent
# They need a package index.
pytestmark = pytest.mark.slow


def assert_starts_the_game(command, folder):
    options = ["--no-browser", "--port", "0", "--database", folder / "games.db"]
    with subprocess.Popen([command, *options], cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = next(found[0] for line in process.stdout if (found := re.search(r"http://\S+", line)))
            with httpx.Client(base_url=address, trust_env=False) as client:
                page = client.get("/classic/beginner").raise_for_status().text
                assets = re.findall(r'="(/static/[^"]+)"', page)
                assert {Path(asset).suffix for asset in assets} == {".js", ".css", ".svg", ".png"}
                for asset in assets:
                    client.get(asset).raise_for_status()
                setup = {"width": 9, "height": 9, "mines": 10, "no_guess": True}
                client.put("/api/v1/games/one", json={"tab": "a", "setup": setup}).raise_for_status()
                moves = [{"kind": "open", "x": 4, "y": 4, "clock_ms": 0}]
                game = client.post("/api/v1/games/one/moves", json={"tab": "a", "first": 0, "moves": moves})
                assert game.json()["rows"][4][4] == "0"
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 0


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_package(source, tmp_path):
    requirement = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        subprocess.run(
            [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT], check=True
        )
        [requirement] = tmp_path.glob("*.whl")
    venv.create(tmp_path / "env", with_pip=True)
    subprocess.run([tmp_path / "env/bin/pip", "install", "--quiet", requirement], check=True)
    assert_starts_the_game(tmp_path / "env/bin/minewise", tmp_path)
    if source == "wheel":
        subprocess.run([tmp_path / "env/bin/pip", "install", "--quiet", f"{requirement}[gym]"], check=True)
        (tmp_path / "empty").mkdir()
        follow_tutorial([tmp_path / "env/bin/minewise"], tmp_path / "env/bin/python", tmp_path / "empty")


def test_play_script_in_a_fresh_clone(tmp_path):
    subprocess.run(["git", "clone", "--quiet", ROOT, tmp_path / "clone"], check=True)
    assert_starts_the_game(tmp_path / "clone/scripts/play", tmp_path)
