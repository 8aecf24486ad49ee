import json
import subprocess
from pathlib import Path

import pytest

from minewise.text import numbers
from minewise.web import app
from tests.support.programs import need

MODULE = Path(app.__file__).parent / "static/js/lib/numbers.js"
_CALL = """
const [module, name, calls] = JSON.parse(require("fs").readFileSync(0, "utf8"));
import(module).then((numbers) => console.log(JSON.stringify(calls.map((call) => numbers[name](...call)))));
"""
SHARES = [*(step / 2000 for step in range(3001)), 1e-12, 1 - 1e-12, 1 / 3, 2 / 3]
COUNTS = [-2, -1, 0, 1, 2, 11, 21, 999, 1000, 1_234_567]
NOUNS = [["mine"], ["boss", "bosses"]]


@pytest.mark.parametrize(
    ("name", "calls"),
    [
        ("percent", [[share] for share in SHARES]),
        ("counted", [[count, *noun] for count in COUNTS for noun in NOUNS]),
    ],
)
def test_the_page_writes_numbers_as_the_server_does(name, calls):
    request = json.dumps([MODULE.as_uri(), name, calls])
    written = json.loads(subprocess.check_output([need("node"), "-e", _CALL], input=request, text=True))
    assert written == [getattr(numbers, name)(*call) for call in calls]
