"""Failures of work that the database remembers, and that a chore will try again."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from minewise.store.errors import DatabaseError

_log = logging.getLogger("minewise")


@contextmanager
def or_later() -> Iterator[None]:
    """Log an error in place of raising it."""
    try:
        yield
    except DatabaseError as error:
        _log.error("%s", error)
    except Exception:
        _log.exception("A long job failed, and will be tried again.")
