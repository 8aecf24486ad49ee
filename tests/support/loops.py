import asyncio
from concurrent.futures import ThreadPoolExecutor


def run_apart(coroutine):
    """As `asyncio.run`. Once a browser test has run, Playwright's loop occupies the main thread."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()
