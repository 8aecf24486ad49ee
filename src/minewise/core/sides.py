"""The four sides of a position. One that is *cut* may have more of the board beyond it."""

from enum import StrEnum


class Side(StrEnum):
    TOP = "top"
    RIGHT = "right"
    BOTTOM = "bottom"
    LEFT = "left"
