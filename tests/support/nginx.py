"""Runs the manual's nginx configuration on loopback, with a certificate that it signs itself."""

import re
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.support.postgres import free_port
from tests.support.programs import need

_MANUAL = Path(__file__).parents[2] / "docs/hosts/running.md"
_CERTIFY = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=mines.test"
_TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@contextmanager
def https_proxy(server, folder):
    """Gives its address."""
    program = need("nginx")
    subprocess.run(
        [need("openssl"), *_CERTIFY.split(), "-keyout", "key", "-out", "pem"],
        cwd=folder,
        check=True,
        capture_output=True,
    )
    [site] = re.findall(r"(?s)```nginx\n(.*?)```", _MANUAL.read_text(encoding="utf-8"))
    address = f"127.0.0.1:{free_port()}"
    site = site.replace("listen 443", f"listen {address}").replace(":8000", f":{server.port}")
    site = re.sub(r"/etc/ssl/\S+\.(pem|key)", r"\1", site)
    paths = "".join(f"{kind}_temp_path .;" for kind in _TEMPORARY)
    terms = "daemon off; master_process off; pid pid; error_log stderr notice; events {}"
    (folder / "nginx.conf").write_text(f"{terms} http {{ error_log stderr; access_log off; {paths} {site} }}")
    command = [program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as nginx:
        try:
            # It says this once it is listening.
            assert any("event method" in line for line in nginx.stderr), "nginx did not start."
            yield f"https://{address}"
        finally:
            nginx.kill()
