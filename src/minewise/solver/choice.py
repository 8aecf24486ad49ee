"""Named options that callers may also give as text."""

from enum import StrEnum
from typing import NoReturn

from minewise.core.errors import MinewiseError


class Choice(StrEnum):
    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise MinewiseError(f"The {cls.__name__.lower()} must be one of {', '.join(cls)}, not {value!r}.")
