"""The log's lines about a trouble that many requests meet at once."""

import logging
import time
from functools import lru_cache

_REPEAT_SECONDS = 10


def log_sparingly(level: int, text: str) -> None:
    """Log the text, unless it has already been logged in this period."""
    _log_once(level, text, int(time.monotonic() / _REPEAT_SECONDS))


@lru_cache(16)
def _log_once(level: int, text: str, _period: int) -> None:
    """Log a line. The cache is what keeps it to one a period."""
    logging.getLogger("minewise").log(level, "%s", text)
