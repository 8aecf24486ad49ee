"""Times the refusal of oversized requests, and how far each raises the server's peak memory. Linux only.

python -m benchmarks.refusals
"""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.memory import read_megabytes
from minewise.formats.links import write_code
from tests.support.server import host

KEYS = {f"{number:x}": 0 for number in range(25_000)}
BATCH = {"tab": "a", "first": 0}
REQUESTS = {
    "130,000 rows": ("POST", "analysis", {"rows": [0] * 130_000, "mines": 1}),
    "87,000 moves": ("POST", "games/a/moves", BATCH | {"moves": [{}] * 87_000}),
    "500 wrong moves": ("POST", "games/a/moves", BATCH | {"moves": [dict.fromkeys("abcdefgh", 0)] * 500}),
    "25,000 settings": ("PATCH", "settings", KEYS),
    "A 255x255 practice board": ("POST", "links/practice", {"layout": ["." * 255] * 255}),
    "A link with 99,000 rows": ("GET", f"../../board/{write_code({'layout': [0] * 99_000})}", None),
}


if __name__ == "__main__":
    with TemporaryDirectory() as folder, host(Path(folder) / "games.db") as server, server.client() as client:
        client.patch("settings", json={}).raise_for_status()
        usual = read_megabytes(server.process.pid)
        for name, (method, path, body) in REQUESTS.items():
            content = body and json.dumps(body, separators=(",", ":"))
            answer = client.request(
                method, path, content=content, headers={"Content-Type": "application/json"}
            )
            assert answer.status_code == 422, answer.text
            spent = answer.elapsed.total_seconds() * 1000
            print(
                f"{name:26}{spent:5.0f} ms, peak so far {read_megabytes(server.process.pid) - usual:+5.1f} MB"
            )
