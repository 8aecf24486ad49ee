"""A server that is started with a low limit on open files."""

import http.client
import re
import resource
import subprocess
from contextlib import ExitStack, closing, contextmanager
from functools import partial

import pytest

from minewise.web.server.rate_limits import STREAMS
from tests.support.caddy import DEPLOY
from tests.support.groups import answer, following, make_group, refusal
from tests.support.server import host

LOW = 88
"""Room for 44 connections, and 22 streams."""


@contextmanager
def host_within(limits, folder):
    with pytest.MonkeyPatch.context() as patch:
        limit = partial(resource.setrlimit, resource.RLIMIT_NOFILE, limits)
        patch.setattr(subprocess, "Popen", partial(subprocess.Popen, preexec_fn=limit))
        server = host(folder / "games.db")
    with server:
        yield server


def ask_health(server, held):
    """The answer on a new connection, which stays open."""
    connection = held.enter_context(closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)))
    connection.request("GET", "/api/v1/health")
    response = connection.getresponse()
    return response.status, response.read().decode()


def test_the_server_raises_its_own_limit(tmp_path):
    with host_within((LOW, 1024), tmp_path) as server, ExitStack() as held:
        assert {ask_health(server, held)[0] for _ in range(2 * LOW)} == {200}
        assert "WARNING" not in server.log


def test_short_of_a_hard_limit_it_refuses_clearly_and_goes_on_serving(tmp_path):
    with host_within((LOW, LOW), tmp_path) as server, ExitStack() as held:
        a, b = (held.enter_context(server.client()) for _ in range(2))
        path, _ = make_group(a, b)
        with ExitStack() as crowd:
            streams = [crowd.enter_context(following(player, path)) for player in (a, b) * 11]
            assert all(map(next, streams))
            refused = a.get(f"{path}/events")
            assert refusal(refused) == (429, "too_often")
            assert "no room for more live updates" in refused.text
            assert f"may open only {LOW} files" in server.log
            answers = [ask_health(server, crowd) for _ in range(2 * LOW)]
            assert answers[0][0] == 200
            assert answers[-1][0] == 503
            assert "as many connections as it can hold" in answers[-1][1]
            answer(a.patch(path, json={"name": "Still here"}))
            assert all(map(next, streams))
        assert any(ask_health(server, held)[0] == 200 for _ in range(100))


def test_the_unit_has_room_for_every_stream_that_a_server_admits():
    [limit] = re.findall(
        r"(?m)^LimitNOFILE=(\d+)$", (DEPLOY / "minewise.service").read_text(encoding="utf-8")
    )
    assert int(limit) > 4 * STREAMS.at_once[2]
