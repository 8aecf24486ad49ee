"""The manual's steps to upgrade and to restore, with stand-ins for systemctl and pip."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.groups import answer, make_group
from tests.support.server import host

PAGE = (Path(__file__).parents[2] / "docs/hosts/README.md").read_text(encoding="utf-8")
UNITS_USER = 61_184

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="The steps are for systemd."),
]


class Machine:
    """The paths of the manual, under one folder."""

    def __init__(self, root):
        self.root, self.state = root, root / "var/lib/minewise"
        self.database, self._calls = self.state / "games.db", root / "calls"
        programs = root / "opt/minewise/bin"
        for folder in (programs, root / "root", root / "var/lib/private/minewise"):
            folder.mkdir(parents=True)
        self.state.symlink_to("private/minewise")
        for name in ("systemctl", "pip", "minewise"):
            real = f'exec "{sys.executable}" -m minewise "$@"' * (name == "minewise")
            (programs / name).write_text(f'#!/bin/sh\necho {name} "$1" >>"{self._calls}"\n{real}\n')
            (programs / name).chmod(0o755)
        self._path = f"{programs}:{os.environ['PATH']}"

    def give_to_the_unit(self):
        if os.geteuid() == 0:
            for path in (self.state, *self.state.iterdir()):
                os.chown(path, UNITS_USER, UNITS_USER)

    def follow(self, words):
        """Runs the steps that hold these words, as if they were pasted. Returns the commands that ran."""
        [steps] = [block for block in re.findall(r"(?s)```sh\n(.*?)```", PAGE) if words in block]
        steps = re.sub(r"(?<!\S)/(?=opt/|var/|root/)", f"{self.root}/", steps)
        self._calls.write_text("")
        subprocess.run(["sh", "-c", steps], cwd=self.root, env=os.environ | {"PATH": self._path}, timeout=120)
        return self._calls.read_text().splitlines()


def test_an_upgrade_stops_the_server_and_backs_up_before_it_installs(tmp_path):
    machine = Machine(tmp_path)
    assert machine.follow("before-upgrade") == ["systemctl stop", "minewise backup"], (
        "there is no database yet"
    )
    with host(machine.database):
        pass
    assert machine.follow("before-upgrade") == [
        "systemctl stop",
        "minewise backup",
        "pip install",
        "systemctl start",
    ]
    assert (tmp_path / "root/before-upgrade.db").exists()


def test_a_restored_database_is_the_units_own_and_the_one_it_replaces_is_kept(tmp_path):
    machine = Machine(tmp_path)
    with host(machine.database) as server, server.client() as player:
        group, _ = make_group(player)
        assert "systemctl start" not in machine.follow("restored.db"), "there is no backup yet"
        machine.follow("backup /root/backup.db")
        answer(player.patch(group, json={"name": "Later"}))
        # This leaves the change in the write-ahead log, which must not be applied to the backup.
        server.kill()
        machine.give_to_the_unit()
        assert machine.follow("restored.db") == ["systemctl stop", "systemctl start"]
        restored, folder = machine.database.stat(), machine.state.stat()
        assert (restored.st_uid, restored.st_gid, restored.st_mode & 0o777) == (
            folder.st_uid,
            folder.st_gid,
            0o600,
        )
        server.start()
        assert answer(player.get(group))["name"] == "Club"
        [replaced] = machine.state.glob("replaced-*/games.db")
        with host(replaced) as old, old.client(cookies=player.cookies) as there:
            assert answer(there.get(group))["name"] == "Later"
