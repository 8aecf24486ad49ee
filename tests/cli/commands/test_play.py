import os
import re
import signal
import subprocess
import sys

import httpx
import pytest

from minewise.store.backup import write_backup
from tests.support.api import Tab, move
from tests.support.past import begin
from tests.support.server import Server
from tests.support.stranger import stranger


def run_play(*arguments):
    command = [sys.executable, "-m", "minewise", "--no-browser", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


@pytest.mark.slow
def test_a_spare_port_is_the_same_each_time_and_never_becomes_the_usual_one(tmp_path):
    def start_and_stop():
        with Server(tmp_path / "games.db", port=None) as server:
            return server.port

    with Server(tmp_path / "games.db") as first:
        usual = first.port
    with stranger(usual):
        spare = start_and_stop()
        with Server(tmp_path / "games.db", port=None) as again:
            assert again.port == spare != usual
            assert f"Another program has its usual port, {usual}." in again.process.stdout.readline()
    assert start_and_stop() == usual


@pytest.mark.parametrize("is_on_a_spare_port", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_a_second_play_opens_the_first(tmp_path, monkeypatch, is_on_a_spare_port):
    with Server(tmp_path / "games.db") as first:
        if is_on_a_spare_port:
            first.kill()
            with stranger(first.port):
                first.port = None
                first.start()
        monkeypatch.setenv("BROWSER", "echo browser %s")
        command = [sys.executable, "-m", "minewise", "--database", "games.db"]
        second = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
        assert (second.returncode, second.stderr) == (0, "")
        assert second.stdout == f"Minewise is already running at {first.url}/\nbrowser {first.url}/\n"


@pytest.mark.slow
def test_only_a_play_of_the_same_database_that_has_what_is_asked_for_is_opened(tmp_path):
    database, copy = tmp_path / "games.db", tmp_path / "copy.db"
    with Server(database) as first:
        assert "already running" in run_play("--database", database, "--port", first.port).stdout
        refused = run_play("--database", database, "--lan-address", "127.0.0.2")
        assert (refused.returncode, "Stop it, and run this again" in refused.stderr) == (2, True)
        write_backup(str(database), str(copy))
        with Server(copy, port=None) as of_the_copy, Server(database) as elsewhere:
            assert len({first.port, of_the_copy.port, elsewhere.port}) == 3
        assert first.url in run_play("--database", database).stdout


def test_a_busy_port_that_was_asked_for_is_an_error(tmp_path):
    with stranger(0) as other:
        port = other.server_port
        done = run_play("--port", port, "--database", tmp_path / "games.db")
    assert done.returncode == 2
    assert done.stderr.startswith(
        f"minewise: Cannot listen on port {port} of 127.0.0.1: Address already in use."
    )


def test_an_unusable_database_gets_one_plain_line(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("These are my notes, and they matter to me.\n" * 50)
    done = run_play("--port", 0, "--database", path)
    assert (done.returncode, done.stderr) == (
        2,
        f"minewise: Cannot use the database {path}: file is not a database.\n",
    )


def test_the_bare_command_opens_the_browser_and_saves_in_the_data_folder(tmp_path):
    settings = {
        "BROWSER": "echo browser %s",
        "HOME": str(tmp_path),
        "XDG_DATA_HOME": "",
        "MINEWISE_PORT": "0",
    }
    command = [sys.executable, "-m", "minewise"]
    with subprocess.Popen(command, env=os.environ | settings, stdout=subprocess.PIPE, text=True) as process:
        announced, opened = process.stdout.readline(), process.stdout.readline()
        process.send_signal(signal.SIGINT)
    assert process.returncode == 0
    assert opened.startswith("browser http://127.0.0.1:")
    assert opened.split()[1] in announced
    assert len(list(tmp_path.rglob("minewise.db"))) == 1


def test_a_device_on_the_network_gets_in_only_by_the_printed_code(tmp_path):
    with Server(tmp_path / "games.db", command=("--no-browser", "--lan-address", "127.0.0.2")) as server:
        page, code = re.search(r"open (\S+) and enter (\S+),", server.process.stdout.readline()).groups()
        lan = page.removesuffix("/join")
        assert lan == f"http://127.0.0.2:{server.port}"
        with server.client() as computer, httpx.Client(base_url=f"{lan}/api/v1", trust_env=False) as phone:
            tab = Tab(phone, begin(computer).id)
            assert phone.get(lan).headers["Location"] == "/join"
            assert (phone.get(page).status_code, phone.get("running").status_code) == (200, 404)
            assert phone.get("overview", headers={"Host": "127.0.0.1"}).status_code == 403
            for path, methods in computer.get("openapi.json").json()["paths"].items():
                is_for_all = path.endswith(("join", "health", "moves", "groups/invitation", "{token}"))
                for method in () if is_for_all else methods:
                    address = lan + re.sub(r"{\w+}", tab.id, path.replace("{extension}", "evf"))
                    status = phone.request(method, address, json={}).status_code
                    assert status == 401 or (status == 404 and "{group_id}" in path), address
            assert tab.send(move("pause"), first=1).status_code == 404

            assert phone.post("player/join", json={"code": code}).status_code == 204
            assert tab.play(move("pause"))["paused"]
            assert computer.post("player/device-code").json()["url"].startswith(page)
            phone.delete("player/other-devices")
            computer.delete("player/other-devices").raise_for_status()
            assert tab.read()["error"] == "signed_out"


@pytest.mark.parametrize("address", ["0.0.0.0", "127.0.0.1", "my-laptop"])
def test_a_lan_address_must_tell_other_devices_from_this_one(tmp_path, address):
    done = run_play("--lan-address", address, "--database", tmp_path / "games.db")
    assert (done.returncode, "is not this computer's address on a network" in done.stderr) == (2, True)
