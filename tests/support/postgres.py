"""The tests' own PostgreSQL and PgBouncer, on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

import psycopg

from tests.support.programs import need


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Postgres:
    def __init__(self, within=None):
        self.programs = Path(need("postgres")).resolve().parent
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

    @contextmanager
    def pooled(self, location):
        """The same database through PgBouncer, which gives each transaction the next of three sessions."""
        program = need("pgbouncer")
        port, settings = free_port(), self.folder / "pgbouncer.ini"
        settings.write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.port} user=minewise\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 3\nserver_round_robin = 1\n"
            "log_connections = 0\nlog_disconnections = 0\n"
        )
        with subprocess.Popen([program, settings], user=self._user, stderr=subprocess.PIPE) as pooler:
            try:
                assert any(b"process up" in line for line in pooler.stderr), "PgBouncer did not start."
                yield location.replace(f":{self.port}/", f":{port}/")
            finally:
                pooler.kill()

    def close(self):
        self.crash()
        shutil.rmtree(self.folder)

    def _run(self, program, *arguments, check=True):
        command = [self.programs / program, *arguments, "--pgdata", self.folder / "data"]
        done = subprocess.run(command, user=self._user, cwd=self.folder, capture_output=True, text=True)
        assert done.returncode == 0 or not check, done.stdout + done.stderr
