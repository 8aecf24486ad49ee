"""Runs the Caddyfile of `deploy/` on loopback, under a made-up name and a certificate of Caddy's own."""

import os
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.support.programs import need

DEPLOY = Path(__file__).parents[2] / "deploy"
NAME = "mines.test"
BROWSER_OPTIONS = [
    f"--host-resolver-rules=MAP {NAME} 127.0.0.1",
    "--ignore-certificate-errors",
    "--no-proxy-server",
]

_ONLY_HERE = """{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
    log {
        exclude http.log.error
    }
}
"""


@contextmanager
def https_proxy(server, folder):
    """Gives its address."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    site = f"{NAME}:{port}"
    terms = (DEPLOY / "Caddyfile").read_text(encoding="utf-8")
    terms = terms.replace("mines.example.org", site).replace("127.0.0.1:8000", f"127.0.0.1:{server.port}")
    (folder / "Caddyfile").write_text(_ONLY_HERE + terms, encoding="utf-8")
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    with subprocess.Popen(
        [need("caddy"), "run"], cwd=folder, env=os.environ | homes, stderr=subprocess.PIPE, text=True
    ) as caddy:
        try:
            log, awaited = "", ("certificate obtained successfully", "serving initial configuration")
            while not all(words in log for words in awaited):
                line = caddy.stderr.readline()
                assert line, log
                log += line
            # It loads the certificate a moment after it says that it has one.
            deadline = time.monotonic() + 30
            while not _shakes_hands(port):
                assert time.monotonic() < deadline, log
            yield f"https://{site}"
        finally:
            caddy.kill()


def _shakes_hands(port):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    with (
        suppress(ssl.SSLError),
        socket.create_connection(("127.0.0.1", port)) as plain,
        context.wrap_socket(plain, server_hostname=NAME),
    ):
        return True
    return False
