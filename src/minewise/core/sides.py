"""The four sides of a position. One that is *cut* may have more of the board beyond it."""

import reprlib
from collections.abc import Collection
from enum import StrEnum

from minewise.core.errors import InvalidBoardError


class Side(StrEnum):
    TOP = "top"
    RIGHT = "right"
    BOTTOM = "bottom"
    LEFT = "left"


ALL_SIDES = frozenset(Side)


def parse_cut(text: str) -> frozenset[Side]:
    """The sides that `all`, `none` or a list such as `top,left` names. Raises `InvalidBoardError`."""
    names = text.lower().replace(",", " ").split()
    if names in (["all"], ["none"]):
        return ALL_SIDES if names == ["all"] else frozenset()
    if not names or not ALL_SIDES.issuperset(names):
        raise InvalidBoardError(
            f"A cut is all, none, or some of {', '.join(Side)}, such as top,left, not {reprlib.repr(text)}."
        )
    return frozenset(map(Side, names))


def in_order(sides: Collection[Side]) -> list[Side]:
    """The sides, clockwise from the top."""
    return [side for side in Side if side in sides]


def write_cut(sides: Collection[Side]) -> str:
    """The reverse of `parse_cut`."""
    return "all" if len(sides) == len(Side) else ",".join(in_order(sides)) or "none"
