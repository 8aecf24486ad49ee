"""A PostgreSQL server of the tests' own, on loopback. Run as a script, it fails if none is installed."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from uuid import uuid4

import psycopg


def find_programs():
    """Debian keeps them off the PATH."""
    candidates = [shutil.which("pg_ctl"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))[::-1]]
    return next((Path(found).resolve().parent for found in candidates if found), None)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Postgres:
    def __init__(self, within=None):
        self.programs = find_programs()
        assert self.programs, "PostgreSQL is not installed. On Debian, scripts/setup installs it."
        self.folder = Path(tempfile.mkdtemp(prefix="minewise-postgres-", dir=within))
        # It refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self.folder, self._user)
        self.port = free_port()
        self._run(
            "initdb", "--auth=trust", "--username=minewise", "--encoding=UTF8", "--no-locale", "--no-sync"
        )
        self.start()

    def start(self):
        options = f"-c listen_addresses=127.0.0.1 -c port={self.port} -c unix_socket_directories=''"
        self._run("pg_ctl", "start", "--wait", "--log", self.folder / "log", "--options", options)

    def crash(self):
        """Stop it with no checkpoint, so that the next start must recover."""
        self._run("pg_ctl", "stop", "--mode=immediate", check=False)

    def is_ready(self):
        return (
            subprocess.run([self.programs / "pg_isready", "-qh127.0.0.1", f"-p{self.port}"]).returncode == 0
        )

    def new_database(self):
        name = f"club_{uuid4().hex[:8]}"
        address = f"postgresql://minewise@127.0.0.1:{self.port}"
        with psycopg.connect(f"{address}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{address}/{name}"

    def close(self):
        self.crash()
        shutil.rmtree(self.folder)

    def _run(self, program, *arguments, check=True):
        command = [self.programs / program, *arguments, "--pgdata", self.folder / "data"]
        done = subprocess.run(command, user=self._user, cwd=self.folder, capture_output=True, text=True)
        assert done.returncode == 0 or not check, done.stdout + done.stderr


if __name__ == "__main__":
    sys.exit(0 if find_programs() else 1)
