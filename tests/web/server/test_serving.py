import re
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from sqlalchemy import text

from tests.support.past import begin, clear
from tests.support.server import host


@pytest.mark.slow
def test_workers_share_players_and_stop_cleanly(location):
    with host(location, "--workers", "2") as server:
        # A new connection for each request, so that either worker may get it.
        with server.client(headers={"Connection": "close"}) as client:
            assert clear(begin(client)).read()["status"] == "won"
        family = psutil.Process(server.process.pid).children(recursive=True)
        status, log = server.stop(signal.SIGTERM)
    assert status == 0
    assert [child for child in psutil.wait_procs(family, timeout=3)[1] if child.status() != "zombie"] == []
    assert re.search(r"^\d{4}-\S+ INFO \[\d+\] PUT /api/v1/games/\{game_id\} 200 \d+ ms$", log, re.MULTILINE)
    assert "ERROR" not in log


def test_a_request_under_way_is_answered_before_the_server_stops(location):
    with host(location) as server, socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(
            b"PATCH /api/v1/settings HTTP/1.1\r\nHost: a\r\nContent-Type: application/json\r\n"
            b"Content-Length: 2\r\nExpect: 100-continue\r\n\r\n"
        )
        assert b"100 Continue" in connection.recv(100)
        with ThreadPoolExecutor() as pool:
            stopped = pool.submit(server.stop, signal.SIGTERM)
            while "Waiting for connections" not in server.log:
                assert not stopped.done()
            connection.sendall(b"{}")
            assert b"200 OK" in connection.recv(100)
            assert stopped.result()[0] == 0


def test_health_fails_once_a_newer_release_has_upgraded_the_database(club, club_database):
    rename = text("UPDATE alembic_version SET version_num = replace(version_num, :old, :new)")
    with club.client() as client:
        assert client.get("health").json() == {"status": "ok"}
        try:
            with club_database.transaction() as transaction:
                transaction.execute(rename, {"old": "minewise_", "new": "minewise_9"})
            assert client.get("health").json() == {
                "error": "unavailable",
                "message": "The server's database is not answering.",
            }
        finally:
            with club_database.transaction() as transaction:
                transaction.execute(rename, {"old": "minewise_9", "new": "minewise_"})
    assert "upgraded by a newer Minewise" in club.log


@pytest.mark.parametrize("backend", ["sqlite"])
@pytest.mark.parametrize(
    ("options", "cause"),
    [("--trusted-proxy *", "A trusted proxy is an address or a network"), ("--workers 0", "--workers")],
)
def test_a_bad_option_gets_one_line(location, options, cause):
    command = [
        sys.executable,
        "-m",
        "minewise",
        "serve",
        "--port",
        "0",
        "--database",
        location,
        *options.split(),
    ]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, len(done.stderr.splitlines()), cause in done.stderr) == (2, 1, True)


def test_headers_that_never_end_are_refused(club):
    with socket.create_connection(("127.0.0.1", club.port), timeout=30) as connection:
        connection.sendall(b"GET / HTTP/1.1\r\nCookie: ".ljust((128 << 10) + 1, b"a"))
        assert b"The headers are larger than 128 KB" in connection.makefile("rb").read()
