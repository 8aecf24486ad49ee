from contextlib import ExitStack

import pytest

from tests.support.screens.school import School


@pytest.fixture(scope="session")
def school(installs):
    with ExitStack() as stack:
        yield School(installs, stack)
