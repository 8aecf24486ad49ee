"""Imports through the proxies that the manual describes."""

import json
import ssl
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from tests.support import caddy, nginx
from tests.support.oversize import write

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("backend", ["sqlite"])]


@pytest.mark.parametrize("proxy", [caddy, nginx], ids=lambda module: module.__name__)
def test_an_import_passes_through_a_proxy(club, tmp_path, proxy):
    with proxy.https_proxy(club, tmp_path) as url:
        site = urlsplit(url)
        with club.client(headers={"Host": site.netloc, "Origin": url}) as player:
            answer = player.post(
                f"https://127.0.0.1:{site.port}/api/v1/import?progress=true",
                content=write(),
                extensions={"sni_hostname": site.hostname},
            )
        assert json.loads(answer.text.splitlines()[-1])["added"] == 1


def test_nginx_neither_limits_an_import_nor_waits_for_the_whole_of_it(club, tmp_path):
    with nginx.https_proxy(club, tmp_path) as url:
        # This is Minewise's own refusal, by the player's storage.
        assert b"larger than 56 MB" in announce_upload(urlsplit(url), 2**40)


def announce_upload(site, size):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    with closing(HTTPConnection("127.0.0.1", site.port, timeout=30)) as connection:
        connection.connect()
        connection.sock = context.wrap_socket(connection.sock, server_hostname=site.hostname)
        connection.request("POST", "/api/v1/import", write(), {"Host": site.netloc, "Content-Length": size})
        return connection.getresponse().read()
