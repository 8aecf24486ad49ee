"""A pytest plugin that parts the quick tests from the rest, and ends a run by naming what it left out."""

from collections import Counter

import pytest

from tests.support import programs

_BACKENDS = ("backend", "each_backend")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if hasattr(item, "callspec") and "postgres" in map(item.callspec.params.get, _BACKENDS):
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
            "Left to scripts/test --all: PostgreSQL, the proxies, Firefox, WebKit, installs and long runs."
        )
    reasons = Counter(report.longrepr[2] for report in reporter.stats.get("skipped", []))
    for reason, count in reasons.most_common():
        tests = "1 test" if count == 1 else f"{count} tests"
        reporter.write_line(f"Left out {tests}. {reason.removeprefix('Skipped: ')}.", yellow=True)
