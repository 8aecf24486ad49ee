import pytest


@pytest.fixture
def backend(each_backend):
    return each_backend
