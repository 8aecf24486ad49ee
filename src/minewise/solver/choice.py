"""Named options that callers may also give as text."""

from enum import StrEnum
from functools import cache
from typing import NoReturn

from minewise.core.errors import MinewiseError


class Choice(StrEnum):
    """An option that compares in the order of its definition. Text would put "fiendish" below "hard"."""

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise MinewiseError(f"The {cls.__name__.lower()} must be one of {', '.join(cls)}, not {value!r}.")

    def __lt__(self, other: str) -> bool:
        return _rank(type(self), self) < _rank(type(self), other)

    def __le__(self, other: str) -> bool:
        return _rank(type(self), self) <= _rank(type(self), other)

    def __gt__(self, other: str) -> bool:
        return not self <= other

    def __ge__(self, other: str) -> bool:
        return not self < other


@cache
def _rank(kind: type[Choice], name: str) -> int:
    return list(kind).index(kind(name))
