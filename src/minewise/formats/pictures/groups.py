"""Sorts a board's squares into groups that look alike. A game draws each number in one way."""

import numpy as np
from numpy.typing import NDArray

from minewise.formats.pictures.lattice import Pixels
from minewise.formats.pictures.networks import FINE, raise_contrast

_MOST_GROUPS = 200
_BLUR = 4
_LEVELS_A_UNIT = 60
"""The weight of a square's own colour, which raising its contrast takes out."""
_ALIKE = 0.08
"""How far two squares' pixels may differ, as a root mean square, once their contrast is raised."""


def group_squares(squares: Pixels) -> NDArray[np.intp]:
    """A number for each square, which those of a group share."""
    pixels, side = squares.astype(np.float32), FINE // _BLUR
    looks = raise_contrast(np, pixels) + pixels / _LEVELS_A_UNIT
    looks = looks.reshape(len(looks), side, _BLUR, side, _BLUR, 3).mean(2).mean(3).reshape(len(looks), -1)
    groups = np.arange(len(looks))
    left = groups.copy()
    for _ in range(_MOST_GROUPS):
        if not len(left):
            break
        alike = ((looks[left] - looks[left[0]]) ** 2).mean(1) < _ALIKE**2
        groups[left[alike]] = left[0]
        left = left[~alike]
    return groups
