"""A pytest plugin that parts the quick tests from the rest, and ends a run by naming what it left out."""

from collections import Counter

import pytest

from tests.support import programs

_BACKENDS = ("backend", "each_backend")
_BROWSER = programs.ROOT / "tests/browser"
# A browser test costs ten times what another does, so the quick run takes only each feature's main file.
QUICK_IN_CHROMIUM = {
    _BROWSER / name
    for name in (
        "analysis/test_painting.py",
        "coach/test_coach.py",
        "game/test_fair.py",
        "game/test_newcomer.py",
        "game/test_no_guess.py",
        "game/test_prediction.py",
        "game/test_saving.py",
        "groups/test_racing.py",
        "input/test_keyboard.py",
        "input/test_mouse.py",
        "input/test_second_tap.py",
        "input/test_touch.py",
        "modes/test_adventure_screens.py",
        "modes/test_boss.py",
        "modes/test_daily_screens.py",
        "modes/test_modes.py",
        "offline/test_app.py",
        "screens/test_start.py",
        "screens/test_today.py",
        "speed/test_speed_play.py",
        "training/test_train.py",
    )
}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if hasattr(item, "callspec") and "postgres" in map(item.callspec.params.get, _BACKENDS):
            item.add_marker("slow")
        if item.path.is_relative_to(_BROWSER) and item.path not in QUICK_IN_CHROMIUM:
            item.add_marker("slow")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    programs.in_quick_test = not item.get_closest_marker("slow")


def pytest_unconfigure(config):
    """It comes after pytest's own last line."""
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    if reporter is None or hasattr(config, "workerinput"):
        return
    if config.option.markexpr == "not slow":
        reporter.write_line(
            "Left to scripts/test --all: the other Chromium tests, Firefox, WebKit, PostgreSQL, the proxies, "
            "installs and long runs."
        )
    reasons = Counter(report.longrepr[2] for report in reporter.stats.get("skipped", []))
    for reason, count in reasons.most_common():
        tests = "1 test" if count == 1 else f"{count} tests"
        reporter.write_line(f"Left out {tests}. {reason.removeprefix('Skipped: ')}.", yellow=True)
