import json
import subprocess
from datetime import date, timedelta
from pathlib import Path
from random import Random

import pytest

from minewise.core.size import Size
from minewise.modes.base.sizes import measures_of
from minewise.modes.daily.streak import trace_streaks
from minewise.text import numbers
from minewise.text.wording import to_text
from minewise.web import app
from tests.support.programs import need

SCRIPTS = Path(app.__file__).parent / "static/js"
_CALL = """
const [module, name, calls] = JSON.parse(require("fs").readFileSync(0, "utf8"));
const plain = (_, value) => (value instanceof Map ? Object.fromEntries(value) : value);
import(module).then((all) => console.log(JSON.stringify(calls.map((call) => all[name](...call)), plain)));
"""
SHARES = [*(step / 2000 for step in range(3001)), 1e-12, 1 - 1e-12, 1 / 3, 2 / 3]
COUNTS = [-2, -1, 0, 1, 2, 11, 21, 999, 1000, 1_234_567]
NOUNS = [["mine"], ["boss", "bosses"]]


def call_in_page(module, name, calls):
    request = json.dumps([(SCRIPTS / module).as_uri(), name, calls], default=str)
    return json.loads(subprocess.check_output([need("node"), "-e", _CALL], input=request, text=True))


@pytest.mark.parametrize(
    ("name", "calls"),
    [
        ("percent", [[share] for share in SHARES]),
        ("counted", [[count, *noun] for count in COUNTS for noun in NOUNS]),
    ],
)
def test_the_page_writes_numbers_as_the_server_does(name, calls):
    assert call_in_page("lib/numbers.js", name, calls) == [getattr(numbers, name)(*call) for call in calls]


def test_the_page_writes_sizes_as_the_server_does():
    sizes = [(4, 4, 1), (23, 13, 55), (100, 100, 2500)]
    assert call_in_page("lib/sizes.js", "measuresOf", sizes) == [
        to_text(measures_of(Size(*size))) for size in sizes
    ]


def test_the_page_counts_streaks_as_the_server_does():
    random, days = Random(1), [date(2027, 12, 1) + timedelta(day) for day in range(150)]
    histories = [random.sample(days, count) for count in range(0, 151, 3)]
    assert call_in_page("store/dailies.js", "traceStreaks", [[kept] for kept in histories]) == [
        {str(day): vars(streak) | {"last": str(streak.last)} for day, streak in trace_streaks(kept).items()}
        for kept in histories
    ]
