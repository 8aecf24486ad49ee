"""The programs that the tests need besides Python: how each is found, and which packages hold it."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
AS_ROOT = [] if os.geteuid() == 0 else ["sudo"]
_CHROMIUMS = (
    # It opens a window in half the time.
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
_PLAYWRIGHTS_CHROMIUM = """from playwright.sync_api import sync_playwright
with sync_playwright() as playwright: print(playwright.chromium.executable_path, end="")"""


@dataclass(frozen=True)
class Program:
    title: str
    find: Callable[[], str | None]
    packages: tuple[str, ...] = ()
    """Debian's."""
    is_basic: bool = False
    """Whether the quick tests may use it."""


def which(*names):
    """Debian keeps servers off an ordinary user's PATH."""
    folders = [os.environ["PATH"], "/usr/sbin", *sorted(Path("/usr/lib/postgresql").glob("*/bin"))[::-1]]
    path = os.pathsep.join(map(str, folders))
    return next(filter(None, (shutil.which(name, path=path) for name in names)), None)


def may_act_as_root():
    """With no question asked."""
    return not AS_ROOT or os.environ.get("MINEWISE_SUDO") == "yes"


def _version_of(program):
    """Empty if it is missing or does not run, as a browser without its libraries does not."""
    if not (found := which(program)):
        return ""
    done = subprocess.run([found, "--version"], capture_output=True, text=True)
    return "" if done.returncode else done.stdout


def _find_chromium():
    if name := next(filter(_version_of, (os.environ.get("CHROME", ""), *_CHROMIUMS)), None):
        return which(name)
    own = subprocess.check_output([sys.executable, "-c", _PLAYWRIGHTS_CHROMIUM], text=True)
    return own if _version_of(own) else None


def _find_node():
    major = int(_version_of("node").lstrip("v").partition(".")[0] or 0)
    return which("node") if major >= 20 and which("npm") else None


def _find_node_packages():
    installed, wanted = ROOT / "node_modules/.package-lock.json", ROOT / "package-lock.json"
    is_current = installed.exists() and installed.stat().st_mtime >= wanted.stat().st_mtime
    return str(installed.parent) if is_current else None


def _find_mount():
    """Root in a container may still have no right to mount."""
    if sys.platform != "linux" or not may_act_as_root():
        return None
    with tempfile.TemporaryDirectory() as folder:
        probe = [*AS_ROOT, "sh", "-c", 'mount -t tmpfs minewise "$0" && umount "$0"', folder]
        return None if subprocess.run(probe, capture_output=True).returncode else which("mount")


PROGRAMS = {
    # Ubuntu has no such package, and there Playwright fetches a Chromium of its own.
    "chromium": Program("Chromium", _find_chromium, ("chromium-headless-shell",), is_basic=True),
    "node": Program("Node.js 20 or newer, with npm", _find_node, ("nodejs", "npm"), is_basic=True),
    "node_modules": Program("the Node packages of package.json", _find_node_packages, is_basic=True),
    "curl": Program("curl", partial(which, "curl"), ("curl",), is_basic=True),
    "postgres": Program("PostgreSQL", partial(which, "pg_ctl"), ("postgresql",)),
    "pgbouncer": Program("PgBouncer", partial(which, "pgbouncer"), ("pgbouncer",)),
    "caddy": Program("Caddy", partial(which, "caddy"), ("caddy",)),
    "nginx": Program("nginx", partial(which, "nginx"), ("nginx-light",)),
    "openssl": Program("OpenSSL", partial(which, "openssl"), ("openssl",)),
    "firefox": Program(
        "Firefox",
        partial(which, "firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox"),
        ("firefox-esr",),
    ),
    "webkit": Program("WebKitWebDriver", partial(which, "WebKitWebDriver"), ("webkit2gtk-driver",)),
    "xvfb": Program("Xvfb", partial(which, "Xvfb"), ("xvfb",)),
    "mount": Program("a small disk, mounted on Linux by root or with MINEWISE_SUDO=yes", _find_mount),
}
in_quick_test = False
"""Set before each test, so that a quick one cannot come to depend on a program that is not basic."""


def need(name):
    """The program's path. Without it the test is left out and named at the end, or fails in CI."""
    program = PROGRAMS[name]
    assert program.is_basic or not in_quick_test, f"A test that needs {program.title} must be marked slow."
    if not _find(name):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"Missing: {program.title}")
    return _find(name)


@cache
def _find(name):
    return PROGRAMS[name].find()
