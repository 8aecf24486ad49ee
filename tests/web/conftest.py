import httpx
import pytest


@pytest.fixture
def client(server):
    with httpx.Client(base_url=f"{server.url}/api/v1", trust_env=False, timeout=60) as opened:
        yield opened
