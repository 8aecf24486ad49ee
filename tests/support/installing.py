"""Installs the programs that are missing: the basic ones, every one with `--all`, or those that are named.

It installs what it can and succeeds, since the tests say what they had to leave out.
"""

import shutil
import subprocess
import sys

from tests.support.programs import AS_ROOT, PROGRAMS, ROOT, may_act_as_root

_PLAYWRIGHT = (sys.executable, "-m", "playwright")
_APT = ("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq")


def install(names):
    missing = [name for name in names if not PROGRAMS[name].find()]
    # With no root, a browser in the user's own folder spares them the question.
    if "chromium" in missing and AS_ROOT and _fetch_chromium():
        missing.remove("chromium")
    packages = [package for name in missing for package in PROGRAMS[name].packages]
    if packages and shutil.which("apt-get") and _may_install(packages):
        _run_as_root(*_APT, "update")
        # One at a time, since a package that the system lacks would stop the others.
        for name in filter(lambda name: PROGRAMS[name].packages, missing):
            print(f"Installing {PROGRAMS[name].title}.", flush=True)
            _run_as_root(*_APT, "install", "--yes", "--no-install-recommends", *PROGRAMS[name].packages)
        if "chromium" in missing and not PROGRAMS["chromium"].find():
            _run_as_root(*_PLAYWRIGHT, "install-deps", "chromium")
    if "chromium" in missing and not AS_ROOT and not PROGRAMS["chromium"].find():
        _fetch_chromium()
    if "node_modules" in missing and PROGRAMS["node"].find():
        subprocess.run(["npm", "ci", "--no-audit", "--no-fund", "--loglevel=error"], cwd=ROOT)


def _fetch_chromium():
    subprocess.run([*_PLAYWRIGHT, "install", "--no-shell", "chromium"])
    return PROGRAMS["chromium"].find()


def _may_install(packages):
    if may_act_as_root():
        return True
    if not (shutil.which("sudo") and sys.stdin.isatty()):
        print(f"Not installing {', '.join(packages)}: that needs sudo, which MINEWISE_SUDO=yes allows.")
        return False
    print(f"Install {', '.join(packages)} with sudo apt-get? [y/N] ", end="", flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def _run_as_root(*command):
    subprocess.run([*AS_ROOT, *command], stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    basic = [name for name, program in PROGRAMS.items() if program.is_basic]
    install(PROGRAMS if sys.argv[1:] == ["--all"] else sys.argv[1:] or basic)
