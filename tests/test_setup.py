"""What the tests' own set-up installs, when it asks, and what a run says that it left out."""

import io
import os
import subprocess
import sys
from dataclasses import replace

import pytest

from tests.support import installing, parts, programs

BASIC = [name for name, program in programs.PROGRAMS.items() if program.is_basic]


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def commands(monkeypatch):
    """What is run on a Debian machine that has none of the programs, by a user who is not root."""
    ran = []
    for name, program in programs.PROGRAMS.items():
        monkeypatch.setitem(programs.PROGRAMS, name, replace(program, find=lambda: None))
    for module in (programs, installing):
        monkeypatch.setattr(module, "AS_ROOT", ["sudo"])
    monkeypatch.delenv("MINEWISE_SUDO", raising=False)
    monkeypatch.setattr(installing.shutil, "which", lambda name: name)
    monkeypatch.setattr(installing.subprocess, "run", lambda command, **_: ran.append(command))
    return ran


@pytest.mark.parametrize("stdin", [Terminal("\n"), Terminal("no\n"), io.StringIO("y\n")])
def test_sudo_is_not_used_without_a_yes_from_a_terminal(commands, monkeypatch, stdin):
    monkeypatch.setattr(sys, "stdin", stdin)
    installing.install(programs.PROGRAMS)
    assert [command[2] for command in commands] == ["playwright"]


def test_the_quick_tests_install_no_server_and_one_browser(commands, monkeypatch):
    monkeypatch.setattr(sys, "stdin", Terminal("y\n"))
    installing.install(BASIC)
    flag = "--no-install-recommends"
    packages = [
        name for command in commands if flag in command for name in command[command.index(flag) + 1 :]
    ]
    assert packages == ["chromium-headless-shell", "nodejs", "npm", "curl"]


@pytest.mark.parametrize(
    ("ci", "status", "last_words"),
    [("", 0, "Left out 1 test. Missing: Node.js 20 or newer, with npm."), ("true", 1, "1 failed, 1 passed")],
)
def test_a_run_without_a_program_names_what_it_left_out_and_fails_in_ci(tmp_path, ci, status, last_words):
    (tmp_path / "test_two.py").write_text(
        "from tests.support.programs import need\ndef test_with(): need('node')\ndef test_without(): pass\n"
    )
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "tests.support.parts", "-p", "no:schemathesis"],
        cwd=tmp_path,
        env=os.environ | {"PATH": str(tmp_path), "PYTHONPATH": str(programs.ROOT), "CI": ci},
        capture_output=True,
        text=True,
    )
    assert done.returncode == status, done.stdout
    assert last_words in done.stdout.splitlines()[-1]


def test_the_quick_run_has_not_lost_a_browser_test_to_a_new_name():
    assert [path for path in parts.QUICK_IN_CHROMIUM if not path.exists()] == []
